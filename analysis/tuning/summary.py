"""What `tetris tune` prints."""

from typing import Any

import click
from msgspec.structs import asdict

from analysis.estimate_text import as_number
from analysis.tuning.lines_per_game import LinesPerGame
from analysis.tuning.run import FinishedTuning
from analysis.tuning.tuner import Validation
from tetris.cli.tables import TextTable, Value, print_table
from tetris.players.specs import BotSpec


def print_tuning(outcome: FinishedTuning) -> None:
    tuner, validation = outcome.tuner, outcome.validation
    click.echo(
        f"{outcome.bot_name} on {tuner.content}\n"
        f"{tuner.method} {'was interrupted' if outcome.interrupted else 'ended'} after generation {len(tuner.history)}"
        f", with {tuner.arena.pieces:,} of {tuner.budget:,} pieces played"
    )
    if validation:
        print_table(_comparison(validation))
    if validation and validation.improved:
        print_table(_weights(tuner.space.original, validation.bot))
        click.echo(f"\nWrote {outcome.file}. It works wherever a bot is named, as in tetris bench --bot.")
    elif validation:
        copy = f"{outcome.file} is a copy of it" if outcome.file else "no bot file was changed"
        click.echo(f"\nKept the original: nothing found was clearly better, and {copy}. A larger --budget may help.")
    if outcome.draft:
        click.echo(f"The best guess so far is in {outcome.draft}. To go on from it, give it to --bot.")


def as_object(outcome: FinishedTuning) -> dict[str, Any]:
    tuner, validation = outcome.tuner, outcome.validation
    improved = validation is not None and validation.improved
    return {
        "bot": outcome.bot_name,
        "dealer": tuner.content.dealer,
        "rules": asdict(tuner.content.rules),
        "method": tuner.method,
        "seed": tuner.seed,
        "budget": tuner.budget,
        "pieces": tuner.arena.pieces,
        "generations": len(tuner.history),
        "interrupted": outcome.interrupted,
        "improved": improved,
        "finalist": validation and validation.finalist,
        "before": validation and _flat(validation.before),
        "after": validation and _flat(validation.after),
        "weights": asdict((validation.bot if validation and improved else tuner.space.original).weights),
        "file": outcome.file and str(outcome.file),
        "draft": outcome.draft and str(outcome.draft),
    }


def _flat(found: LinesPerGame) -> dict[str, float]:
    mean, low, high, _ = found.lines
    return {"mean_lines": mean, "low": low, "high": high, "games": found.games, "top_outs": found.top_outs}


def _comparison(validation: Validation) -> TextTable:
    rows: list[dict[str, Value]] = [
        {"bot": label, "mean lines": as_number(found.lines, digits=None), "games": found.games}
        for label, found in (("before", validation.before), (f"after ({validation.finalist})", validation.after))
    ]
    return TextTable("On fresh seeds, with 95 % intervals", rows)


def _weights(original: BotSpec, tuned: BotSpec) -> TextTable:
    before, after = asdict(original.weights), asdict(tuned.weights)
    used = [name for name in before if before[name] or after[name]]
    return TextTable("Weights", [{"feature": name, "before": before[name], "after": after[name]} for name in used])

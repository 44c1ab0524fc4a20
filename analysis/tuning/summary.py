"""What `tetris tune` prints."""

from typing import Any

from msgspec.structs import asdict

from analysis.tuning.run import Outcome
from analysis.tuning.tuner import Tuner, Verdict
from tetris.engine.weights import FEATURES
from tetris.players.specs import BotSpec


def as_text(tuner: Tuner, bot_name: str, outcome: Outcome) -> str:
    verdict = outcome.verdict
    lines = [
        f"{bot_name} on {tuner.content}",
        f"{tuner.method} {'was interrupted' if outcome.interrupted else 'ended'} after generation {len(tuner.history)}"
        f", with {tuner.arena.pieces:,} of {tuner.budget:,} pieces played",
        "",
    ]
    if verdict:
        lines += [*_comparison(verdict), ""]
    if verdict and verdict.improved:
        lines += [*_weights(tuner.space.original, verdict.bot), ""]
        lines.append(f"Wrote {outcome.file}. It works wherever a bot is named, as in tetris bench --bot.")
    elif verdict:
        copy = f"{outcome.file} is a copy of it" if outcome.file else "no bot file was changed"
        lines.append(f"Kept the original: nothing found was clearly better, and {copy}. A larger --budget may help.")
    if outcome.draft:
        lines.append(f"The best guess so far is in {outcome.draft}. To go on from it, give it to --bot.")
    return "\n".join(lines)


def as_object(tuner: Tuner, bot_name: str, outcome: Outcome) -> dict[str, Any]:
    verdict = outcome.verdict
    improved = verdict is not None and verdict.improved
    return {
        "bot": bot_name,
        "dealer": tuner.content.dealer,
        "rules": asdict(tuner.content.rules),
        "method": tuner.method,
        "seed": tuner.seed,
        "budget": tuner.budget,
        "pieces": tuner.arena.pieces,
        "generations": len(tuner.history),
        "interrupted": outcome.interrupted,
        "improved": improved,
        "finalist": verdict and verdict.finalist,
        "before": verdict and verdict.before._asdict(),
        "after": verdict and verdict.after._asdict(),
        "weights": asdict((verdict.bot if verdict and improved else tuner.space.original).weights),
        "file": outcome.file and str(outcome.file),
        "draft": outcome.draft and str(outcome.draft),
    }


def _comparison(verdict: Verdict) -> list[str]:
    rows = [("On fresh seeds", "mean lines", "95 % interval", "games")]
    for label, result in (("before", verdict.before), (f"after ({verdict.finalist})", verdict.after)):
        rows.append((label, result.lines_text, result.interval_text, f"{result.games:,}"))
    return [f"{label:<20}{lines:>12}{interval:>24}{games:>10}" for label, lines, interval, games in rows]


def _weights(original: BotSpec, tuned: BotSpec) -> list[str]:
    rows = [(name, getattr(original.weights, name), getattr(tuned.weights, name)) for name in FEATURES]
    changes = [f"{name:<20}{before:>12g}{after:>12g}" for name, before, after in rows if before or after]
    return [f"{'Weight':<20}{'before':>12}{'after':>12}", *changes]

"""A summary as tables of text, for the terminal and the report alike."""

from collections.abc import Callable, Mapping
from typing import Any

from analysis.bench.summary import SETTLING_GAMES, BenchSummary, CellSummary, Difference
from analysis.estimate_text import as_number, as_percent
from tetris.cli.tables import TextTable, Value
from tetris.modes.setup import BENCH_DEFAULTS, MODES


def introduction(options: Mapping[str, Any]) -> str:
    games, previews = options["games"], options["preview"]
    cap = "" if MODES[options["mode"]].rated else f", stopping at {options['max_pieces']:,} pieces"
    return (
        f"Each bot played {games:,} game{'s' * (games != 1)} of {options['mode']} under each dealer, on the same "
        f"seeds{cap}. The well is {options['width']} by {options['height']}, "
        f"with {previews} preview{'s' * (previews != 1)} and {'hold' if options['hold'] else 'no hold'}. "
        "Beside each figure is its 95 % interval."
    )


def summary_tables(summary: BenchSummary, mode: str) -> list[TextTable]:
    """The last is the conclusion."""
    tables = [_stages(summary) if MODES[mode].rated else _games(summary, mode)]
    if summary.differences:
        tables.append(_differences(summary, mode))
    tables.append(_fairness(summary))
    if BENCH_DEFAULTS[mode].until_top_out and len(summary.cells) > len(summary.dealers):
        tables.append(_gaps(summary))
    return tables


def _by_cell(summary: BenchSummary, figures: Callable[[CellSummary], dict[str, Value]]) -> list[dict[str, Value]]:
    return [{"dealer": cell.dealer, "bot": cell.bot, **figures(cell)} for cell in summary.cells.values()]


def _games(summary: BenchSummary, mode: str) -> TextTable:
    def figures(cell: CellSummary) -> dict[str, Value]:
        lines = as_number(cell.mean_lines._replace(bound="at_least" if cell.stopped else "exact"))
        end = (
            {"mean lines": lines} if BENCH_DEFAULTS[mode].until_top_out else {"topped out": as_percent(cell.topped_out)}
        )
        return {"median pieces": as_number(cell.median_pieces), **end, "on target": as_percent(cell.on_target)}

    notes = ["On target: how often the empty cells in the stack were within one row of the intended number."]
    if stopped := sum(cell.stopped for cell in summary.cells.values()):
        games = sum(cell.games for cell in summary.cells.values())
        notes.append(f"{stopped:,} of {games:,} games were stopped alive. A figure that this hides reads ≥, ≤ or ?.")
    return TextTable("How long the games lasted", _by_cell(summary, figures), notes)


def _stages(summary: BenchSummary) -> TextTable:
    def figures(cell: CellSummary) -> dict[str, Value]:
        return {
            "games won": as_percent(cell.win_share),
            "mean level": as_number(cell.level, 1),
            "last level": cell.last_level,
        }

    note = (
        "A level rises after a win and falls after a loss, so that anyone should win about two games in three. "
        f"The first {SETTLING_GAMES} games, in which it finds its place, are left out."
    )
    return TextTable("Wins and levels", _by_cell(summary, figures), [note])


def _differences(summary: BenchSummary, mode: str) -> TextTable:
    def row(found: Difference) -> dict[str, Value]:
        wins = {"games won, points": as_number(found.win_share, scale=100, signed=True)}
        return {
            "dealer": found.dealer,
            "bot": found.bot,
            **(wins if MODES[mode].rated else {"median pieces": as_number(found.median_pieces, signed=True)}),
            "on target, points": as_number(found.on_target, scale=100, signed=True),
        }

    baseline = next(iter(summary.dealers))
    rows = [row(found) for found in summary.differences if found.baseline == baseline and found.bot]
    return TextTable(f"Against {baseline}", rows, ["An interval that includes 0 shows no clear difference."])


def _fairness(summary: BenchSummary) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            "dealer": name,
            "unfair pieces": as_percent(found.breach_rate, 2),
            "rarest kind": as_percent(found.rarest_kind, 1),
            "commonest kind": as_percent(found.commonest_kind, 1),
        }
        for name, found in summary.dealers.items()
    ]
    note = (
        "Unfair: a third alike in a row, a fifth of a kind within 14, or a piece in a drought of over 20 "
        "(12 for the I). Even dealing gives each kind 14.3 %."
    )
    return TextTable("Fairness", rows, [note])


def _gaps(summary: BenchSummary) -> TextTable:
    def span(dealer: str) -> str:
        medians = [cell.median_pieces for cell in summary.cells.values() if cell.dealer == dealer]
        return f"{as_number(min(medians)).text} to {as_number(max(medians)).text}"

    rows: list[dict[str, Value]] = [
        {
            "dealer": name,
            "skill gap": as_number(found.skill_gap, 2),
            "median pieces": span(name),
            "on target": as_percent(found.on_target),
        }
        for name, found in summary.dealers.items()
    ]
    note = "Skill gap: the longest median game over the shortest. At 1, weak and strong bots last equally long."
    return TextTable("How close the games were", rows, [note])

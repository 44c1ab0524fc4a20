"""A summary as tables of text, for the terminal and the report alike."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any, NamedTuple

from analysis.bench.estimates import Figure
from analysis.bench.summary import SETTLING_GAMES, CellSummary, Difference, Summary
from tetris.modes.setup import BENCH_DEFAULTS, MODES

_SIGNS = {"at_least": "≥", "at_most": "≤"}


class Entry(NamedTuple):
    """What stands in one place of a table."""

    text: str
    interval: str = ""


class Section(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[Entry]]
    labels: int  # How many columns at the left hold names.
    notes: list[str]


def entry(figure: Figure | None, digits: int = 0, scale: float = 1, unit: str = "", signed: bool = False) -> Entry:
    if figure is None or figure.bound == "unknown":
        return Entry("?")

    def number(value: float) -> str:
        return f"{value * scale:{'+' * signed}z,.{digits}f}".replace("-", "−")

    low, high = figure.interval
    if high == inf and low <= (-inf if signed else 1):
        interval = "unbounded" if signed else ""
    elif high == inf:
        interval = "" if number(low) == number(figure.value) else f"{number(low)} or more"
    elif low == -inf:
        interval = f"{number(high)} or less"
    else:
        interval = f"{number(low)}{' to ' if signed else '–'}{number(high)}"
    return Entry(_SIGNS.get(figure.bound, "") + number(figure.value) + unit, interval)


def percent(figure: Figure | None, digits: int = 0) -> Entry:
    return entry(figure, digits, 100, " %")


def introduction(options: Mapping[str, Any]) -> str:
    games, previews = options["games"], options["preview"]
    cap = "" if MODES[options["mode"]].rated else f", stopping at {options['max_pieces']:,} pieces"
    return (
        f"Each bot played {games:,} game{'s' * (games != 1)} of {options['mode']} under each dealer, on the same "
        f"seeds{cap}. The well is {options['width']} by {options['height']}, "
        f"with {previews} preview{'s' * (previews != 1)} and {'hold' if options['hold'] else 'no hold'}. "
        "Beside each figure is its 95 % interval."
    )


def sections(summary: Summary, mode: str) -> list[Section]:
    found = [_stages(summary) if MODES[mode].rated else _games(summary, mode)]
    if summary.differences:
        found.append(_differences(summary, mode))
    found.append(_fairness(summary))
    if BENCH_DEFAULTS[mode].until_top_out and len(summary.cells) > len(summary.dealers):
        found.append(_gaps(summary))
    return found


_ON_TARGET = "On target: how often the empty cells in the stack were within one row of the intended number."


def _by_cell(summary: Summary, entries: Callable[[CellSummary], list[Entry]]) -> list[list[Entry]]:
    return [[Entry(cell.dealer), Entry(cell.bot), *entries(cell)] for cell in summary.cells.values()]


def _games(summary: Summary, mode: str) -> Section:
    until_top_out = BENCH_DEFAULTS[mode].until_top_out

    def entries(cell: CellSummary) -> list[Entry]:
        lines = entry(cell.mean_lines._replace(bound="at_least" if cell.stopped else "exact"))
        return [
            entry(cell.median_pieces),
            lines if until_top_out else percent(cell.topped_out),
            percent(cell.on_target),
        ]

    headings = ["dealer", "bot", "median pieces", "mean lines" if until_top_out else "topped out"]
    notes = [_ON_TARGET]
    if stopped := sum(cell.stopped for cell in summary.cells.values()):
        games = sum(cell.games for cell in summary.cells.values())
        notes.append(f"{stopped:,} of {games:,} games were stopped alive. A figure that this hides reads ≥, ≤ or ?.")
    return Section("How long the games lasted", [*headings, "on target"], _by_cell(summary, entries), 2, notes)


def _stages(summary: Summary) -> Section:
    rows = _by_cell(summary, lambda cell: [percent(cell.win_share), entry(cell.level, 1), Entry(str(cell.last_level))])
    note = (
        "A level rises after a win and falls after a loss, so that anyone should win about two games in three. "
        f"The first {SETTLING_GAMES} games, in which it finds its place, are left out."
    )
    return Section("Wins and levels", ["dealer", "bot", "games won", "mean level", "last level"], rows, 2, [note])


def _differences(summary: Summary, mode: str) -> Section:
    def entries(found: Difference) -> list[Entry]:
        on_target = entry(found.on_target, scale=100, signed=True)
        if MODES[mode].rated:
            return [entry(found.win_share, scale=100, signed=True), on_target]
        return [entry(found.median_pieces, signed=True), on_target]

    baseline = next(iter(summary.dealers))
    chosen = [found for found in summary.differences if found.baseline == baseline]
    rows = [[Entry(found.dealer), Entry(found.bot), *entries(found)] for found in chosen if found.bot]
    headings = ["dealer", "bot", "games won, points" if MODES[mode].rated else "median pieces", "on target, points"]
    return Section(f"Against {baseline}", headings, rows, 2, ["An interval that includes 0 shows no clear difference."])


def _fairness(summary: Summary) -> Section:
    rows = [
        [Entry(name), percent(found.breach_rate, 2), percent(found.rarest_kind, 1), percent(found.commonest_kind, 1)]
        for name, found in summary.dealers.items()
    ]
    note = (
        "Unfair: a third alike in a row, a fifth of a kind within 14, or a piece in a drought of over 20 "
        "(12 for the I). Even dealing gives each kind 14.3 %."
    )
    return Section("Fairness", ["dealer", "unfair pieces", "rarest kind", "commonest kind"], rows, 1, [note])


def _gaps(summary: Summary) -> Section:
    rows = []
    for name, found in summary.dealers.items():
        medians = sorted(cell.median_pieces for cell in summary.cells.values() if cell.dealer == name)
        span = Entry(f"{entry(medians[0]).text} to {entry(medians[-1]).text}")
        rows.append([Entry(name), entry(found.skill_gap, 2), span, percent(found.on_target)])
    note = "Skill gap: the longest median game over the shortest. At 1, weak and strong bots last equally long."
    return Section("How close the games were", ["dealer", "skill gap", "median pieces", "on target"], rows, 1, [note])

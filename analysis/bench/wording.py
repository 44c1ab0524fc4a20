"""A summary as tables of text, for the terminal and the report alike."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from analysis.bench.grid import SETTLING_GAMES
from analysis.bench.plan import as_populations, column_of
from analysis.bench.summary import BenchSummary, CellSummary, DealerSummary, Difference
from analysis.estimate_text import UNBOUNDED, as_number, as_percent
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.modes.setup import BENCH_DEFAULTS, MATCH_MODES, MODES
from tetris.parameters import spelled
from tetris.players.specs import POPULATIONS
from tetris.wording import counted

_NO_CLEAR_DIFFERENCE = "An interval that includes 0 shows no clear difference."
_MOST_BOTS_LISTED = 5
_MEASURES_A_TABLE = 2  # More would not fit a terminal.


class SweptMeasure(NamedTuple):
    heading: str
    digits: int = 0
    is_share: bool = False


def swept_measures(summary: BenchSummary, mode: str) -> dict[str, SweptMeasure]:
    """The measures that a sweep's tables and figures show, by their names in a `SettingEffect`."""
    won, on_target = SweptMeasure("games won", is_share=True), SweptMeasure("on target", is_share=True)
    if mode in MATCH_MODES:
        measures = {"won": won, "distance": SweptMeasure(f"{MODES[mode].unit}s apart", 1)}
    elif MODES[mode].rated:
        measures = {"level": SweptMeasure("mean level", 1), "won": won}
    elif BENCH_DEFAULTS[mode].until_top_out:
        near_par = SweptMeasure("near par", is_share=True)
        measures = {"pieces": SweptMeasure("mean pieces"), "near_par": near_par, "on_target": on_target}
    else:
        measures = {"topped_out": SweptMeasure("topped out", is_share=True), "on_target": on_target}
    measures["performance"] = SweptMeasure("performance", 1)
    return {name: shown for name, shown in measures.items() if any(name in e.means for e in summary.effects)}


def introduction(options: Mapping[str, Any]) -> str:
    mode, vary = MODES[options["mode"]], {column_of(name): values for name, values in options.get("vary", {}).items()}

    def value(name: str) -> str:
        *others, last = map(spelled, vary.get(name, [options.get(name)]))
        return f"{', '.join(others)} or {last}" if others else last

    cap = "" if mode.rated else f", stopping at {options['max_pieces']:,} pieces"
    hold = "with and without hold" if len(vary.get("hold", ())) > 1 else "hold" if options["hold"] else "no hold"
    games = counted(options["games"], "game")
    sentences = [
        f"Each bot played {games} of {mode.name} under each dealer, on the same seeds{cap}.",
        f"The well is {value('width')} by {value('height')}, "
        f"with {value('preview')} preview{'s' * (value('preview') != '1')} and {hold}.",
    ]
    if mode.name in MATCH_MODES:
        rivals = f"the rivals of the script {value('script')}" if options["script"] else value("rival")
        goal = f"{value('goal')} {mode.unit}{'s' * (value('goal') != '1')}"
        sentences.append(f"It met {rivals}, with a goal of {goal} and the balancing {value('balancing')}.")
    if vary:
        settings = "; ".join(f"{name} {value(name)}" for name in vary)
        sentences.append(f"That was done for every combination of: {settings}.")
    return " ".join([*sentences, "Beside each figure is its 95 % interval."])


def summary_tables(summary: BenchSummary, mode: str) -> tuple[list[TextTable], list[TextTable]]:
    """The details, and the conclusions."""
    tables = (_matches,) if mode in MATCH_MODES else (_stages,) if MODES[mode].rated else (_lengths, _play)
    details, bots = [table(summary, mode) for table in tables], bots_of(summary)
    if summary.differences:
        first = summary.differences[0].baseline
        details.append(_differences(summary, [d for d in summary.differences if d.baseline == first and d.bot], mode))
    if summary.bot_differences and not set(as_populations(bots)) <= POPULATIONS.keys():
        details.append(_differences(summary, summary.bot_differences, mode))
    details.append(_fairness(summary))
    conclusions = [_gaps(summary)] if has_skill_gap(summary, mode) else []
    measures = list(swept_measures(summary, mode).items())
    conclusions += [
        _effects(summary, setting, dict(measures[first : first + _MEASURES_A_TABLE]))
        for setting in summary.varied
        for first in range(0, len(measures), _MEASURES_A_TABLE)
    ]
    return details, conclusions


def bots_of(summary: BenchSummary) -> list[str]:
    return list(dict.fromkeys(bot for _, bot in summary.cells))


def has_skill_gap(summary: BenchSummary, mode: str) -> bool:
    return BENCH_DEFAULTS[mode].until_top_out and len(bots_of(summary)) > 1


def shown_bots(summary: BenchSummary) -> list[str | None]:
    """Those whose effects are shown. None is the mean over all, and stands alone where there are many."""
    bots = bots_of(summary)
    return [None] if len(bots) > _MOST_BOTS_LISTED else [*bots, *[None] * (len(bots) > 1)]


def dealer_columns(summary: BenchSummary, of: CellSummary | DealerSummary | Difference) -> dict[str, Value]:
    return {"dealer": of.dealer, **{name: _setting_cell(of.settings.get(name)) for name in summary.varied}}


def _setting_cell(value: object) -> TableCell:
    return TableCell("–" if value is None else spelled(value))


def _by_cell(summary: BenchSummary, figures: Callable[[CellSummary], dict[str, Value]]) -> list[dict[str, Value]]:
    return [{**dealer_columns(summary, cell), "bot": cell.bot, **figures(cell)} for cell in summary.cells.values()]


def _effects(summary: BenchSummary, setting: str, measures: Mapping[str, SweptMeasure]) -> TextTable:
    effects = [effect for effect in summary.effects if effect.setting == setting]
    bots, rows = shown_bots(summary), []
    for effect in (effect for effect in effects if effect.bot in bots):
        row: dict[str, Value] = {"dealer": effect.dealer, "bot": effect.bot or "all bots"}
        row[setting] = _setting_cell(effect.value)
        for name, (heading, digits, is_share) in measures.items():
            mean, change = effect.means.get(name), effect.changes.get(name)
            row[heading] = mean and (as_percent(mean) if is_share else as_number(mean, digits))
            change_heading = f"change in {heading.removeprefix('mean ')}" + ", points" * is_share
            row[change_heading] = change and as_number(change, digits, 100 if is_share else 1, signed=True)
        rows.append(row)
    first = next(effect.value for effect in effects if effect.value is not None)
    notes = [f"A change is from {setting} {spelled(first)}, seed by seed. {_NO_CLEAR_DIFFERENCE}"]
    if others := [name for name in summary.varied if name != setting]:
        notes.append(f"Each figure is a mean over every {' and '.join(others)}.")
    if apart := dict.fromkeys(effect.dealer for effect in effects if effect.value is None):
        notes.append(f"The {setting} was not varied for {', '.join(apart)}, which either lacks it or has it set.")
    if any(mean.bound != "exact" for effect in effects for name, mean in effect.means.items() if name in measures):
        notes.append("A game that was stopped alive counts as far as it went, in means (marked ≥) and in changes.")
    headings = " and ".join(measure.heading for measure in measures.values())
    return TextTable(f"The effect of {setting}: {headings}", rows, notes)


def _matches(summary: BenchSummary, mode: str) -> TextTable:
    unit = MODES[mode].unit

    def figures(cell: CellSummary) -> dict[str, Value]:
        return {
            "games won": as_percent(cell.win_share),
            f"lead, {unit}s": as_number(cell.margin, 1, signed=True),
            f"{unit}s apart": as_number(cell.distance, 1),
            "mean seconds": as_number(cell.seconds),
        }

    note = "Lead: over the best rival, at the end. Apart: the same, whoever won. A draw does not count as won."
    return TextTable("How the matches ended", _by_cell(summary, figures), [note])


def _lengths(summary: BenchSummary, mode: str) -> TextTable:
    has_par = any(cell.near_par for cell in summary.cells.values())

    def figures(cell: CellSummary) -> dict[str, Value]:
        return {
            "median pieces": as_number(cell.median_pieces),
            "10th percentile": as_number(cell.p10_pieces),
            **({"near par": cell.near_par and as_percent(cell.near_par)} if has_par else {}),
            **({} if BENCH_DEFAULTS[mode].until_top_out else {"topped out": as_percent(cell.topped_out)}),
        }

    notes = ["10th percentile: one game in ten was shorter."]
    notes[0] += " Near par: games that ended within 25 % of the length that the target implies." * has_par
    if stopped := sum(cell.stopped for cell in summary.cells.values()):
        games = sum(cell.games for cell in summary.cells.values())
        notes.append(f"{stopped:,} of {games:,} games were stopped alive. A figure that this hides reads ≥, ≤ or ?.")
    return TextTable("How long the games lasted", _by_cell(summary, figures), notes)


def _play(summary: BenchSummary, mode: str) -> TextTable:
    rated = any(cell.performance for cell in summary.cells.values())

    def figures(cell: CellSummary) -> dict[str, Value]:
        return {
            "mean lines": as_number(cell.mean_lines._replace(bound="at_least" if cell.stopped else "exact")),
            "on target": as_percent(cell.on_target),
            **({"performance": cell.performance and as_number(cell.performance, 1)} if rated else {}),
        }

    notes = ["On target: how often the empty cells in the stack were within one row of the intended number."]
    notes += ["Performance: the level, from 1 to 30, that the play was worth. It needs a dealer that steers."] * rated
    return TextTable("How the games went", _by_cell(summary, figures), notes)


def _stages(summary: BenchSummary, mode: str) -> TextTable:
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


def _differences(summary: BenchSummary, differences: Sequence[Difference], mode: str) -> TextTable:
    def row(found: Difference) -> dict[str, Value]:
        figures = {
            "median pieces": None if MODES[mode].rated else found.median_pieces,
            "mean lines": None if MODES[mode].rated or found.margin else found.mean_lines,
            "games won, points": found.win_share,
            f"lead, {MODES[mode].unit}s": found.margin,
            "on target, points": None if found.margin else found.on_target,
        }
        return {
            **dealer_columns(summary, found),
            "bot": found.bot,
            **{
                heading: as_number(figure, int("lead" in heading), 100 if "points" in heading else 1, signed=True)
                for heading, figure in figures.items()
                if figure or ("won" in heading and MODES[mode].rated)
            },
        }

    rows, notes = list(map(row, differences)), [_NO_CLEAR_DIFFERENCE]
    if any(isinstance(cell, TableCell) and cell.interval == UNBOUNDED for shown in rows for cell in shown.values()):
        notes.append("Unbounded: too few games ended to give an interval.")
    if "mean lines" in rows[0] and any(cell.stopped for cell in summary.cells.values()):
        notes.append("In mean lines, a game that was stopped alive counts as far as it went.")
    return TextTable(f"Against {differences[0].baseline}", rows, notes)


def _fairness(summary: BenchSummary) -> TextTable:
    rows: list[dict[str, Value]] = [
        {
            **dealer_columns(summary, found),
            "unfair pieces": as_percent(found.breach_rate, 2),
            "rarest kind": as_percent(found.rarest_kind, 1),
            "commonest kind": as_percent(found.commonest_kind, 1),
        }
        for found in summary.dealers.values()
    ]
    note = (
        "Unfair: a third alike in a row, a fifth of a kind within 14, or a piece in a drought of over 20 "
        "(12 for the I). Even dealing gives each kind 14.3 %."
    )
    return TextTable("Fairness", rows, [note])


def _gaps(summary: BenchSummary) -> TextTable:
    def span(dealer: str) -> str:
        medians = [cell.median_pieces for (title, _), cell in summary.cells.items() if title == dealer]
        return f"{as_number(min(medians)).text} to {as_number(max(medians)).text}"

    rows: list[dict[str, Value]] = [
        {
            **dealer_columns(summary, found),
            "skill gap": as_number(found.skill_gap, 2),
            **{f"within {bots}": as_number(gap, 2) for bots, gap in found.population_gaps.items()},
            "median pieces": span(name),
            "on target": as_percent(found.on_target),
        }
        for name, found in summary.dealers.items()
    ]
    note = "Skill gap: the longest median game over the shortest. At 1, weak and strong bots last equally long."
    return TextTable("How close the games were", rows, [note])

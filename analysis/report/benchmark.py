"""A benchmark's chapter: survival curves, the skill gap, time on target, and the tables of `tetris bench`."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter, PercentFormatter
from numpy.typing import NDArray

from analysis.bench.grid import SETTLING_GAMES
from analysis.bench.plan import command_line
from analysis.bench.results import SavedResults, read_results
from analysis.bench.summary import BenchSummary, summarise
from analysis.bench.wording import has_skill_gap, introduction, summary_tables
from analysis.estimate_text import as_number
from analysis.estimates import Estimate
from analysis.report.parts import GREY, Chapter, Paragraph, label, legend_below, panels, stripe_ties
from analysis.report.sweep import ALL_BOTS, MARKERS, bot_colours, draw_sweep
from tetris.errors import FileError, OptionError, one_of
from tetris.modes.setup import BENCH_DEFAULTS, MATCH_MODES, MODES

_PANELS_ACROSS = 3
_MOST_STEPS = 400


def benchmark_chapter(path: Path) -> Chapter:
    results = read_results(path)
    rows, options = results.rows, results.options
    try:
        summary = summarise(rows)
        mode = one_of("mode", options["mode"], BENCH_DEFAULTS)
    except OptionError as error:
        raise FileError(f"{path}: {error}") from None
    chapter = Chapter(f"Benchmark {path.name}", [Paragraph(introduction(options))])
    if summary.varied:
        draw_sweep(chapter, summary, mode)
    else:
        if mode not in MATCH_MODES:
            _draw_cells(chapter, rows, summary, mode)
        _draw_comparison(chapter, summary, options["bots"], mode)
    details, conclusions = summary_tables(summary, mode)
    chapter.parts += [*conclusions, *details]
    chapter.parts += _how_to_repeat(results)
    return chapter


def _how_to_repeat(results: SavedResults) -> Iterator[Paragraph]:
    if results.repeats:
        yield Paragraph(f"{results.repeats:,} of the file's rows repeat an earlier one, and are left out.")
    if results.seeds_rounded:
        yield Paragraph("A spreadsheet has rounded the seeds in this file, so they can no longer repeat single games.")
    if results.runs:
        what = f"its {len(results.runs)} runs" if len(results.runs) > 1 else "it"
        yield Paragraph(f"To repeat {what} in version {results.options['version']}:")
    else:
        yield Paragraph("The seeds can no longer repeat the run: they were changed, or some games were removed.")
    for seed, games in results.runs.items():
        yield Paragraph(command_line(results.options | {"seed": seed, "games": games}), True)


def survival_curve(
    pieces: NDArray[np.int64], topped_out: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Kaplan and Meier's estimate: each length that occurred, and the share of games that outlast it."""
    lengths, which, ended = np.unique(pieces, return_inverse=True, return_counts=True)
    at_risk = len(pieces) - np.cumsum(ended) + ended
    return lengths, np.cumprod(1 - np.bincount(which, topped_out) / at_risk)


def _draw_cells(chapter: Chapter, rows: pl.DataFrame, summary: BenchSummary, mode: str) -> None:
    caption = (
        f"The level of each game. The dotted line ends the first {SETTLING_GAMES}, which the figures leave out."
        if MODES[mode].rated
        else "The share of games still alive. Curves that lie together mean close games for every bot. "
        "Tied curves are striped. A dot marks games that were stopped at the cap, alive."
    )
    cells = rows.sort("game").partition_by("dealer", "bot", as_dict=True)
    with chapter.chart(
        caption, 0.6 + 2.7 * -(-len(summary.dealers) // _PANELS_ACROSS), "levels" if MODES[mode].rated else "survival"
    ) as figure:
        grid = panels(figure, len(summary.dealers), _PANELS_ACROSS, sharex=True, sharey=True)
        for axes, dealer in zip(grid, summary.dealers, strict=True):
            axes.set_title(label(dealer))
            own = {bot: cells[name, bot] for name, bot in summary.cells if name == dealer}
            axes.set_prop_cycle(color=bot_colours(list(own)))
            if MODES[mode].rated:
                _draw_levels(axes, list(own.values()))
            else:
                _draw_survival(axes, list(own.values()), max(1, 0.7 * rows["pieces"].to_numpy().min()))
            stripe_ties(axes, axes.lines[: len(own)])
            axes.tick_params(labelbottom=True)
        grid[0].set_ylabel("level" if MODES[mode].rated else "games alive")
        legend_below(figure, grid[0].lines[: len(own)], list(own))


def _draw_levels(axes: Axes, cells: list[pl.DataFrame]) -> None:
    for cell in cells:
        axes.plot(*cell.group_by("game", maintain_order=True).agg(pl.mean("level")))  # Over the runs in the file.
    axes.axvline(SETTLING_GAMES + 0.5, color=GREY, linestyle=":")
    axes.set_xlabel("game")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))


def _draw_survival(axes: Axes, cells: list[pl.DataFrame], start: float) -> None:
    for cell in cells:
        lengths, alive = survival_curve(cell["pieces"].to_numpy(), cell["topped_out"].to_numpy())
        kept = np.unique(np.linspace(0, len(lengths) - 1, _MOST_STEPS).astype(int))
        axes.step([start, *lengths[kept]], [1, *alive[kept]], where="post")
    ends = [(tuple(np.asarray(line.get_xydata())[-1]), line.get_color()) for line in axes.lines]
    waiting = Counter(end for end, _ in ends)
    for end, colour in ends:
        if end[1]:  # Dots in one place become rings.
            axes.plot(*end, "o", color=colour, markersize=4 * waiting[end] ** 0.7, clip_on=False, zorder=3)
            waiting[end] -= 1
    axes.set(xscale="log", xlabel="pieces", ylim=(0, 1.03))
    _plain_log_ticks(axes)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _plain_log_ticks(axes: Axes) -> None:
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(
        LogLocator(subs=(1,) if high > 500 * low else (1, 3) if high > 8 * low else (1, 1.5, 2, 3, 5, 7))
    )
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def _draw_comparison(chapter: Chapter, summary: BenchSummary, bots: list[str], mode: str) -> None:
    dealers, has_gap = list(summary.dealers), has_skill_gap(summary, mode)
    shares = {} if mode in MATCH_MODES else {"on_target": "Time on target"}
    shares |= {"win_share": "Games won"} if MODES[mode].rated or mode in MATCH_MODES else {}
    caption = "Lines are 95 % intervals." + " An arrow marks a gap that is at least as wide as shown." * has_gap
    height = max(3.2, 1.2 + len(dealers) * (0.3 + 0.09 * len(bots)))
    with chapter.chart(caption, height, "comparison") as figure:
        grid = panels(figure, has_gap + len(shares), 2)
        if has_gap:
            _draw_gaps(grid[0], summary)
        for axes, (name, title) in zip(grid[has_gap:], shares.items(), strict=True):
            handles = []
            for number, (bot, colour) in enumerate(zip(bots, bot_colours(bots), strict=True)):
                figures = [getattr(summary.cells[dealer, bot], name) for dealer in dealers]
                places = np.arange(len(dealers)) + 0.7 * ((number + 0.5) / len(bots) - 0.5)
                handles.append(_draw_intervals(axes, figures, list(places), colour, MARKERS[number % len(MARKERS)]))
            axes.set_yticks(range(len(dealers)), list(map(label, dealers)))
            axes.set(title=title, xlim=(0, 1.02), ylim=(len(dealers) - 0.5, -0.5))
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        legend_below(figure, handles, bots)


def _draw_intervals(
    axes: Axes, figures: list[Estimate | None], places: list[float], colour: str, marker: str
) -> Line2D:
    known = [(figure, place) for figure, place in zip(figures, places, strict=True) if figure]
    for figure, place in known:
        axes.hlines(place, figure.low, figure.value if figure.high == inf else figure.high, color=colour)
    values, heights = [figure.value for figure, _ in known], [place for _, place in known]
    return axes.plot(values, heights, marker, color=colour, markersize=5, linestyle="")[0]


def _draw_gaps(axes: Axes, summary: BenchSummary) -> None:
    gaps = [dealer.skill_gap for dealer in summary.dealers.values()]
    widest = max(gap.value if gap.high == inf else gap.high for gap in gaps)
    edge = max(widest**1.25, 2)
    for number, gap in enumerate(gaps):
        _draw_intervals(axes, [gap], [number], ALL_BOTS, "o")
        axes.annotate(as_number(gap, 2).text, (gap.value, number), (0, 7), textcoords="offset points", ha="center")
        if gap.high == inf:
            axes.annotate("", (edge, number), (gap.value, number), arrowprops={"arrowstyle": "->", "color": ALL_BOTS})
    axes.set_yticks(range(len(gaps)), list(map(label, summary.dealers)))
    axes.set(title="Skill gap", xscale="log", xlim=(edge**-0.04, edge), ylim=(len(gaps) - 0.5, -0.5))
    axes.set_xlabel("longest median game over the shortest")
    _plain_log_ticks(axes)

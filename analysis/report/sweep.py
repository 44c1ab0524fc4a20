"""A sweep's figures: one for each setting, with a row of panels for each measure and a column for each dealer."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, PercentFormatter
from numpy.typing import NDArray

from analysis.bench.plan import as_populations, title_of
from analysis.bench.summary import BenchSummary
from analysis.bench.wording import bots_of, has_skill_gap, shown_bots, swept_measures
from analysis.estimates import Estimate
from analysis.report.parts import Chapter, label, legend_below, panels, series_colours
from tetris.parameters import spelled
from tetris.players.specs import POPULATIONS

ALL_BOTS = "black"  # Every other colour stands for one bot.
MARKERS = "osD^vP"
_HUES = {"ladder": "Oranges", "people": "Blues"}
_ACROSS_FOR_ONE_DEALER = 3
_LOG_FROM_RATIO = 8
_UNCROWDED = 12  # Values along an axis.
_ABSENT = Estimate(np.nan, np.nan, np.nan)

_Curve = Mapping[Any, Estimate]  # By the setting's value.


def bot_colours(bots: Sequence[str]) -> list[str]:
    """Where two populations meet, each has a hue of its own, darker for its stronger bots."""
    if sorted(groups := as_populations(bots)) != sorted(_HUES):
        return series_colours(len(bots))
    shades = [colormaps[_HUES[name]](np.linspace(0.35, 1, len(POPULATIONS[name]))) for name in groups]
    return list(map(to_hex, np.concatenate(shades)))


def draw_sweep(chapter: Chapter, summary: BenchSummary, mode: str) -> None:
    for setting in summary.varied if summary.effects else ():
        _draw_setting(chapter, summary, setting, mode)


def _draw_setting(chapter: Chapter, summary: BenchSummary, setting: str, mode: str) -> None:
    effects = [effect for effect in summary.effects if effect.setting == setting]
    values: defaultdict[str, dict[Any, None]] = defaultdict(dict)  # By dealer.
    for effect in effects:
        values[effect.dealer][effect.value] = None
    measures, has_gap, bots = swept_measures(summary, mode), has_skill_gap(summary, mode), shown_bots(summary)
    colours = dict(zip(bots_of(summary), bot_colours(bots_of(summary)), strict=True))
    others = " and ".join(name for name in summary.varied if name != setting)
    caption = f"Each measure against {setting}. Upright lines are 95 % intervals."
    caption += f" Means are over every {others}." * bool(others)
    if any(mean.bound != "exact" for effect in effects for name, mean in effect.means.items() if name in measures):
        caption += " The true value of a hollow mark may be higher, because games were stopped alive."
    count = len(measures) + has_gap
    rows = count if len(values) > 1 else ceil(count / _ACROSS_FOR_ONE_DEALER)
    with chapter.chart(caption, 0.9 + 2.1 * rows, setting) as figure:
        grid = _grid(figure, count, values)
        for column, dealer in zip(grid.T, values, strict=True):
            for axes in column:
                places = _lay_out_values(axes, setting, list(values[dealer]))
                if len(values) > 1:
                    axes.label_outer()
            for axes, name in zip(column, measures, strict=False):
                own = [effect for effect in effects if effect.dealer == dealer and name in effect.means]
                curves = [{effect.value: effect.means[name] for effect in own if effect.bot == bot} for bot in bots]
                handles = _draw_curves(axes, curves, places, [colours.get(bot or "") for bot in bots])
            if has_gap:
                _draw_gaps(column[-1], summary, dealer, setting, places)
        for row, measure in zip(grid, measures.values(), strict=False):
            _scale(row, measure.heading, measure.is_share)
        if has_gap:
            _scale(grid[-1], "skill gap", False)
        legend_below(figure, handles, [bot or "all bots" for bot in bots])


def _grid(figure: Figure, count: int, values: Mapping[str, Collection[Any]]) -> NDArray[Any]:
    """The panels by measure and dealer. Those of a lone dealer stand side by side, which suits a page."""
    if len(values) == 1:
        figure.suptitle(label(next(iter(values)), 80), fontweight="bold")
        return np.array(panels(figure, count, _ACROSS_FOR_ONE_DEALER))[:, None]
    widths = [min(len(own), 4) + 0.5 for own in values.values()]
    grid: NDArray[Any] = figure.subplots(count, len(values), sharey="row", squeeze=False, width_ratios=widths)
    for axes, dealer in zip(grid[0], values, strict=True):
        axes.set_title(label(dealer))
    return grid


def _lay_out_values(axes: Axes, setting: str, values: list[Any]) -> dict[Any, float]:
    """Numbers stand at their own places, and anything else at even steps."""
    numeric = all(type(value) in (int, float) for value in values)
    places = {value: float(value if numeric else n) for n, value in enumerate(sorted(values) if numeric else values)}
    if not numeric or len(values) <= _UNCROWDED:
        axes.set_xticks(list(places.values()), ["not varied" if v is None else label(spelled(v), 14) for v in places])
    low, high = min(places.values()), max(places.values())
    margin = 0.12 * (high - low) or 1
    axes.set(xlabel=label(setting) if values != [None] else "", xlim=(low - margin, high + margin))
    return places


def _draw_curves(
    axes: Axes, curves: Sequence[_Curve], places: Mapping[Any, float], colours: list[str | None]
) -> list[Line2D]:
    """Each stands a little to the side of the last, so that their intervals stay apart."""
    room = 0.15 * min(np.diff(list(places.values())), default=4)
    handles = []
    for number, (curve, colour) in enumerate(zip(curves, colours, strict=True)):
        xs = np.array(list(places.values())) + room * ((number + 0.5) / len(curves) - 0.5)
        figures = [curve.get(value, _ABSENT) for value in places]
        means, lows, highs = np.array([(figure.value, *figure.interval) for figure in figures]).T
        style: dict[str, Any] = {"color": colour or ALL_BOTS, "marker": MARKERS[number % len(MARKERS)], "markersize": 5}
        axes.vlines(xs, lows, np.where(np.isfinite(highs), highs, means), color=style["color"], linewidth=1)
        handles += axes.plot(xs, means, linestyle="-", linewidth=1.2, **style)
        least = np.array([figure.bound != "exact" for figure in figures])
        axes.plot(xs[least], means[least], linestyle="", markerfacecolor="white", **style)
    return handles


def _draw_gaps(axes: Axes, summary: BenchSummary, dealer: str, setting: str, places: Mapping[Any, float]) -> None:
    """A gap is no mean, so each combination of the other settings has a line of its own."""
    curves: defaultdict[str, dict[Any, Estimate]] = defaultdict(dict)
    for found in summary.dealers.values():
        if found.dealer == dealer:
            others = {name: value for name, value in found.settings.items() if name != setting}
            curves[title_of("", others).strip(" ()")][found.settings.get(setting)] = found.skill_gap
    handles = _draw_curves(axes, list(curves.values()), places, [None] * len(curves))
    if 1 < len(curves) <= len(MARKERS):
        axes.legend(handles, list(map(label, curves)), fontsize="x-small", labelspacing=0.2)


def _scale(row: list[Axes], heading: str, is_share: bool) -> None:
    axes = row[0]
    axes.set_ylabel(heading)
    shown = np.concatenate([line.get_ydata() for panel in row for line in panel.lines])
    shown = shown[~np.isnan(shown)]
    if is_share:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    elif shown.max() > _LOG_FROM_RATIO * shown.min() >= _LOG_FROM_RATIO:
        axes.set(yscale="log", ylim=(shown.min() / 1.5, shown.max() * 2))
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())

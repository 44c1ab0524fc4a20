"""A study's figures. A condition has one colour in all of them."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.estimates import mean_estimate
from analysis.report.parts import GREY, Chapter, label, legend_below, panels, series_colours, stripe_ties
from analysis.study.comparison import Observations, rank_scores, survival
from analysis.study.contrasts import Contrast, Observed
from analysis.study.outcomes import Outcome
from tetris.modes.protocol import Protocol

_LEAST_LABELLED = 0.045  # A narrower bar has no room for its number.
_FEWEST_FOR_INTERVAL = 3


def _colours(conditions: Sequence[str]) -> dict[str, str]:
    return dict(zip(conditions, series_colours(len(conditions)), strict=True))


def draw_ratings(chapter: Chapter, observed: Observed, conditions: Sequence[str]) -> None:
    if not (ratings := [outcome for outcome in observed if outcome.kind == "rating"]):
        return
    caption = "The share of games that got each rating. Darker is higher."
    with chapter.chart(caption, -(-len(ratings) // 2) * (0.8 + 0.36 * len(conditions)), "ratings") as figure:
        for axes, outcome in zip(panels(figure, len(ratings), 2), ratings, strict=True):
            for number in range(len(conditions)):
                _draw_bar(axes, number, outcome, observed[outcome])
            axes.set_yticks(range(len(conditions)), list(map(label, conditions)))
            axes.set(title=outcome.name, xlim=(0, 1), ylim=(len(conditions) - 0.5, -0.5))
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.grid(False)


def _draw_bar(axes: Axes, condition: int, outcome: Outcome, games: Observations) -> None:
    values, left = games.value[games.condition == condition], 0.0
    for number, step in enumerate(outcome.steps):
        share, depth = np.count_nonzero(values == number + 1) / max(len(values), 1), number / (len(outcome.steps) - 1)
        axes.barh(condition, share, 0.75, left, color=colormaps["Greys"](0.12 + 0.76 * depth), edgecolor="white")
        if share >= _LEAST_LABELLED * (1 + len(step)) / 2:
            ink = "white" if depth > 0.55 else "black"
            axes.text(left + share / 2, condition, step, ha="center", va="center", color=ink)
        left += share


def draw_times(chapter: Chapter, observed: Observed, conditions: Sequence[str]) -> None:
    if not (times := [outcome for outcome in observed if outcome.kind == "time"]):
        return
    caption = "Kaplan-Meier curves. A tick marks a censored game. Tied curves are striped."
    with chapter.chart(caption, 3.2, "survival") as figure:
        for axes, outcome in zip(panels(figure, len(times), 2), times, strict=True):
            games, curves = observed[outcome], {}
            for number, (name, colour) in enumerate(_colours(conditions).items()):
                if len((own := games.where(games.condition == number)).value):
                    values, above = survival(own)
                    (curves[name],) = axes.step([0, *values], [1, *above], "-", where="post", color=colour)
                    ticks = np.isin(values, own.value[own.censored])
                    axes.plot(values[ticks], above[ticks], "|", color=colour, markersize=8)
            stripe_ties(axes, list(curves.values()))
            share = "games not topped out" if outcome.name == "length" else "games not yet won"
            axes.set(title=outcome.name, xlabel="seconds", ylabel=share, xlim=(0, None), ylim=(0, 1.04))
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        legend_below(figure, list(curves.values()), list(curves))


def draw_effects(chapter: Chapter, made: Sequence[Contrast], conditions: Sequence[str]) -> None:
    if not made:
        return
    outcomes = list(dict.fromkeys(contrast.outcome.name for contrast in made))
    compared = [name for name in conditions if any(contrast.condition == name for contrast in made)]
    colours, marks = _colours(conditions), {}
    caption = "Effect sizes, with 95 % intervals that are not adjusted for their number. At 50 %, there is no effect."
    with chapter.chart(caption, 1.1 + len(outcomes) * (0.16 + 0.1 * len(compared)), "effects") as figure:
        (axes,) = panels(figure, 1, 1)
        for outcome, condition, _, found, _, _ in made:
            place = outcomes.index(outcome.name) + 0.7 * ((compared.index(condition) + 0.5) / len(compared) - 0.5)
            (marks[condition],) = axes.plot(
                found.superiority.value, place, "o", color=colours[condition], clip_on=False
            )
            if found.error:
                axes.hlines(place, *found.superiority.interval, color=colours[condition])
        axes.axvline(0.5, color=GREY, linewidth=1)
        axes.set_yticks(range(len(outcomes)), outcomes)
        axes.set(xlim=(0, 1), ylim=(len(outcomes) - 0.5, -0.5))
        axes.set_xlabel(f"chance of being higher than in {label(made[0].against)}")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        legend_below(figure, list(marks.values()), list(marks))


def draw_by_order(chapter: Chapter, outcome: Outcome, games: Observations, protocol: Protocol) -> None:
    if not np.ptp(games.order):
        return
    caption = f"The mean rank of {outcome.name} in each game, with 95 % intervals."
    if protocol.design == "within":
        caption += " If the gap between conditions changes from game to game, one may carry over into the next."
    conditions, ranks, marks = protocol.conditions, (1 + rank_scores(games)) / 2, {}
    with chapter.chart(caption, 2.9, "order") as figure:
        (axes,) = panels(figure, 1, 1)
        for number, (name, colour) in enumerate(_colours(conditions).items()):
            own, shift = games.condition == number, 0.2 * ((number + 0.5) / len(conditions) - 0.5)
            cells = {order + shift: ranks[own & (games.order == order)] for order in np.unique(games.order[own])}
            if cells:
                means = [cell.mean() for cell in cells.values()]
                (marks[name],) = axes.plot(list(cells), means, "o-", color=colour, clip_on=False)
            for place, cell in cells.items():
                if len(cell) >= _FEWEST_FOR_INTERVAL:
                    axes.vlines(place, *mean_estimate(cell).interval, color=colour, linewidth=1)
        axes.set(title=outcome.name, xlabel="game", ylabel="rank among all games", ylim=(0, 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        legend_below(figure, list(marks.values()), list(marks))

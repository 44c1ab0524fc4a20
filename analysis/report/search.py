"""How a dealer's search went in one game: its convergence, and the player model as it learned."""

from array import array
from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.export.search import Genes, diversity, last_survivors, mean_fitness
from analysis.report.parts import BLUE, GREEN, ORANGE, Chapter, legend_below
from tetris.dealers.insight import Population
from tetris.engine.weights import HUMAN

_MEASURES = {"best": ("best gene", BLUE), "mean": ("mean of the survivors", ORANGE), "diversity": ("diversity", GREEN)}
_SHARES = {"slip": "slips a column", "stray": "lands anywhere", "hold": "uses hold", "preview": "plans ahead"}
_WEIGHTS = ("contact", "new_hole", "rows_with_holes", "stack_height")
_COLUMNS = (
    ("At the end of each deal", "gene fitness", "deal (neighbours are averaged)"),
    ("Within a deal", "gain on the first best", "generation"),
)
_STRETCHES = 60  # Single deals are too noisy to draw.


class SearchTrace:
    """The figures of each deal whose genes have a fitness."""

    def __init__(self) -> None:
        self._series: defaultdict[Any, array[float]] = defaultdict(lambda: array("f"))
        self.generations = self.simulated = self.reused = 0

    def add(self, search: Population) -> None:
        if search.genes and search.misses:
            self._add_survivors(None, last_survivors(search))
        if log := search.log:
            self.generations = max(self.generations, len(log.generations))
            self.simulated, self.reused = self.simulated + log.simulated, self.reused + log.reused
            for number, generation in enumerate(log.generations):
                start = mean_fitness(log.generations[0].survivors[:1]) or 0  # Deals differ more than generations do.
                self._add_survivors(number, [(gene, fitness - start) for gene, fitness in generation.survivors])
            for names, source in ((_SHARES, log.model), (_WEIGHTS, log.model.weights or HUMAN)):
                for name in names:
                    self._series[name].append(getattr(source, name))

    def _add_survivors(self, generation: int | None, genes: Genes) -> None:
        figures = mean_fitness(genes[:1]), mean_fitness(genes), diversity([gene for gene, _ in genes]) or 0
        for name, figure in zip(_MEASURES, figures, strict=True):
            self._series[name, generation].append(np.nan if figure is None else figure)

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self._series[key], float)


def draw_search(chapter: Chapter, trace: SearchTrace) -> None:
    if len(trace["best", None]):
        _draw_convergence(chapter, trace)
    if trace.generations:
        _draw_model(chapter, trace)


def _draw_convergence(chapter: Chapter, trace: SearchTrace) -> None:
    caption = (
        "The search. A gene with a fitness of 0 is just what the pressure asks for. "
        "Diversity is the share of places in which two surviving genes differ. "
    )
    if trace.generations:
        caption += (
            "On the right, fitness counts from the best gene of generation 0. Lines there are means over all deals, "
            "and a band holds the middle half of them. "
            f"{trace.simulated:,} placements were simulated, and {trace.reused:,} more were reused."
        )
    else:
        caption += "To see each generation, play with --dealer cyclic:log=true."
    with chapter.chart(caption, 4.4, "convergence") as figure:
        widths = (2, 1)[: 1 + bool(trace.generations)]
        grid = figure.subplots(2, len(widths), sharex="col", squeeze=False, width_ratios=widths)
        for name, (_, colour) in _MEASURES.items():
            by_deal, *by_generation = grid[int(name == "diversity")]
            _plot_stretches(by_deal, trace[name, None], color=colour)
            for axes in by_generation:
                values = [trace[name, number] for number in range(trace.generations)]
                low, high = np.array([np.quantile(own, (0.25, 0.75)) for own in values]).T
                axes.fill_between(range(len(values)), low, high, color=colour, alpha=0.15, linewidth=0)
                axes.plot([own.mean() for own in values], "o-", color=colour, markersize=4)
        for column, (title, fitness, unit) in zip(grid.T, _COLUMNS, strict=False):
            column[0].set(title=title, ylabel=fitness)
            column[1].set(xlabel=unit, ylabel="diversity", ylim=(0, 1))
            column[1].xaxis.set_major_locator(MaxNLocator(integer=True))
        legend_below(figure, [*grid[0, 0].lines, *grid[1, 0].lines], [label for label, _ in _MEASURES.values()])


def _draw_model(chapter: Chapter, trace: SearchTrace) -> None:
    caption = (
        "The player model as it learned. The further a weight is from 0, the more reliably the player seeks "
        "(above 0) or avoids (below 0) that feature of a move."
    )
    with chapter.chart(caption, 3.4, "model") as figure:
        shares, weights = figure.subplots(1, 2, sharex=True)
        for axes, title, labels in (
            (shares, "Habits", _SHARES),
            (weights, "Main weights", {name: name.replace("_", " ") for name in _WEIGHTS}),
        ):
            for name, label in labels.items():
                _plot_stretches(axes, trace[name], label=label)
            axes.set(title=title, xlabel="deal")
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2)
        shares.set_ylim(0, 1)
        shares.yaxis.set_major_formatter(PercentFormatter(1))


def _plot_stretches(axes: Axes, values: Any, **style: Any) -> None:
    stretches = np.array_split(np.arange(len(values)), min(len(values), _STRETCHES))
    places, means = [own.mean() + 1 for own in stretches], [values[own].mean() for own in stretches]
    axes.plot(places, means, linestyle="-", linewidth=1.2, **style)

"""The tuning experiment's figure: each method's progress over the budget."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from analysis.experiments.support.figures import save_figure
from analysis.experiments.support.tuning_runs import TuningCase, TuningGrid, TuningRun, TuningRuns
from ga.budgeted import Generation

STYLES = {"cma-es": ("CMA-ES", "#0072b2"), "uh-cma-es": ("UH-CMA-ES", "#009e73"), "ga": ("GA", "#d55e00")}
POINTS, QUARTILES = 20, (0.25, 0.5, 0.75)
UNTUNED_COLOUR = "#444444"
VALIDATED_AT, VALIDATED_APART = 0.89, 0.04  # Where the search has ended, as shares of the budget.


def draw_progress(path: Path, grid: TuningGrid, runs: TuningRuns, untuned: Mapping[TuningCase, float]) -> None:
    rows, columns = len(grid.budgets), len(grid.contents)
    figure = Figure(figsize=(1 + 3.3 * columns, 1.2 + 2.4 * rows), layout="constrained")
    panels = figure.subplots(rows, columns, sharex=True, squeeze=False)
    for panel, case in zip(panels.flat, grid.cases, strict=True):
        panel.axhline(untuned[case], color=UNTUNED_COLOUR, linestyle="--", linewidth=1)
        for place, (method, (_, colour)) in enumerate(STYLES.items()):
            _draw_search(panel, runs[case, method], grid.budgets[case.bot], colour)
            _draw_result(panel, runs[case, method], VALIDATED_AT + place * VALIDATED_APART, colour)
        panel.set_title(str(case), loc="left", fontsize=10)
        panel.set_xlim(0, 1)
        panel.xaxis.set_major_formatter(PercentFormatter(1))
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(axis="y", alpha=0.25)
    figure.supxlabel(
        "Share of the budget spent\n"
        "Solid: a generation's mean. Dotted: its best, flattered by luck. Dots: the result on fresh seeds.\n"
        "Each is the median of the runs; bands and bars hold the middle half.",
        fontsize=10,
    )
    figure.supylabel("Mean lines a game", fontsize=10)
    keys = [Line2D([], [], color=colour, label=label) for label, colour in STYLES.values()]
    keys.append(Line2D([], [], color=UNTUNED_COLOUR, linestyle="--", linewidth=1, label="untuned"))
    figure.legend(handles=keys, loc="outside upper center", ncols=len(keys), frameon=False)
    save_figure(figure, path)


def _draw_search(panel: Axes, runs: Sequence[TuningRun], budget: int, colour: str) -> None:
    """Runs differ in the lengths of their generations, so each is read off at the same shares of the budget."""
    spent = [[step.spent / budget for step in run.history] for run in runs]
    shares = np.linspace(np.median([steps[0] for steps in spent]), spent[0][-1], POINTS)

    def quartiles(measure: Callable[[Generation], float]) -> NDArray[np.float64]:
        curves = [np.interp(shares, at, list(map(measure, run.history))) for at, run in zip(spent, runs, strict=True)]
        return np.array(np.quantile(curves, QUARTILES, axis=0))

    low, middle, high = quartiles(lambda step: step.mean_fitness)
    panel.fill_between(shares, low, high, color=colour, alpha=0.15, linewidth=0)
    panel.plot(shares, middle, color=colour, linewidth=1.6)
    panel.plot(shares, quartiles(lambda step: step.best_fitness)[1], color=colour, linewidth=0.9, linestyle=":")


def _draw_result(panel: Axes, runs: Sequence[TuningRun], share: float, colour: str) -> None:
    low, middle, high = np.quantile([run.validation.after.mean_lines for run in runs], QUARTILES)
    panel.errorbar(share, middle, [[middle - low], [high - middle]], color=colour, marker="o", markersize=4)

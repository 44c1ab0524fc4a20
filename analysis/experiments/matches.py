"""What the experiments on matches share: their seeds, and playing a cell of them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import nan
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from analysis.experiments.findings import Plan
from analysis.intervals import Estimate, mean_estimate
from analysis.parallel import run_all
from tetris.engine.chance import draw
from tetris.modes.records import Record
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Setup

MATCHES = 200  # A cell.

Cell = TypeVar("Cell", bound=Hashable)
Outcome = TypeVar("Outcome")
Measure = Callable[[Setup, Sequence[Record]], Outcome]


def match_seeds(plan: Plan) -> list[int]:
    return [draw(plan.seed, number) for number in range(plan.runs or MATCHES)]


def play_cells(
    cells: Mapping[Cell, Setup], measure: Measure[Outcome], plan: Plan, title: str
) -> dict[Cell, list[Outcome]]:
    """Play each cell's setup on the same seeds, and measure each match from its records alone."""
    seeds = match_seeds(plan)
    tasks = [(replace(setup, seed=seed), measure) for setup in cells.values() for seed in seeds]
    outcomes = iter(run_all(_measured, tasks, plan.jobs, title))
    return {cell: [next(outcomes) for _ in seeds] for cell in cells}


def _measured(setup: Setup, measure: Measure[Outcome]) -> Outcome:
    return measure(setup, list(play_out(open_session(setup))))


def ratio_estimate(above: Sequence[float], below: Sequence[float]) -> Estimate:
    """The ratio of two totals, from one pair of terms a match, with its interval by the delta method.

    Rounds and segments of one match depend on each other, so their shares need this and not a binomial interval.
    """
    if not (scale := float(np.mean(below))):
        return Estimate(nan, nan, nan)
    ratio = float(np.mean(above)) / scale
    error = mean_estimate((np.array(above) - ratio * np.array(below)) / scale)
    return Estimate(ratio, max(ratio + error.low, 0.0), ratio + error.high)


def as_share(estimate: Estimate) -> Estimate:
    """With its interval kept to what a share can be."""
    return Estimate(estimate.value, max(estimate.low, 0.0), min(estimate.high, 1.0))


def spelled(estimate: Estimate, digits: int = 1) -> str:
    """An estimate for a table, with its interval in brackets."""
    value, low, high = (f"{number:.{digits}f}" for number in estimate)
    return f"{value} ({low} to {high})"


def in_percent(share: Estimate) -> str:
    return spelled(Estimate(*(100 * number for number in as_share(share))))

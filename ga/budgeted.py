"""Running an optimiser on a noisy function until a budget is spent."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ga.baseline import BaselineGA
from ga.evolution_strategy import EvolutionStrategy, UncertaintyHandling
from ga.points import Optimiser, Point

OPTIMISERS: dict[str, Callable[[Point, int, int], Optimiser]] = {
    "cma-es": EvolutionStrategy,
    "ga": BaselineGA,
    "uh-cma-es": UncertaintyHandling,
}

Evaluate = Callable[[list[Point], int], Sequence[float]]  # The fitness of each point, after this much effort on each.


class Generation(NamedTuple):
    spent: int  # In all, so far.
    best_fitness: float  # As measured, so flattered by luck.
    mean_fitness: float
    finalists: dict[str, Point]  # What is worth validating if the search ends here, the most promising first.


def generations(optimiser: Optimiser, evaluate: Evaluate, budget: int) -> Iterator[Generation]:
    """Never spends more than `budget`. The last generation takes up what would be too little for another."""
    spent, record, best_ever = 0, -np.inf, None
    while True:
        points = optimiser.ask()
        affordable = (budget - spent) // len(points)
        if not affordable:
            return
        effort = optimiser.effort if affordable >= 2 * optimiser.effort else affordable
        fitnesses = evaluate(points, effort)
        spent += effort * len(points)
        optimiser.tell(fitnesses, spent / budget)
        best = int(np.argmax(fitnesses))
        if fitnesses[best] > record:
            record, best_ever = fitnesses[best], points[best]
        finalists = {"last mean": optimiser.mean, "last best": points[best], "best ever": best_ever}
        found = {name: point for name, point in finalists.items() if point is not None}
        yield Generation(spent, fitnesses[best], float(np.mean(fitnesses)), found)

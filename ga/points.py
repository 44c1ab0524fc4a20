"""What the real-valued optimisers share. They search the unit cube, and higher fitness is better."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Point = NDArray[np.float64]


class Candidate(list[float]):
    """A point in the form that DEAP's operators take."""

    def __init__(self, point: Iterable[float], fitness: float = -np.inf) -> None:
        super().__init__(point)
        self.fitness = fitness


class Optimiser(Protocol):
    effort: int  # How long each of the next evaluations should be, in the budget's unit.

    @property
    def mean(self) -> Point | None:
        """The point that it samples around, if it has one."""

    def ask(self) -> list[Point]:
        """The next generation."""

    def tell(self, fitnesses: Sequence[float], share_spent: float) -> None:
        """Learn from the fitness of each point last asked for."""

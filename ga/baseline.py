"""The genetic algorithm that the car set-up paper compares CMA-ES with."""

from collections.abc import Sequence

import numpy as np
from deap import tools

from ga.points import Candidate, Point
from ga.toolbox import Stream, Toolbox

POPULATION, CROSSOVER, MUTATION_STEP = 25, 0.9, 0.025


class BaselineGA:
    """Tournaments of two, one-point crossover and small steps. As published, it starts at random, not at `start`."""

    mean = None

    def __init__(self, start: Point, effort: int, seed: int) -> None:
        self.effort = effort
        self._stream = Stream(seed)
        self.toolbox = Toolbox(self._stream)
        self.toolbox.register("select", tools.selTournament, tournsize=2)
        self.toolbox.register("mate", tools.cxOnePoint)
        self._population = [Candidate(self._stream.random() for _ in start) for _ in range(POPULATION)]

    def ask(self) -> list[Point]:
        return list(np.array(self._population))

    def tell(self, fitnesses: Sequence[float], share_spent: float) -> None:
        for candidate, fitness in zip(self._population, fitnesses, strict=True):
            candidate.fitness = fitness
        children = list(map(Candidate, self.toolbox.select(self._population, POPULATION)))
        for first, second in zip(children[::2], children[1::2], strict=False):
            if len(first) > 1 and self._stream.random() < CROSSOVER:
                self.toolbox.mate(first, second)
        for child in children:
            self._mutate(child)
        self._population = children

    def _mutate(self, child: Candidate) -> None:
        for i, value in enumerate(child):
            if self._stream.random() < 1 / len(child):
                child[i] = min(max(value + self._stream.uniform(-MUTATION_STEP, MUTATION_STEP), 0.0), 1.0)

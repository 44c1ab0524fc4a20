"""The two searches of "Genetic Algorithm for optimizing Game using users' adaptation".

Both learn only from what was really played. The paper names no selection scheme; this one is ours.
"""

from collections import deque
from random import Random

from ga.cyclic import Budget
from ga.genes import Breeder, Fitness, Gene
from ga.overlap import chain
from ga.window import Evidence, SlidingWindow


class PlayedSearch:
    """UADC plays a generation's genes end to end. With `cyclic`, CSA overlaps them and scores every window.

    Of the budget, it uses the length, the children of a generation, and the two rates.
    """

    def __init__(self, events: int, stream: Random, budget: Budget, cyclic: bool) -> None:
        self._cyclic, self._size = cyclic, budget.children
        self._breeder = Breeder(events, budget.length, stream, budget.crossover, budget.mutation)
        self.toolbox = self._breeder.toolbox
        self._window = SlidingWindow(budget.length, stride=1 if cyclic else budget.length)
        self._evidence: list[Evidence] = []
        self._planned: deque[int] = deque()
        self._tail = b""
        self.population: list[Gene] = []
        self.generation = 0

    def next_event(self, wanted: float) -> int:
        """`wanted` is the effect that would put the measured quantity on its target."""
        if not self._planned:
            self._breed(wanted)
        return self._planned.popleft()

    def measure(self, event: int, change: float) -> Evidence | None:
        """Report what an event did. Events need not be played in the order in which they were given."""
        evidence = self._window.slide(event, change)
        if evidence:
            self._evidence.append(evidence)
        return evidence

    def _breed(self, wanted: float) -> None:
        breeder, parents = self._breeder, [Gene(evidence.gene) for evidence in self._evidence]
        for parent, evidence in zip(parents, self._evidence, strict=True):
            parent.fitness = Fitness(-abs(evidence.effect - wanted))
        self._evidence.clear()
        self.population = breeder.breed(parents, self._size) if parents else breeder.random_genes(self._size)
        run = chain(self.population, self._tail) if self._cyclic else b"".join(self.population)
        self._planned.extend(run)
        self._tail = (self._tail + run)[-breeder.length :]
        self.generation += 1

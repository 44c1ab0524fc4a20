"""The two searches of "Genetic Algorithm for optimizing Game using users' adaptation".

Both learn only from what was really played. The paper names no rates or selection scheme; these are ours.
"""

from collections import deque
from random import Random

from ga.genes import Breeder, Gene
from ga.overlap import chain
from ga.window import Evidence, SlidingWindow

GENE_LENGTH, GENERATION_SIZE = 4, 8
CROSSOVER, MUTATION = 0.8, 0.1


class PlayedSearch:
    """UADC plays a generation's genes end to end. With `cyclic`, CSA overlaps them and scores every window."""

    def __init__(self, events: int, stream: Random, cyclic: bool) -> None:
        self._cyclic = cyclic
        self._breeder = Breeder(events, GENE_LENGTH, stream, CROSSOVER, MUTATION)
        self._window = SlidingWindow(GENE_LENGTH, stride=1 if cyclic else GENE_LENGTH)
        self._evidence: list[Evidence] = []
        self._planned: deque[int] = deque()
        self._unmeasured: deque[int] = deque()
        self._tail = b""
        self.population: list[Gene] = []
        self.generation = 0

    def next_event(self, wanted: float) -> int:
        """`wanted` is the effect that would put the measured quantity on its target."""
        if not self._planned:
            self._breed(wanted)
        self._unmeasured.append(self._planned.popleft())
        return self._unmeasured[-1]

    def measure(self, change: float) -> Evidence | None:
        """Report what the oldest event still in play did."""
        evidence = self._window.slide(self._unmeasured.popleft(), change)
        if evidence:
            self._evidence.append(evidence)
        return evidence

    def _breed(self, wanted: float) -> None:
        parents = [Gene(evidence.gene) for evidence in self._evidence]
        for parent, evidence in zip(parents, self._evidence, strict=True):
            parent.fitness = -abs(evidence.effect - wanted)
        self._evidence.clear()
        if parents:
            self.population = self._breeder.breed(parents, GENERATION_SIZE)
        else:
            self.population = self._breeder.random_genes(GENERATION_SIZE)
        run = chain(self.population, self._tail) if self._cyclic else b"".join(self.population)
        self._planned.extend(run)
        self._tail = run[-GENE_LENGTH:]
        self.generation += 1

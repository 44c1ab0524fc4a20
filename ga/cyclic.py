"""The cyclic search with look-ahead: a population that slides along with the events as they are dealt."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random

from ga.genes import Breeder, Fitness, Gene, check_range
from ga.window import Evidence

# Gives each gene's fitness. It may first mend a gene in place, say to obey a rule.
Evaluate = Callable[[list[Gene]], Sequence[float]]
Scored = list[tuple[bytes, float]]  # Genes as they then were, each with its fitness.
MOST = 100_000  # Of any count in a budget.
_FITNESS = attrgetter("fitness")


@dataclass(frozen=True)
class Budget:
    """A step scores `opening` genes, then `children` more in each generation."""

    length: int = 4
    opening: int = 32
    generations: int = 2
    children: int = 16
    survivors: int = 8  # The best genes, which breed, and slide on as far as the opening has room.
    remembered: int = 2  # Played windows that join the opening.
    crossover: float = 0.5
    mutation: float = 0.25
    evolve: bool = True  # Off, every gene is random: the control that evolution has to beat.

    def __post_init__(self) -> None:
        for name in ("length", "opening", "children", "survivors"):
            check_range(name, getattr(self, name), 1, MOST)
        for name in ("generations", "remembered"):
            check_range(name, getattr(self, name), 0, MOST)
        for name in ("crossover", "mutation"):
            check_range(name, getattr(self, name), 0, 1, whole=False)

    @property
    def genes(self) -> int:
        return self.opening + self.generations * self.children


class CyclicSearch:
    def __init__(self, events: int, stream: Random, budget: Budget) -> None:
        self._budget = budget
        self._breeder = Breeder(events, budget.length, stream, budget.crossover, budget.mutation)
        self.toolbox = self._breeder.toolbox
        self._played: deque[Evidence] = deque(maxlen=32)
        self.population: list[Gene] = []
        self.generation = 0
        # Set it to a list, and each generation adds the genes that it scored and its survivors, the best first.
        self.history: list[tuple[Scored, Scored]] | None = None

    def remember(self, evidence: Evidence) -> None:
        self._played.append(evidence)

    def step(self, evaluate: Evaluate, rising: bool) -> Gene:
        """Slide by one event, evolve, and return the best gene, whose head is the event to deal.

        `rising` says which way the measured quantity should go, and so which played windows are worth a try.
        """
        budget, breeder = self._budget, self._breeder
        opening = self._slide() if budget.evolve else []
        opening = (opening + self._recall(rising) if self._played else opening)[: budget.opening]
        opening += self._newcomers(budget.opening - len(opening))
        self.population = []
        self._admit(opening, evaluate)
        for _ in range(budget.generations):
            if budget.evolve:
                self._admit(breeder.breed(self.population, budget.children), evaluate)
            else:
                self._admit(self._newcomers(budget.children), evaluate)
            self.generation += 1
        return self.population[0]

    def _slide(self) -> list[Gene]:
        """Survivors shed their head and grow a tail."""
        for gene in self.population:
            del gene[0]
            gene.append(self._breeder.random_event())
        return self.population

    def _recall(self, rising: bool) -> list[Gene]:
        strongest = sorted(self._played, key=attrgetter("effect"), reverse=rising)
        length = self._budget.length
        return [
            Gene((played.gene + self._breeder.random_events(length))[:length])
            for played in strongest[: self._budget.remembered]
        ]

    def _newcomers(self, count: int) -> list[Gene]:
        """Random genes whose heads take turns, because only a head is ever dealt."""
        genes = self._breeder.random_genes(count)
        for head, gene in enumerate(genes, self._breeder.random_event()):
            gene[0] = head % self._breeder.events
        return genes

    def _admit(self, genes: list[Gene], evaluate: Evaluate) -> None:
        if set(map(len, genes)) != {self._budget.length}:
            raise ValueError("an operator selected no genes, or changed the length of one: register another")
        for gene, fitness in zip(genes, map(Fitness, evaluate(genes)), strict=True):
            gene.fitness = fitness
        ranked = sorted(self.population + genes, key=_FITNESS, reverse=True)
        self.population = survivors = []
        for gene in ranked:
            if gene not in survivors:
                survivors.append(gene)
                if len(survivors) == self._budget.survivors:
                    break
        if self.history is not None:
            self.history.append((_scored(genes), _scored(survivors)))


def _scored(genes: list[Gene]) -> Scored:
    return [(bytes(gene), float(gene.fitness)) for gene in genes]

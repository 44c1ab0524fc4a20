"""Genes, and breeding them."""

from collections.abc import Sequence
from math import floor
from numbers import Integral, Real
from random import Random
from typing import Any

from deap import tools

from ga.toolbox import Toolbox


class Fitness(float):
    """Higher is better. It also has the attributes that some of DEAP's selections read."""

    __slots__ = ()
    weights = (1.0,)
    values = wvalues = property(lambda self: (float(self),))


class Gene(bytearray):
    """A short sequence of events."""

    __slots__ = ("fitness",)
    fitness: float

    def __deepcopy__(self, memo: dict[int, Any]) -> "Gene":
        twin = Gene(self)
        if hasattr(self, "fitness"):
            twin.fitness = self.fitness
        return twin


def check_range(name: str, value: float, low: float, high: float, whole: bool = True) -> None:
    if not isinstance(value, Integral if whole else Real) or not low <= value <= high:
        raise ValueError(f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}")


def mutate_events(stream: Random, events: int, rate: float, gene: Gene) -> tuple[Gene]:
    """DEAP's `mutUniformInt`, without the checks of its arguments, which take longer than a short gene does."""
    share = stream.random
    for place in range(len(gene)):
        if share() < rate:
            gene[place] = floor(share() * events)
    return (gene,)


class Breeder:
    """Breeds genes of `length` events with its toolbox's `select`, `mate` and `mutate`."""

    def __init__(self, events: int, length: int, stream: Random, crossover: float, mutation: float) -> None:
        check_range("events", events, 1, 256)
        self.events, self.length, self.crossover, self.stream = events, length, crossover, stream
        self.toolbox = Toolbox(stream)
        self.toolbox.register("select", tools.selTournament, tournsize=2)
        self.toolbox.register("mate", tools.cxOnePoint)
        self.toolbox.register("mutate", mutate_events, stream, events, mutation)  # Keywords would be far slower.

    def random_event(self) -> int:
        return floor(self.stream.random() * self.events)

    def random_events(self, count: int) -> bytes:
        share, events = self.stream.random, float(self.events)
        return bytes([floor(share() * events) for _ in range(count)])

    def random_genes(self, count: int) -> list[Gene]:
        run, length = self.random_events(count * self.length), self.length
        return [Gene(run[start : start + length]) for start in range(0, len(run), length)]

    def breed(self, parents: Sequence[Gene], count: int) -> list[Gene]:
        return self.vary(self.toolbox.select(parents, count))

    def vary(self, parents: Sequence[bytes | bytearray]) -> list[Gene]:
        """A child for each parent: neighbours mate, then all mutate. As in DEAP, operators work in place."""
        children, mate, mutate = list(map(Gene, parents)), self.toolbox.mate, self.toolbox.mutate
        if self.length > 1:
            for second in range(1, len(children), 2):
                if self.stream.random() < self.crossover:
                    mate(children[second - 1], children[second])
        for child in children:
            mutate(child)
        return children

"""Genes, and DEAP's operators bound to a private random stream."""

from collections.abc import Callable, Sequence
from random import Random
from types import FunctionType, SimpleNamespace
from typing import Any

from deap import tools


class Gene(bytearray):
    """A short sequence of events. Higher fitness is better."""

    __slots__ = ("fitness",)
    fitness: float


def private_operators(stream: Random, *operators: Callable[..., Any]) -> list[Callable[..., Any]]:
    """Copies of DEAP operators that draw from `stream`, not from the global `random`.

    Searches in one process then disturb neither each other nor their caller, at no cost a call.
    """
    share = stream.random
    # These two stand-ins make fewer calls than Random's `randint` and DEAP's `selRandom`.
    dice = SimpleNamespace(random=share, randint=lambda low, high: low + int(share() * (high - low + 1)))
    private = {"random": dice, "selRandom": lambda items, k: [items[int(share() * len(items))] for _ in range(k)]}
    return [
        FunctionType(operator.__code__, operator.__globals__ | private, argdefs=operator.__defaults__)
        for operator in operators
    ]


class Breeder:
    """Tournaments of two, one-point crossover and point mutation, on genes of `length` events."""

    def __init__(self, events: int, length: int, stream: Random, crossover: float, mutation: float) -> None:
        self.events, self.length = events, length
        self.crossover, self.mutation = crossover, mutation
        self._share, self._choices = stream.random, stream.choices
        self._select, self._mate, self._mutate = private_operators(
            stream, tools.selTournament, tools.cxOnePoint, tools.mutUniformInt
        )

    def random_event(self) -> int:
        return int(self._share() * self.events)

    def random_events(self, count: int) -> bytes:
        return bytes(self._choices(range(self.events), k=count))

    def random_genes(self, count: int) -> list[Gene]:
        return self._split(self.random_events(count * self.length))

    def breed(self, parents: Sequence[Gene], count: int) -> list[Gene]:
        return self.vary(self._select(parents, count, 2))

    def vary(self, parents: Sequence[bytes | bytearray]) -> list[Gene]:
        """A child for each parent: neighbours mate, then all mutate."""
        children = list(map(bytearray, parents))
        if self.length > 1:
            for first, second in zip(children[::2], children[1::2], strict=False):
                if self._share() < self.crossover:
                    self._mate(first, second)
        # Events mutate independently, so one call serves the whole brood.
        (brood,) = self._mutate(bytearray().join(children), 0, self.events - 1, self.mutation)
        return self._split(brood)

    def _split(self, run: bytes | bytearray) -> list[Gene]:
        length = self.length
        return [Gene(run[start : start + length]) for start in range(0, len(run), length)]

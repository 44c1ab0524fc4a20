"""Schemata without a position: `340` is the same schema wherever in a gene it stands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ga.overlap import Events


def schemata(gene: Events, order: int) -> list[bytes]:
    """Each run of `order` events, from the head onwards."""
    return [bytes(gene[start : start + order]) for start in range(len(gene) - order + 1)]


def census(genes: Iterable[Events], order: int) -> Counter[bytes]:
    """How many genes carry each schema."""
    return Counter(schema for gene in genes for schema in set(schemata(gene, order)))


class Survival(NamedTuple):
    """Shares of the parents' schemata that the next generation still has."""

    in_place: float  # At the same position of some child: the classic schema theorem's count.
    anywhere: float  # At any position of some child.
    in_play: float  # Anywhere in the run of events as it is played, across the joins between children too.


def survival(parents: Sequence[Events], children: Sequence[Events], played: Events, order: int) -> Survival:
    inherited = [placed for parent in parents for placed in enumerate(schemata(parent, order))]
    in_place = {placed for child in children for placed in enumerate(schemata(child, order))}
    anywhere, in_play = census(children, order), census([played], order)
    return Survival(
        sum(placed in in_place for placed in inherited) / len(inherited),
        sum(schema in anywhere for _, schema in inherited) / len(inherited),
        sum(schema in in_play for _, schema in inherited) / len(inherited),
    )

"""`cyclic`, the default dealer, and two baselines: `clock` lacks its controller, and `greedy` its long genes."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from tetris.dealers.built_in import Crossover, Entry, Mutation

if TYPE_CHECKING:
    from tetris.dealers.cyclic import CyclicDealer

LENGTH, LENGTH_IN_BAGS = 5, 8  # With only the order to choose, a gene has to span a bag.
FUTURES = 24
Length = Annotated[int, Meta(ge=1, le=12, description=f"Pieces in a gene: {LENGTH}, or {LENGTH_IN_BAGS} in bags")]


def cyclic(
    length: Length | None = None,
    population: Annotated[int, Meta(ge=1, le=200, description="Genes that each deal starts from")] = 13,
    children: Annotated[int, Meta(ge=1, le=200, description="New genes in each generation")] = 14,
    generations: Annotated[int, Meta(ge=0, le=20, description="Rounds of breeding in each deal")] = 2,
    survivors: Annotated[int, Meta(ge=1, le=200, description="The best genes, which breed and slide on")] = 5,
    crossover: Crossover = 0.5,
    mutation: Mutation = 0.25,
    futures: Annotated[int, Meta(ge=1, le=200, description="Places that the shown pieces are imagined in")] = FUTURES,
    log: Annotated[bool, Meta(description="Save every generation, and the player model, with each deal")] = False,
) -> "CyclicDealer":
    from ga.cyclic import Budget
    from tetris.dealers.cyclic import CyclicDealer
    from tetris.dealers.search_log import LoggedCyclic

    budget = Budget(
        length=length or LENGTH,
        opening=population,
        generations=generations,
        children=children,
        survivors=survivors,
        remembered=0,
        crossover=crossover,
        mutation=mutation,
    )
    return (LoggedCyclic if log else CyclicDealer)(budget, futures, length_in_bags=length or LENGTH_IN_BAGS)


def clock(
    switch: Annotated[int, Meta(ge=0, le=10**6, description="The piece at which help turns to hindrance")] = 250,
) -> "CyclicDealer":
    from tetris.dealers.cyclic import CyclicDealer
    from tetris.dealers.pressure import Timer

    return CyclicDealer(cyclic().budget, FUTURES, LENGTH_IN_BAGS, controller=Timer(switch))


def greedy() -> "CyclicDealer":
    from ga.cyclic import Budget
    from tetris.dealers.cyclic import CyclicDealer

    return CyclicDealer(Budget(length=1, opening=7, generations=0, survivors=7, remembered=0, evolve=False), FUTURES)


ENTRIES = [
    Entry(
        "cyclic",
        "evolves fair pieces to keep your game close",
        cyclic,
        steers=True,
        cost=1000,
        feel="A close game. It is kind when you struggle, and awkward when you cruise.",
    ),
    Entry(
        "clock",
        "helps until piece 250 and then hinders, however you play",
        clock,
        steers=True,
        cost=900,
        feel="Easy at first and hard later, whatever you do.",
    ),
    Entry(
        "greedy",
        "steers like cyclic, but looks only one piece ahead",
        greedy,
        steers=True,
        cost=100,
        feel="A close game, from a dealer that plans less far ahead.",
    ),
]

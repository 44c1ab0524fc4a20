"""`csa` and `uadc`: the paper's searches."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from tetris.dealers.built_in import Crossover, Entry, Mutation

GENE_LENGTH, GENERATION_SIZE = 4, 8
CROSSOVER, MUTATION = 0.8, 0.1  # The paper names no rates; these are ours.
_FEEL = "Much like random pieces, with floods and droughts. It is here for research."


def published(
    cyclic: bool,
    /,
    length: Annotated[int, Meta(ge=1, le=12, description="Pieces in a gene")] = GENE_LENGTH,
    population: Annotated[int, Meta(ge=1, le=200, description="Genes in a generation")] = GENERATION_SIZE,
    crossover: Crossover = CROSSOVER,
    mutation: Mutation = MUTATION,
) -> object:
    from ga.cyclic import Budget
    from tetris.dealers.published import PublishedDealer

    return PublishedDealer(Budget(length, children=population, crossover=crossover, mutation=mutation), cyclic)


ENTRIES = [
    Entry("csa", "the cyclic search as published", partial(published, True), feel=_FEEL),
    Entry("uadc", "the paper's earlier method", partial(published, False), feel=_FEEL),
]

"""What a searching dealer tells the journal about its work."""

from msgspec import Struct


class Population(Struct, frozen=True):
    """The population behind one deal."""

    generation: int
    genes: tuple[str, ...]  # If there are misses, the best comes first, and gave the piece.
    misses: tuple[float, ...] = ()  # For each gene, how far it is from what the pressure asks; 0 is exact.


class PlayedGene(Struct, frozen=True):
    """The last few pieces played, taken as a gene. Effects are changes in blanks."""

    gene: str
    generation: int
    measured: int
    predicted: int | None = None  # The sum of what the player model expected of each piece, before it was played.

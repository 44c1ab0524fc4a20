"""What a searching dealer tells the journal about its work."""

from msgspec import Struct

from tetris.players.model import PlayerModel


class GenerationLog(Struct, frozen=True):
    """Each gene comes with its fitness."""

    scored: tuple[tuple[str, float], ...]  # The new genes.
    survivors: tuple[tuple[str, float], ...]  # Of those and the last survivors. The best comes first.


class SearchLog(Struct, frozen=True):
    """All the work behind one deal."""

    generations: tuple[GenerationLog, ...]  # The first holds the genes that the deal started from.
    simulated: int  # Placements.
    reused: int
    model: PlayerModel


class Population(Struct, frozen=True, omit_defaults=True):
    """The population behind one deal."""

    generation: int
    genes: tuple[str, ...]  # If there are misses, the best comes first, and gave the piece.
    misses: tuple[float, ...] = ()  # For each gene, how far it is from what the pressure asks; 0 is exact.
    log: SearchLog | None = None  # Only if asked for.


class PlayedGene(Struct, frozen=True):
    """The last few pieces played, taken as a gene. Effects are changes in blanks."""

    gene: str
    generation: int
    measured: int
    predicted: int | None = None  # The sum of what the player model expected of each piece, before it was played.

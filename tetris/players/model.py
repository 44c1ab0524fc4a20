"""What the dealer believes about whoever is playing."""

from typing import Annotated

from msgspec import Meta, Struct

from tetris.engine.weights import Weights
from tetris.players.specs import Share

Difficulty = Annotated[float, Meta(ge=-1000, le=1000)]


class PlayerModel(Struct, frozen=True):
    """The defaults describe a casual player, about whom nothing is known yet."""

    weights: Weights | None = None  # A drop's chance grows as e to its score. None stands for how most people play.
    slip: Share = 0.02  # The share of pieces that land a column off.
    stray: Share = 0.02  # The share that land anywhere.
    hold: Share = 0.3  # The share of useful holds that are taken.
    preview: Share = 0.2  # The share of choices better explained by looking at the next piece.
    pieces: int = 0  # How many moves it has learned from.
    waste: Difficulty = 6.0  # How much harder a move leaves the board than the best move would.
    # For each kind, how much harder its moves left the board than was forecast.
    corrections: Annotated[tuple[Difficulty, ...], Meta(min_length=7, max_length=7)] = (0.0,) * 7

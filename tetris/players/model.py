"""What the dealer believes about whoever is playing."""

from msgspec import Struct

from tetris.players.specs import Noise, Share


class PlayerModel(Struct, frozen=True):
    """The defaults describe a middling player, about whom nothing is known yet."""

    noise: Noise = 1.0  # As for a bot: how far choices stray from the best.
    slip: Share = 0.07  # The share of pieces that land a column off, or somewhere inexplicable.
    hold: Share = 0.3  # The share of clearly useful holds that are taken.
    preview: Share = 0.2  # The share of choices better explained by looking at the next piece.
    pieces: int = 0  # How many moves it has learned from.

"""A player's form: how fast and how cleanly they have played lately. Importing this compiles nothing."""

from typing import Annotated

from msgspec import Meta, Struct

from tetris.game.records import Locked
from tetris.players.specs import Share

MEMORY = 150  # Pieces.
CARRIED = 40  # Earlier games count as at most this many pieces of a new one.
USUAL_HOLE_PIECES = 8  # A few pieces tell a player's pace, but not how often they make holes.
LONGEST_PIECE = 3.0  # Times the player's usual. A longer one was a break, and does not make them a slow player.


class Form(Struct, frozen=True):
    """The defaults are a casual player's, for someone who has not played yet."""

    seconds: Annotated[float, Meta(ge=0, le=1e6)] = 2.0  # For a piece.
    hole_share: Share = 0.17  # Of the pieces, those that add a hole.
    pieces: Annotated[int, Meta(ge=0)] = 0  # How many these rest on.

    @property
    def pace(self) -> float:
        return 1 / max(self.seconds, 0.05)

    @property
    def seconds_a_line(self) -> float:
        """Roughly, under `bag` in the usual well. Most of a messy player's pieces are lost in top-outs."""
        return self.seconds / max(0.33 - 0.66 * self.hole_share, 0.05)

    def after(self, locked: Locked, holed: bool) -> "Form":
        seconds = min((locked.time - locked.spawned) / 1000, LONGEST_PIECE * max(self.seconds, 0.5))
        return Form(
            self.seconds + (seconds - self.seconds) / min(self.pieces + 1.2, MEMORY),
            self.hole_share + (holed - self.hole_share) / min(self.pieces + USUAL_HOLE_PIECES, MEMORY),
            self.pieces + 1,
        )

    def carried(self) -> "Form":
        """Into a new game."""
        return Form(round(self.seconds, 3), round(self.hole_share, 3), min(self.pieces, CARRIED))

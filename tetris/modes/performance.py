"""A game's performance: the level that its play was worth, from the pressure that it withstood."""

from msgspec import Struct

from tetris.engine.limits import clamp
from tetris.game.records import Locked

LOWEST, HIGHEST = 1.0, 30.0
# Fitted to the levels at which bots of every style settle in stages.
BASE, A_PRESSURE, A_HOLE_SHARE = 27.0, 8.5, -69.0
TELLING_PIECES = 60  # A shorter game earns only its share, or a few clean pieces would set a record.


class Performance(Struct):
    """It judges outcomes, not moves, so it favours no style, and neither a tower nor a mess can raise it."""

    holes: int = 0  # On the board that the next piece meets. Garbage changes it between locks.
    pieces: int = 0
    spoiling: int = 0  # Pieces that added a hole.
    pressure: float = 0.0  # Summed.

    def add(self, lock: Locked) -> None:
        self.pieces += 1
        self.spoiling += lock.holes > self.holes
        self.pressure += lock.pressure
        self.holes = lock.holes

    @property
    def level(self) -> float:
        """From 1 to 30, to one decimal."""
        worth = BASE + (A_PRESSURE * self.pressure + A_HOLE_SHARE * self.spoiling) / max(self.pieces, 1)
        return round(LOWEST + (clamp(worth, LOWEST, HIGHEST) - LOWEST) * clamp(self.pieces / TELLING_PIECES), 1)

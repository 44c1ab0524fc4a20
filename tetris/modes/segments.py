"""Cutting one board's play into segments of equal length, and measuring each."""

from tetris.game.records import Locked
from tetris.modes.classifier import Performance

SEGMENT = 15  # Pieces.
CELLS_A_PIECE = 4


class Segments:
    def __init__(self, width: int) -> None:
        self._width = width
        self.finished = 0
        self.holes = 0  # On the board that the next piece meets; garbage and wipes change it between locks.
        self.pieces = self.holed = self.lines = 0  # Of the segment under way.

    def add(self, locked: Locked) -> Performance | None:
        """How the segment went, if this lock completes it."""
        self.pieces += 1
        self.holed += locked.holes > self.holes
        self.lines += locked.lines
        if self.pieces < SEGMENT:
            return None
        performance = self.performance(self.holed, self.lines)
        self.finished += 1
        self.pieces = self.holed = self.lines = 0
        return performance

    def performance(self, holed: float, lines: float) -> Performance:
        """Of a whole segment with these counts."""
        return Performance(holed / SEGMENT, 1 - lines * self._width / (CELLS_A_PIECE * SEGMENT))

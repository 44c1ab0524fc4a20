"""Cutting one board's play into segments of equal length, and measuring each."""

from tetris.game.records import Locked
from tetris.modes.classifier import SegmentMeasures

SEGMENT = 15  # Pieces.
CELLS_A_PIECE = 4


class Segments:
    def __init__(self, width: int) -> None:
        self._width = width
        self.finished = 0
        self.holes = 0  # On the board that the next piece meets; garbage and wipes change it between locks.
        self.pieces = self._holed = self._lines = 0  # Of the segment under way.

    def add(self, locked: Locked) -> SegmentMeasures | None:
        """How the segment went, if this lock completes it."""
        self.pieces += 1
        self._holed += locked.holes > self.holes
        self._lines += locked.lines
        if self.pieces < SEGMENT:
            return None
        measures = self.forecast(SegmentMeasures(0.0, 0.0))
        self.finished += 1
        self.pieces = self._holed = self._lines = 0
        return measures

    def forecast(self, rest: SegmentMeasures) -> SegmentMeasures:
        """Of the segment under way, if its remaining pieces go like `rest`."""
        left = SEGMENT - self.pieces
        unfilled = self.pieces - self._lines * self._width / CELLS_A_PIECE  # In pieces.
        return SegmentMeasures(
            (self._holed + left * rest.hole_share) / SEGMENT, (unfilled + left * rest.shortfall) / SEGMENT
        )

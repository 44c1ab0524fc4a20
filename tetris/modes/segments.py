"""Measuring one board's latest pieces. Every `SEGMENT`-th such window is a segment, which the journal keeps."""

from collections import deque

from tetris.game.records import Locked
from tetris.modes.classifier import SegmentMeasures

SEGMENT = 15  # Pieces.
CELLS_A_PIECE = 4


class Segments:
    def __init__(self, width: int) -> None:
        self._pieces_a_line = width / CELLS_A_PIECE
        self.finished = 0
        self.holes = 0  # On the board that the next piece meets; garbage and wipes change it between locks.
        self.pieces = 0  # Of the segment under way.
        self.latest: deque[SegmentMeasures] = deque(maxlen=SEGMENT)  # Each piece's own, oldest first.

    @property
    def holed(self) -> bool:
        """Whether the last piece added a hole."""
        return bool(self.latest[-1].hole_share)

    def add(self, locked: Locked) -> None:
        self.latest.append(SegmentMeasures(float(locked.holes > self.holes), 1 - locked.lines * self._pieces_a_line))
        self.pieces = (self.pieces + 1) % SEGMENT
        self.finished += not self.pieces

    def window(self) -> SegmentMeasures:
        """Of the last `SEGMENT` pieces."""
        return SegmentMeasures(*(sum(measure) / SEGMENT for measure in zip(*self.latest, strict=True)))

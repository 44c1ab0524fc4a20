"""Which pieces were gifts and which were traps. Both the dealer's intent and the stack must bear a mark out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from tetris.engine.pieces import LETTERS, SHAPES
from tetris.game.records import Dealt, Garbage, Held, Locked, Wiped
from tetris.modes.picture import EMPTY, Picture
from tetris.modes.records import Record, Round

Mark = Literal["", "gift", "trap"]
INTENT = 0.3  # The pressure, either way, from which a piece was chosen to help or to hurt.
MOST_ALIKE = 3  # Kinds of piece that may do as well as a gift, or as badly as a trap, itself included.
NO_FIT = -1

# Each way up of each piece: the lowest cell in each of its columns, and the number of its cells in each of its rows.
_PROFILES = {
    letter: {
        (
            tuple(min(y for x, y in cells if x == column) for column in sorted({x for x, _ in cells})),
            tuple(sum(y == row for _, y in cells) for row in sorted({y for _, y in cells})),
        )
        for cells in turns
    }
    for letter, turns in zip(LETTERS, SHAPES, strict=True)
}


def _best_fit(piece: str, heights: list[int], gaps: list[int]) -> int:
    """The most rows that a straight drop clears without covering an empty cell, or NO_FIT if all cover one."""
    best = NO_FIT
    for underside, widths in _PROFILES[piece]:
        for column in range(len(heights) - len(underside) + 1):
            row = heights[column] - underside[0]
            for offset, rise in enumerate(underside):
                if heights[column + offset] != row + rise:
                    break
            else:
                best = max(best, sum(gaps[row + up] == wide for up, wide in enumerate(widths)))
    return best


@dataclass
class Offer:
    """A piece as it came into play from the queue."""

    piece: str
    pressure: float  # Under which it was dealt.
    rows: tuple[str, ...]  # The stack that it met.
    width: int
    answer: Locked | None = None  # The next lock, which after a hold is of another piece.

    @property
    def _columns(self) -> list[str]:
        """Each from the floor to its top block."""
        return ["".join(column).rstrip(EMPTY) for column in zip(*self.rows, strict=True)] or [""] * self.width

    @property
    def holes(self) -> int:
        return sum(column.count(EMPTY) for column in self._columns)

    @cached_property
    def mark(self) -> Mark:
        if abs(self.pressure) < INTENT:
            return ""
        heights = list(map(len, self._columns))
        gaps = [row.count(EMPTY) for row in self.rows] + [self.width] * 4
        own, helping = _best_fit(self.piece, heights, gaps), self.pressure < 0
        if own < 1 if helping else own != NO_FIT:
            return ""
        fits = [_best_fit(piece, heights, gaps) for piece in LETTERS]
        if fits.count(own) > MOST_ALIKE or (helping and own < max(fits)):
            return ""
        return "gift" if helping else "trap"


class Offers:
    def __init__(self) -> None:
        self.all: list[Offer] = []
        self.current: Offer | None = None  # None for a piece that came out of hold: it was dealt for another stack.
        self._queued: list[float] = []  # The pressures of the pieces that have not come into play.
        self._due = True

    def apply(self, record: Record, picture: Picture, pressure: float) -> None:
        """After the picture has taken the record."""
        if isinstance(record, Dealt):
            self._queued.append(pressure)
        elif isinstance(record, Locked):
            for offer in self.all[-2:]:
                offer.answer = offer.answer or record
        elif isinstance(record, Round):
            self._queued.clear()
        if isinstance(record, Garbage) and self.current and not self.current.answer:
            self.current = self.all[-1] = replace(self.current, rows=tuple(picture.rows))
        if isinstance(record, Locked | Held | Round | Wiped):
            self.current, self._due = None, len(picture.shown) == len(self._queued)
        if self._due and self._queued:
            self.current = Offer(picture.shown[0], self._queued.pop(0), tuple(picture.rows), picture.rules.width)
            self.all.append(self.current)
            self._due = False

"""A board between two moves, which is what a review looks at and a practice game starts from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from tetris.engine.rules import Rules
from tetris.game.records import Dealt, Locked
from tetris.modes.picture import Picture
from tetris.modes.records import Record


class Position(NamedTuple):
    rows: tuple[str, ...]  # From the floor up, as in a `Picture`.
    shown: str  # The piece to play, then the preview.
    held: str | None = None

    @classmethod
    def of(cls, picture: Picture) -> Self:
        return cls(tuple(picture.rows), picture.shown, picture.held)


class Turn(NamedTuple):
    """A piece that was placed, and the position that it was placed in: after any use of hold."""

    position: Position
    lock: Locked
    dealt: int  # Pieces so far, with those that are shown.


def turns_in(rules: Rules, records: Iterable[Record]) -> Iterator[Turn]:
    """The first board's."""
    picture, dealt = Picture(rules), 0
    for record in records:
        if isinstance(record, Locked) and record.board == 0:
            yield Turn(Position.of(picture), record, dealt)
        dealt += isinstance(record, Dealt) and record.board == 0
        picture.apply(record)

"""What a player's saved games show of their play. Importing this compiles nothing."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tetris.errors import FileError
from tetris.game.records import Garbage, Locked, Wiped
from tetris.modes.form import MEMORY, Form
from tetris.modes.records import Record, Round
from tetris.modes.setup import Setup
from tetris.storage.journal import read_header, stream_records
from tetris.storage.names import name_key

MOST_RECORDS = 100_000  # Of one game. Only a bot plays for longer, and its first moves tell enough.


class PlayedBoard(NamedTuple):
    """One player's part of a game."""

    setup: Setup
    board: int
    records: list[Record]

    @property
    def pieces(self) -> int:
        return sum(isinstance(record, Locked) for record in self.records)


def latest_play(
    journals: Iterable[Path], name: str, pieces: int, on_damage: Callable[[FileError], object] = lambda error: None
) -> list[PlayedBoard]:
    """The last of these games, oldest first, that together have this many of the player's pieces."""
    found: list[PlayedBoard] = []
    for path in reversed(list(journals)):
        try:
            setup = read_header(path).setup
            if (board := board_of(setup, name)) is not None:
                records = (record for _, record in zip(range(MOST_RECORDS), stream_records(path), strict=False))
                found.append(PlayedBoard(setup, board, [r for r in records if getattr(r, "board", board) == board]))
                pieces -= found[-1].pieces
        except FileError as error:
            on_damage(error)
        if pieces <= 0:
            break
    return found[::-1]


def board_of(setup: Setup, name: str) -> int | None:
    """A person's seat comes before that of a bot with the same name."""
    seats = [(seat.bot, n) for n, seat in enumerate(setup.seats) if name_key(seat.player) == name_key(name)]
    return min(seats)[1] if seats else None


def form_in(games: Iterable[PlayedBoard]) -> Form:
    form = Form()
    for game in games:
        for locked, holed in _judged_locks(game.records) if game.setup.timed else ():
            form = form.after(locked, holed)
    return form


def recent_form(journals: Iterable[Path], name: str) -> Form:
    return form_in(latest_play(journals, name, 2 * MEMORY)).carried()


def _judged_locks(records: Iterable[Record]) -> Iterator[tuple[Locked, bool]]:
    """With whether each added a hole. Garbage brings holes of its own, so the lock after it is left out."""
    holes: int | None = 0
    for record in records:
        if isinstance(record, Locked):
            if holes is not None:
                yield record, record.holes > holes
            holes = record.holes
        elif isinstance(record, Garbage | Wiped | Round):
            holes = None if isinstance(record, Garbage) else 0

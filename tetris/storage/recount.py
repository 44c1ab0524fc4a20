"""A saved game's figures, counted from its journal."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from tetris.errors import FileError
from tetris.game.counts import Counts
from tetris.game.records import Locked
from tetris.storage.catalogue import Catalogue, SavedGame
from tetris.storage.journal import stream_records
from tetris.storage.profile import own_board

LOCKS_AT_ONCE = 200


def recounting(journal: Path, counts: Counts, board: int = 0) -> Iterator[Locked]:
    """Add each of a board's locks to `counts`, and yield it, so that a long game can be read a little at a time."""
    for record in stream_records(journal):
        if type(record) is Locked and record.board == board:
            counts.add(record)
            yield record


class Recounts:
    """Counts the games that are asked for, a little at each `advance`, so that no screen waits for them."""

    def __init__(self, catalogue: Catalogue, player: str) -> None:
        self._catalogue, self._player = catalogue, player
        self._done: dict[str, Counts] = {}
        self._waiting: dict[str, Iterator[object]] = {}

    def of(self, game: SavedGame) -> Counts | None:
        """None until it has been counted, and for a damaged journal."""
        if game.game not in self._waiting:
            self._waiting[game.game] = self._counting(game)
        return self._done.get(game.game)

    def advance(self) -> None:
        """The latest request comes first."""
        steps = chain.from_iterable(reversed(self._waiting.values()))
        deque(islice(steps, LOCKS_AT_ONCE), maxlen=0)

    def _counting(self, game: SavedGame) -> Iterator[object]:
        counts = Counts(game.setup.rules.width)
        with suppress(FileError):
            yield from recounting(self._catalogue.path(game), counts, own_board(self._player, game.setup) or 0)
            self._done[game.game] = counts

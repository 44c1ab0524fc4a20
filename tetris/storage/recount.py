"""A saved game's figures, counted from its journal."""

from collections.abc import Iterator
from pathlib import Path

from tetris.game.counts import Counts
from tetris.game.records import Locked
from tetris.storage.journal import stream_records


def recounting(journal: Path, counts: Counts, board: int = 0) -> Iterator[Locked]:
    """Add each of a board's locks to `counts`, and yield it, so that a long game can be read a little at a time."""
    for record in stream_records(journal):
        if type(record) is Locked and record.board == board:
            counts.add(record)
            yield record

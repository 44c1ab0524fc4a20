"""Rows gathered into data frames of a bounded size."""

import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import polars as pl

from analysis.export.columns import GAME, OWN_COLUMNS, SEAT, schema_of
from analysis.export.rows import ROW_MAKERS, Row, seat_row
from analysis.export.selection import Shelf
from analysis.tables import schema, table_kind
from tetris.errors import FileError
from tetris.storage.journal import JournalSummary

FRAME_ROWS = {"piece": 10_000, "gene": 10_000, "game": 250}
EXPORT_FILE = table_kind("a table from `tetris export`", "game", "board", "player")


def export_frames(shelf: Shelf, per: str) -> Iterator[pl.DataFrame]:
    """The table, in order. One without rows is an error."""
    frames = (frame for frame in _frames(shelf, per) if len(frame))
    if (first := next(frames, None)) is None:
        raise FileError(f"these games have no {per}s to export: choose others, or use --per game")
    yield first
    yield from frames


def _frames(shelf: Shelf, per: str) -> Iterator[pl.DataFrame]:
    """A damaged game gives no rows at all, however far in the damage lies."""
    batch, size = _Batch(per), FRAME_ROWS[per]
    with tempfile.TemporaryDirectory() as folder:
        for summary, boards in shelf:
            rows = ROW_MAKERS[per](summary)
            if len(boards) < len(summary.header.setup.seats):
                rows = (row for row in rows if row[0] in boards)
            parts: list[Path] = []
            try:
                # A long game waits on disk until its last line has been read.
                while len(taken := list(islice(rows, size))) == size:
                    part = _Batch(per)
                    part.add(summary, taken)
                    parts.append(Path(folder, str(len(parts))))
                    parts[-1].write_bytes(part.take().write_ipc(None, compression="lz4").getbuffer())
            except FileError as error:
                shelf.leave_out(error)
                continue
            if parts or len(batch) >= size:
                yield batch.take()
            yield from (pl.read_ipc(part.read_bytes()) for part in parts)
            batch.add(summary, taken)
    yield batch.take()


class _Batch:
    """Rows from any number of games. What is the same throughout a game is kept once, and spread by polars."""

    def __init__(self, per: str) -> None:
        self._per = per
        self._rows: list[Row] = []
        self._seats: list[Row] = []
        self._first_seats: list[int] = []  # For each row, where its game's seats begin.

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, summary: JournalSummary, rows: list[Row]) -> None:
        if rows:
            self._rows += rows
            self._first_seats += [len(self._seats)] * len(rows)
            self._seats += [seat_row(summary, board) for board in range(len(summary.header.setup.seats))]

    def take(self) -> pl.DataFrame:
        columns = schema_of(self._per)
        if not self._rows:
            return pl.DataFrame(schema=columns)
        boards, *values = zip(*self._rows, strict=True)
        # Not strict: an edited journal may hold a number too large for its column, which then stays empty.
        own = pl.DataFrame(values, schema(OWN_COLUMNS[self._per]), orient="col", strict=False)
        seats = pl.DataFrame(self._seats, schema((GAME, *SEAT)), orient="row", strict=False)
        frame = own.hstack(seats[pl.Series(self._first_seats) + pl.Series(boards)]).select(columns.names())
        self._rows, self._seats, self._first_seats = [], [], []
        return frame

"""A run's rows on disk, each in a place of its own, so that the order in which games finish leaves no trace."""

import contextlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from analysis.bench.plan import BenchPlan
from analysis.bench.play import Rows, row_type
from tetris.errors import FileError
from tetris.storage.folders import unwritable

ROWS_AT_ONCE = 10_000
_STAMP_BYTES = len("20000101-000000-000")


class Ledger:
    """Opening it again finds the games that were finished. A place that was never written reads as not played."""

    def __init__(self, path: Path, plan: BenchPlan, fresh: bool = False) -> None:
        self.path, self._games, self._cells, self._row = path, plan.games, len(plan.cells), row_type(plan)
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            if fresh or not path.exists() or path.stat().st_size < _STAMP_BYTES:
                path.write_text(f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:_STAMP_BYTES])
            self._file = path.open("r+b")
        except Timeout:
            raise FileError("this very benchmark is running already: wait for it, or stop it first") from None
        except OSError as error:
            raise unwritable(path.parent, error) from None
        self.stamp = self._file.read(_STAMP_BYTES).decode()  # When the run first began.
        self.total = self._cells * self._games
        self.played = self.total - sum(len(gap) for i in range(self._cells) for gap in self.gaps(i))

    def write(self, cell: int, first: int, rows: Rows) -> None:
        try:
            self._seek(cell, first)
            self._file.write(rows.tobytes())
            self._file.flush()
        except OSError as error:
            raise unwritable(self.path.parent, error) from None
        self.played += len(rows)

    def read(self, cell: int, games: range) -> Rows:
        rows = np.zeros(len(games), self._row)
        self._seek(cell, games.start)
        self._file.readinto(rows.view(np.uint8).data)
        return rows

    def gaps(self, cell: int) -> Iterator[range]:
        """The games still to play, in order."""
        for games in slices(self._games, ROWS_AT_ONCE):
            missing = ~self.read(cell, games)["played"]
            edges = games.start + np.flatnonzero(np.diff(missing, prepend=False, append=False))
            yield from map(range, edges[::2], edges[1::2])

    def sample(self, cell: int, count: int) -> set[int]:
        """Some finished games: the longest, which has seen the most, and others from the first to the last."""
        chunks = (self.read(cell, games) for games in slices(self._games, ROWS_AT_ONCE))
        pieces = np.concatenate([rows["pieces"] * rows["played"] for rows in chunks])
        finished = np.flatnonzero(pieces)
        spread = finished[np.linspace(0, len(finished) - 1, min(count - 1, len(finished))).astype(int)]
        return {int(pieces.argmax()), *spread.tolist()} if len(finished) else set()

    def discard(self) -> None:
        """The results are safe elsewhere, so closing removes the file."""
        self.played = 0

    def close(self) -> None:
        with contextlib.suppress(OSError):  # A write that failed has been reported.
            self._file.close()
        if not self.played:
            self.path.unlink(missing_ok=True)
        self._lock.release()
        with contextlib.suppress(OSError):
            self.path.with_suffix(".lock").unlink(missing_ok=True)

    def _seek(self, cell: int, game: int) -> None:
        self._file.seek(_STAMP_BYTES + (cell * self._games + game) * self._row.itemsize)


def slices(count: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, count)) for first in range(0, count, size))

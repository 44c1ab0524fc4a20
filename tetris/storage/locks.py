"""Keeping two copies of the game from one journal."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tetris.errors import FileError
from tetris.storage.folders import unwritable


class JournalLock:
    """Making one takes the lock."""

    def __init__(self, journal: Path) -> None:
        self._path = journal.with_suffix(".lock")
        self._lock = FileLock(self._path, timeout=0, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise FileError(f"game {journal.stem} is open in another window: close it there first") from None
        except OSError as error:
            raise unwritable(journal.parent, error) from None

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)

"""Writing a journal as its game is played."""

import contextlib
import os
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Self

import msgspec

from tetris import __version__
from tetris.errors import FileError, IllegalMoveError
from tetris.modes.levels import Rating
from tetris.modes.records import End, Record, Reply
from tetris.modes.registry import open_session
from tetris.modes.session import Plugins, Session
from tetris.modes.setup import Setup
from tetris.storage.catalogue import Catalogue
from tetris.storage.folders import unwritable
from tetris.storage.journal import FORMAT, MAX_LINE_BYTES, SUFFIX, Header, read_journal, read_summary
from tetris.storage.listing import next_number
from tetris.storage.locks import JournalLock
from tetris.storage.plugins import plugins_for_resume
from tetris.storage.profile import Category, Profile

_encode_lines = msgspec.json.Encoder().encode_lines


class Recorder:
    """Appends to one journal, which no other copy of the game may write meanwhile.

    When the disk is full, records wait in memory and `trouble` says so; each later write tries again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None
        self._waiting = bytearray()
        self._lock = JournalLock(path)
        try:
            self._file = path.open("a+b", buffering=0)
        except OSError as error:
            self._lock.release()
            raise unwritable(path.parent, error) from None

    @classmethod
    def create(cls, folder: Path, setup: Setup, name: str | None = None, number: int = 0) -> Self:
        """Start a journal, numbered after all the others in its folder unless the caller has counted them."""
        started = datetime.now().astimezone()
        name = name or f"{started.astimezone(UTC):%Y%m%d-%H%M%S-%f}"[:-3] + secrets.token_hex(2)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            number = number or next_number(folder)
            (path := folder / (name + SUFFIX)).touch(exist_ok=False)
        except OSError as error:
            raise unwritable(folder, error) from None
        recorder = cls(path)
        recorder._append(_encode_lines([Header(FORMAT, __version__, started, setup, number)]))
        return recorder

    def write(self, records: Iterable[Record]) -> None:
        self._append(_encode_lines(records))

    def close(self) -> None:
        """Raises if some records never reached the disk."""
        if self._file.closed:
            return
        self._append(b"")
        empty = self._file.seek(0, os.SEEK_END) == 0
        self._file.close()
        self._lock.release()
        with contextlib.suppress(OSError):
            if empty:
                self.path.unlink()
        if self.trouble:
            raise FileError(f"{self.path} lacks its last moves ({self.trouble}): free some space")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _append(self, lines: bytes) -> None:
        self._waiting += lines
        try:
            while self._waiting:
                del self._waiting[: self._file.write(self._waiting)]
            self.trouble = None
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def mend_last_line(self) -> None:
        """End a last line that is whole but for its newline; cut off one that a crash tore."""
        start = self._file.seek(max(0, self._file.seek(0, os.SEEK_END) - MAX_LINE_BYTES))
        whole, newline, last = self._file.readall().rpartition(b"\n")
        try:
            msgspec.json.decode(last)
            self._append(b"\n")
        except (msgspec.DecodeError, UnicodeDecodeError):
            self._file.truncate(start + len(whole + newline))


def begin(folder: Path, setup: Setup, plugins: Plugins = Plugins()) -> tuple[Session, Recorder, list[Record]]:  # noqa: B008
    """A new game, its journal, and its opening records."""
    session = open_session(setup, plugins, rating_now=partial(_rating_now, folder, setup))
    recorder = Recorder.create(folder, setup)
    recorder.write(opening := session.take_records())
    return session, recorder, opening


def resume(path: Path, dealer: str | None = None, *bots: str | None) -> tuple[Session, Recorder, list[Record]]:
    """An unfinished game where it left off, its journal open again, and all of its records so far.

    `dealer` and `bots` are plug-ins that the user named again: those that the journal names are never loaded.
    """
    read_summary(path)  # Opening for writing would create a missing file.
    with contextlib.ExitStack() as on_failure:
        recorder = on_failure.enter_context(Recorder(path))
        _, header, records = read_journal(path)
        records = [record for record in records if not isinstance(record, Reply)]
        if not header.setup.timed or any(isinstance(record, End) for record in records):
            raise FileError(f"game {path.stem} is over: watch it with `tetris replay {path.stem}`")
        try:
            plugins = plugins_for_resume(header.setup, dealer, *bots)
            session = open_session(header.setup, plugins, records, partial(_rating_now, path.parent, header.setup))
        except IllegalMoveError as error:
            raise FileError(f"game {path.stem} cannot be resumed ({error}): start a new game") from None
        recorder.mend_last_line()
        recorder.write(unwritten := session.take_records())
        on_failure.pop_all()
    return session, recorder, records + unwritten


def _rating_now(folder: Path, setup: Setup) -> Rating:
    """Other games, in this window or another, may have moved a person's level since this one began."""
    if setup.seats[0].bot or setup.trial:
        return setup.rating
    catalogue = Catalogue(folder)
    catalogue.scan()
    latest = Profile(setup.seats[0].player, catalogue.entries.values()).rating_in(Category.of(setup))
    return latest if latest.games >= setup.rating.games else setup.rating

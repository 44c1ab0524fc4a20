"""One entry for each saved game, with a disposable index so that unchanged journals need not be opened."""

import contextlib
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from tetris import __version__
from tetris.errors import FileError
from tetris.modes.levels import Rating
from tetris.modes.records import End
from tetris.modes.setup import Setup
from tetris.storage.files import is_table, replacing
from tetris.storage.journal import SUFFIX, read_summary
from tetris.storage.listing import Stamp, journal_stamps, stamp_of

INDEX_FILE = ".index"


class SavedGame(Struct, frozen=True, gc=False, array_like=True):
    """The totals are the first board's."""

    game: str
    stamp: Stamp
    number: int
    started: datetime
    setup: Setup
    end: End | None
    pieces: int = 0
    lines: int = 0
    score: int = 0
    time: int = 0
    answered_rating: Rating | None = None  # After "too easy" or "too hard".

    def order(self) -> tuple[int, float]:
        return self.number, self.started.timestamp()


class _Index(Struct):
    version: str
    entries: dict[str, SavedGame]


class Catalogue:
    """A study's games are left out, so that no screen can show a participant their dealers."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: dict[str, SavedGame] = {}  # By game, oldest first.
        self.damaged: list[FileError] = []

    def path(self, entry: SavedGame) -> Path:
        return self.folder / (entry.game + SUFFIX)

    def scan(self) -> None:
        known, found, damaged = self._read_index(), {}, []
        for name, stamp in sorted(journal_stamps(self.folder).items()):
            entry = known.get(game := name.removesuffix(SUFFIX))
            try:
                found[game] = entry if entry and entry.stamp == stamp else _entry(self.folder / name, stamp)
            except FileError as error:
                if not is_table(self.folder / name):
                    damaged.append(error)
        self._list(found)
        self.damaged = damaged
        if found != known:
            with contextlib.suppress(FileError), replacing(self.folder / INDEX_FILE) as draft:
                draft.write_bytes(msgspec.json.encode(_Index(__version__, found)))

    def refresh(self, path: Path) -> None:
        """Take note of a journal that was just written or removed."""
        if path.parent == self.folder:
            try:
                self._list(self.entries | {path.stem: _entry(path, stamp_of(path))})
            except FileError:
                self.entries.pop(path.stem, None)

    def _list(self, found: dict[str, SavedGame]) -> None:
        ordered = sorted(found.values(), key=SavedGame.order)
        self.entries = {entry.game: entry for entry in ordered if not entry.setup.trial}

    def _read_index(self) -> dict[str, SavedGame]:
        try:
            index = msgspec.json.decode((self.folder / INDEX_FILE).read_bytes(), type=_Index)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            return {}
        return index.entries if index.version == __version__ else {}


def _entry(path: Path, stamp: Stamp) -> SavedGame:
    summary = read_summary(path)
    header, tally = summary.header, summary.tally
    totals = tally.pieces, tally.lines, tally.score, tally.time, summary.answered_rating
    return SavedGame(path.stem, stamp, header.number, header.started, header.setup, summary.end, *totals)

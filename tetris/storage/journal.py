"""The journal format, and reading it. Reading runs no dealer or bot, and imports no code that a journal names."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec import Raw, Struct

from tetris.errors import FileError
from tetris.game.conventions import BUFFER_ROWS
from tetris.game.records import BoardRecord, Garbage, Locked
from tetris.modes.levels import Rating
from tetris.modes.mode import Tally
from tetris.modes.records import Answer, End, Record, Reply
from tetris.modes.setup import MODES, Setup
from tetris.storage.files import unreadable

FORMAT = 1
SUFFIX = ".jsonl"
MAX_LINE_BYTES = 1_000_000
MAX_JOURNAL_BYTES = 2_000_000_000
_TAIL_BYTES = 4096
_ROWS_ABOVE_WELL = 4


class Header(Struct, tag_field="type", tag="header"):
    format: int
    version: str
    started: datetime
    setup: Setup
    number: int = 0  # Its place among its folder's games, from 1. Journals of version 0.1.0 have none.


class _AnySetup(Struct):
    mode: str


class _AnyHeader(Struct):
    """What every format, a later one too, begins with."""

    format: int
    version: str = "a later version"
    setup: Raw = Raw()


class Journal(NamedTuple):
    path: Path
    header: Header
    records: list[Record]


class JournalSummary(NamedTuple):
    """What the two ends of a journal say. It costs the same however long the game was."""

    path: Path
    header: Header
    end: End | None  # None while the game can be resumed.
    answers: dict[int, str]  # By board.
    last_lock: Locked | None  # Looked for only where there is no end.
    answered_rating: Rating | None = None  # That of the latest answer.

    @property
    def game(self) -> str:
        return self.path.stem

    @property
    def tally(self) -> Tally:
        """The first board's."""
        setup, lock = self.header.setup, self.last_lock
        if self.end:
            return self.end.tally(setup)
        return Tally(setup, lock.n, lock.cleared, lock.score, lock.time) if lock else Tally(setup)


_decode_header = msgspec.json.Decoder(Header).decode
_decode_record = msgspec.json.Decoder(Record).decode
_ON_A_BOARD = (BoardRecord, Answer, Reply)  # Built once: making a union for each record slows a long export.
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def read_journal(path: Path) -> Journal:
    with _opened(path) as file:
        header = _header(path, file)
        return Journal(path, header, list(_records(path, file, header.setup)))


def stream_records(path: Path) -> Iterator[Record]:
    """The records after the header, one at a time, for games too long to hold."""
    with _opened(path) as file:
        yield from _records(path, file, _header(path, file).setup)


def read_replies(path: Path) -> dict[str, int | str | None]:
    """A study's, by question."""
    return {record.question: record.value for record in stream_records(path) if isinstance(record, Reply)}


def read_header(path: Path) -> Header:
    with _opened(path) as file:
        return _header(path, file)


def read_summary(path: Path) -> JournalSummary:
    with _opened(path) as file:
        header = _header(path, file)
        body, size = file.tell(), file.seek(0, os.SEEK_END)
        for reach in (_TAIL_BYTES, 16 * _TAIL_BYTES, MAX_LINE_BYTES):
            start = file.seek(max(body, size - reach))
            lines = file.read().split(b"\n")[start > body :]
            summary = _summarise(path, header, lines)
            if summary.end or summary.last_lock or start == body:
                break
        return summary


def _summarise(path: Path, header: Header, lines: list[bytes]) -> JournalSummary:
    answers: dict[int, str] = {}
    rating = None
    for from_end, line in enumerate(reversed(lines)):
        try:
            record: Record = _decode_record(line)
        except _DAMAGE:
            if from_end and line.strip():
                read_journal(path)  # Only a full reading can name the line.
            continue
        if not _is_possible(record, *_extent(header.setup)):
            read_journal(path)
        if isinstance(record, Answer):
            rating = rating or record.rating
            answers.setdefault(record.board, record.opinion)
        elif isinstance(record, End):
            return JournalSummary(path, header, record, answers, None, rating)
        elif isinstance(record, Locked) and record.board == 0:
            return JournalSummary(path, header, None, answers, record)
    return JournalSummary(path, header, None, answers, None)


def _opened(path: Path) -> BinaryIO:
    try:
        if path.stat().st_size > MAX_JOURNAL_BYTES:
            raise FileError(f"{path} is over the limit of {MAX_JOURNAL_BYTES:,} bytes: check that it is a journal")
        return path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None


def _header(path: Path, file: BinaryIO) -> Header:
    line = file.readline(MAX_LINE_BYTES).removeprefix(b"\xef\xbb\xbf")
    while line.isspace() and file.tell() < MAX_LINE_BYTES:
        line = file.readline(MAX_LINE_BYTES)
    with suppress(*_DAMAGE):
        if (header := _decode_header(line)).format <= FORMAT:
            return header
    try:  # Again, to find out what is wrong.
        found = msgspec.json.decode(line, type=_AnyHeader)
        if found.format > FORMAT:
            raise FileError(
                f"{path} is in journal format {found.format}, written by {found.version!r}, "
                f"and this version reads up to {FORMAT}: upgrade Adaptive Tetris"
            )
        if found.setup and (mode := msgspec.json.decode(found.setup, type=_AnySetup).mode) not in MODES:
            raise FileError(
                f"{path} is a game of {mode[:40]!r}, a mode that this version lacks: "
                f"open it with the version that wrote it, {found.version[:40]!r}"
            )
        return _decode_header(line)
    except _DAMAGE as error:
        raise _damaged(path, 1, f"not a journal's header: {error}") from None


def _records(path: Path, file: BinaryIO, setup: Setup) -> Iterator[Record]:
    body, (boards, width, rows) = file.tell(), _extent(setup)
    file.seek(0)
    number = file.read(body).count(b"\n")
    while line := file.readline(MAX_LINE_BYTES):
        number += 1
        try:
            record: Record = _decode_record(line)
        except _DAMAGE as error:
            if len(line) == MAX_LINE_BYTES:
                raise _damaged(path, number, f"longer than {MAX_LINE_BYTES:,} bytes") from None
            if line.isspace() or not line.endswith(b"\n"):
                continue  # A torn last line is a write that a crash cut short.
            raise _damaged(path, number, str(error)) from None
        if not _is_possible(record, boards, width, rows):
            raise _damaged(path, number, "a board or a cell that this game does not have")
        yield record


def _extent(setup: Setup) -> tuple[int, int, int]:
    above = _ROWS_ABOVE_WELL + BUFFER_ROWS * setup.conventions.modern_top_out
    return len(setup.seats), setup.rules.width, setup.rules.height + above


def _is_possible(record: Record, boards: int, width: int, rows: int) -> bool:
    """It runs for every line of a long export, so the commonest records leave first."""
    if type(record) is Locked:
        for column, row in record.cells:
            if not (0 <= column < width and 0 <= row < rows):
                return False
        return 0 <= record.board < boards
    if type(record) is Garbage:
        return 0 <= record.board < boards and 0 < record.rows <= rows and 0 <= record.hole < width
    if isinstance(record, _ON_A_BOARD):
        return 0 <= record.board < boards
    return 0 <= (record.winner or 0) < boards and (not isinstance(record, End) or len(record.results) == boards)


def _damaged(path: Path, line: int, cause: str) -> FileError:
    return FileError(f"{path}, line {line}, is damaged ({cause}): mend that line, or move the file away")

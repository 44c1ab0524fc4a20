"""Tables on disk as CSV, JSON Lines or Parquet, written a frame at a time so that size costs no memory."""

import io
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import polars as pl

from tetris.parameters import plain_name
from tetris.storage.files import first_bytes
from tetris.storage.outputs import FileKind, writing

ColumnKind = type[pl.DataType] | pl.DataType
TEXT, WHOLE, REAL, FLAG = pl.String, pl.Int64, pl.Float64, pl.Boolean

SUFFIXES = (".csv", ".jsonl", ".parquet")
_TIME = "%Y-%m-%dT%H:%M:%S%.3fZ"
_ROW_GROUP = 50_000
FORMULA = r"^('*[\s=+\-@])"  # Marks already there count, so that removing one always gives the text back.


class TableColumn(NamedTuple):
    name: str
    kind: ColumnKind
    unit: str
    meaning: str
    get: Callable[[Any], object]  # Its value, from what a row is made of.


def schema(columns: Iterable[TableColumn]) -> pl.Schema:
    return pl.Schema({column.name: column.kind for column in columns})


def table_kind(name: str, *columns: str) -> FileKind:
    """The tables that have these columns, as written or as a spreadsheet saved them again."""

    def recognises(path: Path) -> bool:
        start = first_bytes(path)
        try:
            names = ",".join(pl.read_parquet_schema(path)).encode() if start.startswith(b"PAR1") else start
        except pl.exceptions.PolarsError:
            return False
        return any(names_all(line, columns) for line in names.decode(errors="replace").splitlines())

    return FileKind(name, SUFFIXES, recognises)


def names_all(line: str, columns: Iterable[str]) -> bool:
    return set(columns) <= set(map(plain_name, re.findall(r"\w[\w ]*", line)))


def write_table(frames: Iterable[pl.DataFrame], path: Path, kind: FileKind) -> None:
    """The suffix chooses the format. There must be at least one frame."""
    writers = {".csv": write_csv, ".jsonl": _write_json_lines, ".parquet": _write_parquet}
    with writing(path, kind) as draft, draft.open("wb") as file:
        writers[path.suffix.lower()](frames, file)


def write_csv(frames: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    for number, frame in enumerate(frames):
        text = io.BytesIO()  # Python does the writing, so that a closed pipe or a full disk is an OSError.
        risky = [c.name for c in frame.select(pl.col(pl.String)) if c.str.contains(FORMULA).any()]
        guarded = frame.with_columns(pl.col(risky).str.replace(FORMULA, "'$1"))
        guarded.write_csv(text, include_header=not number, datetime_format=_TIME)
        file.write(text.getbuffer())


def _write_json_lines(frames: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    for frame in frames:
        text = io.BytesIO()
        frame.with_columns(pl.col(pl.Datetime).dt.to_string(_TIME)).write_ndjson(text)
        file.write(text.getbuffer())


@contextmanager
def _disk_errors() -> Iterator[None]:
    """polars reports a full disk as an error of its own."""
    try:
        yield
    except pl.exceptions.ComputeError as error:
        raise OSError(str(error).rpartition(": ")[2]) from error


def _write_parquet(frames: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    # polars cannot append to a Parquet file, but it can join parts without holding them.
    with tempfile.TemporaryDirectory() as folder, _disk_errors():
        parts = []
        for number, frame in enumerate(frames):
            parts.append(Path(folder, str(number)))
            frame.write_parquet(parts[-1], compression="lz4")
        pl.scan_parquet(parts, glob=False).sink_parquet(file, row_group_size=_ROW_GROUP)

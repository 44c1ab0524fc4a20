"""Tables on disk as CSV, JSON Lines or Parquet, written a frame at a time so that size costs no memory."""

import io
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

import polars as pl

from tetris.errors import FileError, OptionError
from tetris.storage.files import replacing

SUFFIXES = (".csv", ".jsonl", ".parquet")
_TIME = "%Y-%m-%dT%H:%M:%S%.3fZ"
_ROW_GROUP = 50_000
_FORMULA = r"^('*[\s=+\-@])"  # Marks already there count, so that removing one always gives the text back.


class Column(NamedTuple):
    name: str
    kind: type[pl.DataType] | pl.DataType
    unit: str
    meaning: str


def schema(columns: Iterable[Column]) -> pl.Schema:
    return pl.Schema({column.name: column.kind for column in columns})


def is_journal(path: Path) -> bool:
    """Journals and tables share the suffix .jsonl, but no table has a column called "type" or "setup"."""
    with path.open("rb") as file:
        start = file.read(4096)
    return path.suffix.lower() == ".jsonl" and bool(re.search(rb'[{,]\s*"(type|setup)"\s*:', start))


def check_output(path: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    """Fail now, and not after the work, if the file could not be written."""
    if path.suffix.lower() not in suffixes:
        raise OptionError(f"cannot tell what to write to {path}: end its name with {' or '.join(suffixes)}")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
        if path.is_file() and is_journal(path):
            raise FileError(f"{path} is a saved game, which would be lost: choose another name")
    except OSError as error:
        raise FileError(f"cannot write {path} ({error.strerror}): choose another path") from None


def write_table(frames: Iterable[pl.DataFrame], columns: pl.Schema, path: Path) -> None:
    """The suffix chooses the format. A file that is there gives way only to a complete one."""
    check_output(path)
    write = {".csv": write_csv, ".jsonl": _write_json_lines, ".parquet": _write_parquet}[path.suffix.lower()]
    with replacing(path) as draft, draft.open("wb") as file:
        write(frames, columns, file)


def write_csv(frames: Iterable[pl.DataFrame], columns: pl.Schema, file: IO[bytes]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    file.write(pl.DataFrame(schema=columns).write_csv().encode())
    for frame in frames:
        text = io.BytesIO()  # Python does the writing, so that a closed pipe or a full disk is an OSError.
        risky = [c.name for c in frame.select(pl.col(pl.String)) if c.str.contains(_FORMULA).any()]
        guarded = frame.with_columns(pl.col(risky).str.replace(_FORMULA, "'$1"))
        guarded.write_csv(text, include_header=False, datetime_format=_TIME)
        file.write(text.getbuffer())


def _write_json_lines(frames: Iterable[pl.DataFrame], columns: pl.Schema, file: IO[bytes]) -> None:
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


def _write_parquet(frames: Iterable[pl.DataFrame], columns: pl.Schema, file: IO[bytes]) -> None:
    # polars cannot append to a Parquet file, but it can join parts without holding them.
    with tempfile.TemporaryDirectory() as folder, _disk_errors():
        parts = [Path(folder, "0")]
        pl.DataFrame(schema=columns).write_parquet(parts[0])
        for number, frame in enumerate(frames, 1):
            parts.append(Path(folder, str(number)))
            frame.write_parquet(parts[-1], compression="lz4")
        pl.scan_parquet(parts, glob=False).sink_parquet(file, row_group_size=_ROW_GROUP)


def read_table(path: Path, columns: pl.Schema) -> pl.DataFrame:
    """These columns of a table that `write_table` wrote."""
    try:
        with path.open("rb") as file:
            if path.suffix.lower() == ".csv":
                frame = pl.read_csv(file, schema_overrides=columns, columns=columns.names())
                frame = frame.with_columns(pl.col(pl.String).str.replace("^'" + _FORMULA[1:], "$1"))
            elif path.suffix.lower() == ".jsonl":
                frame = pl.read_ndjson(file, schema=columns)
            else:
                frame = pl.read_parquet(file)
        return frame.select(columns.names()).cast(columns)
    except OSError as error:
        raise FileError(f"cannot read {path} ({error.strerror}): check the path") from None
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0][:100]
        raise FileError(f"{path} is not a table of results ({cause}): write one with `tetris bench -o`") from None

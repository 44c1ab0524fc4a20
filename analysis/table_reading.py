"""Reading a table back, as it was written or as a spreadsheet saved it again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from analysis.tables import FORMULA, names_all
from tetris.errors import FileError
from tetris.parameters import plain_name
from tetris.storage.files import unreadable

LINE = "line in the file"
_MOST_TITLE_LINES = 50
# Spreadsheets write these in their own language.
_FLAGS = dict.fromkeys(("true", "1", "1.0", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), True)
_FLAGS |= dict.fromkeys(("false", "0", "0.0", "no", "falsch", "faux", "falso", "onwaar"), False)
_MISSING = ("", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None")


def read_cells(path: Path, names: list[str], what: str, optional: Sequence[str] = ()) -> pl.DataFrame:
    """These columns as text, and each row's `LINE`. Titles, empty rows and repeated headings are left out.

    An optional column that the file lacks is empty.
    """
    names = [*names, *optional]
    try:
        content = path.read_bytes()
        if content.startswith(b"PAR1"):
            cells = pl.read_parquet(content).with_row_index(LINE, 1)
        elif path.suffix.lower() == ".jsonl":
            cells = _json_cells(content.decode("utf-8-sig"), names, path)
        else:
            cells = _csv_cells(content.decode("utf-8-sig"), names)
        cells = cells.with_columns(pl.lit(None).alias(name) for name in optional if name not in cells)
        if missing := [name for name in names if name not in cells]:
            raise FileError(f"{path} has no column {missing[0]!r}, so it is not {what}")
        cells = cells.select(LINE, pl.col(names).cast(pl.String).replace("", None))
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text: save it again as CSV with that encoding") from None
    except pl.exceptions.PolarsError as error:
        raise FileError(f"{path} ({str(error).splitlines()[0][:100]}) is not {what}") from None
    is_heading = pl.all_horizontal(pl.col(name).str.to_lowercase().str.ends_with(name) for name in names[:2])
    return cells.filter(~pl.all_horizontal(pl.col(names).is_null()), ~is_heading.fill_null(False))


def _json_cells(text: str, names: list[str], path: Path) -> pl.DataFrame:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            row = msgspec.json.decode(line.strip(" \r\ufeff") or "{}", type=dict[str, Any])
        except msgspec.DecodeError as error:
            raise FileError(f"{path}, line {number}, is not one JSON object ({error}): mend that line") from None
        rows.append([number, *(None if row.get(name) is None else str(row[name]) for name in names)])
    cells = pl.DataFrame(rows, {LINE: pl.UInt32, **dict.fromkeys(names, pl.String)}, orient="row")
    return cells.drop(name for name in names if f'"{name}"' not in text)


def _csv_cells(text: str, names: list[str]) -> pl.DataFrame:
    *top, rest = (text if "\n" in text else text.replace("\r", "\n") + "\n").split("\n", _MOST_TITLE_LINES)
    start = next((number for number, line in enumerate(top) if names_all(line, names[:2])), 0)
    table = "\n".join([*top[start:], rest]).encode()
    separator = max(",;\t|", key=top[start].count)
    cells = pl.read_csv(table, separator=separator, infer_schema=False, raise_if_empty=False)
    cells = cells.select(pl.all().str.strip_chars().str.replace("^'" + FORMULA[1:], "$1"))
    return cells.rename(plain_name).with_row_index(LINE, start + 2)


def typed(cells: pl.DataFrame, columns: pl.Schema, path: Path) -> pl.DataFrame:
    """The cells as values. The real numbers show whether the decimal mark is a comma."""
    comma = any(cells[name].str.contains(r"^0,\d").any() for name, kind in columns.items() if kind == pl.Float64)
    values = [cells[LINE]]
    for name, kind in columns.items():
        if kind == pl.String:
            values.append(cells[name].str.replace(r"^(\d),(\d+)$", "$1.$2") if comma else cells[name])
            continue
        text = cells[name].replace(_MISSING, None)
        values.append(
            text.str.to_lowercase().replace_strict(_FLAGS, default=None, return_dtype=pl.Boolean)
            if kind == pl.Boolean
            else _numbers(text, comma, whole=kind == pl.Int64)
        )
        if len(bad := cells.filter(text.is_not_null() & values[-1].is_null())):
            wanted = "true or false" if kind == pl.Boolean else "a whole number" if kind == pl.Int64 else "a number"
            raise FileError(f"{path}, line {bad[LINE][0]}: {name} must be {wanted}, not {bad[name][0][:40]!r}")
    return pl.DataFrame(values)


def _numbers(text: pl.Series, comma: bool, whole: bool) -> pl.Series:
    group = r"[.\s'’]" if comma else r"[,\s'’]"
    grouped = text.str.contains(rf"^[1-9]\d{{0,2}}({group}\d{{3}})+([.,]\d*)?$").fill_null(False)
    text = text.str.replace_all(group, "").zip_with(grouped, text)
    text = text.str.replace(",", ".") if comma else text
    reals = text.cast(pl.Float64, strict=False)
    reals = reals.set(~reals.is_finite(), None)
    if not whole:
        return reals
    return text.cast(pl.Int64, strict=False).fill_null(reals.set(reals % 1 != 0, None).cast(pl.Int64, strict=False))

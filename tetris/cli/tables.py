"""Tables of text, and the one way that commands print them."""

import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from types import NoneType
from typing import NamedTuple

import click

_PIPE_WIDTH, _PROSE_WIDTH, _LEAST_WRAPPED_WIDTH = 200, 100, 24
_GAP = "  "
_INTERVAL = re.compile(r"\([−+\d][^()]*\)")


class TableCell(NamedTuple):
    text: str
    interval: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


Value = TableCell | str | float | None


class TextTable(NamedTuple):
    """Each row maps the headings to its values. A column of plain text stands to the left, any other to the right."""

    title: str
    rows: Sequence[Mapping[str, Value]]
    notes: Sequence[str] = ()

    @property
    def headings(self) -> list[str]:
        return list(self.rows[0]) if self.rows else []

    def text_headings(self) -> list[str]:
        return [name for name in self.headings if {type(row[name]) for row in self.rows} <= {str, NoneType}]

    def cells(self) -> list[dict[str, TableCell]]:
        return [{name: _cell(row[name]) for name in self.headings} for row in self.rows]


def _cell(value: Value) -> TableCell:
    if isinstance(value, TableCell):
        return value
    if value is None or isinstance(value, str):
        return TableCell(value or "")
    if isinstance(value, bool):
        return TableCell("yes" if value else "NO")
    return TableCell(f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}")


def print_table(table: TextTable) -> None:
    """One without a title is a listing, with a line for each row whatever the terminal's width."""
    names = table.text_headings()
    left = [heading in names for heading in table.headings]
    if not table.title:
        columns = [[name, *(str(row[name]) for row in table.rows)] for name in table.headings]
        columns = [texts if "".join(texts).isprintable() else list(map(_printable, texts)) for texts in columns]
        click.echo("\n".join(_aligned(columns, left)))
        return
    click.secho(f"\n{_printable(table.title)}", bold=True)
    for tightness in range(4):
        lines = _laid_out(table, left, tightness)
        if max(map(_width, lines), default=0) <= _room():
            break
    click.echo(_INTERVAL.sub(lambda found: click.style(found[0], dim=True), "\n".join(lines)))
    for note in table.notes:
        print_paragraph(note, dim=True)


def print_paragraph(text: str, dim: bool = False) -> None:
    click.secho(textwrap.fill(text, min(_room(), _PROSE_WIDTH)), dim=dim or None)


def _room() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH


def _laid_out(table: TextTable, left: list[bool], tightness: int) -> list[str]:
    """Each step saves room: 1 wraps the headings, 2 wraps long text, 3 puts intervals under their figures."""
    columns, table_cells = [], table.cells()
    for heading in table.headings:
        cells = [row[heading] for row in table_cells]
        brackets = [cell.interval and f" ({cell.interval})" for cell in cells]
        longest = max(map(len, brackets))
        texts = [
            _wrapped(_printable(cell.text), max(_room() // 3, _LEAST_WRAPPED_WIDTH) if tightness >= 2 else _PIPE_WIDTH)
            + (bracket.replace(" ", "\n", 1) if tightness >= 3 else bracket.ljust(longest))
            for cell, bracket in zip(cells, brackets, strict=True)
        ]
        widest = max(len(line) for text in texts for line in text.split("\n"))
        columns.append([_wrapped(heading, max(widest, 1) if tightness else _PIPE_WIDTH), *texts])
    rows = [list(zip_longest(*(text.split("\n") for text in row), fillvalue="")) for row in zip(*columns, strict=True)]
    lines = _aligned(list(zip(*(line for row in rows for line in row), strict=True)), left)
    if lines:
        lines.insert(len(rows[0]), "─" * max(map(_width, lines)))
    return lines


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


def _aligned(columns: Sequence[Sequence[str]], left: list[bool]) -> list[str]:
    padded = []
    for texts, is_left in zip(columns, left, strict=True):
        widths = list(map(len if "".join(texts).isascii() else _width, texts))
        widest, pad = max(widths), str.ljust if is_left else str.rjust
        padded.append([pad(text, widest + len(text) - width) for text, width in zip(texts, widths, strict=True)])
    return [_GAP.join(line).rstrip() for line in zip(*padded, strict=True)]


def _width(text: str) -> int:
    """In a terminal's columns."""
    return sum(1 + (unicodedata.east_asian_width(mark) in "WF") for mark in text if not unicodedata.combining(mark))


def _printable(text: str) -> str:
    """A name must not move the terminal's cursor."""
    return text if text.isprintable() else ascii(text)[1:-1]

"""Writing a bot as a TOML file that people can read and edit. `plugins.load_bot` reads it."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
import tomlkit

from tetris.players.specs import BotSpec
from tetris.storage.outputs import FileKind, writing
from tetris.storage.toml_files import read_toml

BOT_FILE = FileKind("a bot file", (".toml",), lambda path: read_toml(path, BotSpec))
MEANINGS = {
    "noise": "how carelessly it chooses, in points of score",
    "slip": "the chance that a piece lands one column off",
    "stray": "the chance that a piece is dropped anywhere",
    "hold": "whether it uses hold",
    "preview": "whether it plans for the next piece",
    "pace": "pieces a second, where time counts",
    "weights": "it plays the drop with the highest weighted sum",
    "landing_height": "the mean of the piece's lowest and highest row",
    "eroded_cells": "lines cleared times the piece's own cells in them",
    "burns": "lines cleared fewer than four at once, while the stack is low",
    "contact": "sides of the piece's cells that touch the stack, a wall or the floor",
    "new_hole": "1 if there are more holes than before",
    "row_transitions": "changes between filled and empty along the rows",
    "column_transitions": "changes between filled and empty up the columns",
    "holes": "empty cells under a filled one",
    "wells": "empty cells between two filled ones, each counted by its depth",
    "covering_cells": "filled cells with a hole somewhere below",
    "cliffs": "rows by which neighbouring columns differ, after the first",
    "rows_with_holes": "rows that have a hole",
    "stack_height": "the height of the highest column",
    "shaft_wells": "the last column's part of wells, while the stack is low",
    "shaft_cells": "filled cells of the last column, while the stack is low",
    "tower": "how far the first column stands above the mean",
    "change": "its noise and slip later in a game",
    "after": "pieces",
}
_COMMENT_COLUMN = 32


def write_bot(path: Path, bot: BotSpec, notes: Iterable[str] = ()) -> None:
    """`notes` become the opening comment, a line each."""
    heading = "".join(f"# {''.join(mark if mark.isprintable() else '?' for mark in note)}\n" for note in notes)
    table = {key: value for key, value in msgspec.to_builtins(bot).items() if value is not None}
    body = "".join(f"{_explained(line)}\n" for line in tomlkit.dumps(table).splitlines())
    with writing(path, BOT_FILE) as draft:
        draft.write_text(f"{heading}\n{body}".lstrip(), encoding="utf-8")


def _explained(line: str) -> str:
    meaning = MEANINGS.get(line.partition(" ")[0].strip("[]"))
    return f"{line:<{_COMMENT_COLUMN}} # {meaning}" if meaning else line

"""The journals in a saves folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from tetris.errors import FileError
from tetris.storage.files import is_table
from tetris.storage.journal import SUFFIX, Header, JournalSummary, read_header, read_summary

EXAMPLES = "examples"


class Stamp(NamedTuple):
    """It tells whether a file must be read again, and nothing else."""

    size: int
    changed: int


def stamp_of(path: Path | os.DirEntry[str]) -> Stamp:
    """A file that has just been removed counts as empty."""
    try:
        status = path.stat()
    except OSError:
        return Stamp(0, 0)
    return Stamp(status.st_size, status.st_mtime_ns)


def journal_stamps(folder: Path) -> dict[str, Stamp]:
    """By file name. An empty file is a game that another window is just starting."""
    try:
        files = [file for file in os.scandir(folder) if file.name.endswith(SUFFIX) and file.is_file()]
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise FileError(f"cannot read {folder} ({error.strerror}): choose another folder with --saves") from None
    return {file.name: stamp for file in files if (stamp := stamp_of(file)).size}


def journal_paths(folder: Path) -> list[Path]:
    """Oldest first, by the numbers in their headers. The clock decides only between equal numbers."""
    return [folder / name for _, name in sorted(_places(folder))]


def next_number(folder: Path) -> int:
    return 1 + max((number for (number, _), _ in _places(folder)), default=0)


def _places(folder: Path) -> list[tuple[tuple[int, float], str]]:
    return [(place, name) for name, stamp in journal_stamps(folder).items() if (place := _place(folder, name, stamp))]


@cache
def _place(folder: Path, name: str, stamp: Stamp) -> tuple[int, float] | None:
    try:
        header = read_header(folder / name)
    except FileError:
        return None if is_table(folder / name) else (0, -inf)  # Whoever opens it reports the damage.
    return _order(header)


def _order(header: Header) -> tuple[int, float]:
    return header.number, header.started.timestamp()


def folder_summaries(folder: Path, on_damage: Callable[[FileError], object]) -> list[JournalSummary]:
    """The same as `summaries(journal_paths(folder))`, but it opens each journal only once."""
    found = []
    for name in sorted(journal_stamps(folder)):
        try:
            found.append(read_summary(folder / name))
        except FileError as error:
            if not is_table(folder / name):
                on_damage(error)
    return sorted(found, key=lambda summary: _order(summary.header))


def summaries(paths: Iterable[Path], on_damage: Callable[[FileError], object]) -> Iterator[JournalSummary]:
    """A damaged journal is reported, and keeps no other from being read."""
    for path in paths:
        try:
            yield read_summary(path)
        except FileError as error:
            on_damage(error)


def find_journal(folder: Path, game: str) -> Path:
    """`game` is a path, a name from `tetris games`, an end of one that no other shares, or "last"."""
    for path in (Path(game), folder / f"{game}{SUFFIX}", folder / EXAMPLES / f"{game}{SUFFIX}"):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name.
            return path
    paths, wanted = journal_paths(folder), game.lower().removesuffix(SUFFIX)
    if wanted == "last":
        found = paths[-1:]
    else:
        found = [path for path in paths if path.stem.lower().startswith(wanted) or path.stem.lower().endswith(wanted)]
    if len(found) != 1:
        count = f"{len(found)} games match" if found else "no game matches"
        raise FileError(f"{count} {game!r} in {folder}: `tetris games` lists their names")
    return found[0]

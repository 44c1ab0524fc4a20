"""The journals in a saves folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tetris.errors import FileError
from tetris.storage.journal import SUFFIX, Summary, read_summary

EXAMPLES = "examples"


def journal_paths(folder: Path) -> list[Path]:
    """Oldest first. An empty file is a game that another window is just starting."""
    try:
        names = [e.name for e in os.scandir(folder) if e.name.endswith(SUFFIX) and e.is_file() and e.stat().st_size]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise FileError(f"cannot read {folder} ({error.strerror}): choose another folder with --saves") from None
    return [folder / name for name in sorted(names)]


def summaries(paths: Iterable[Path], on_damage: Callable[[FileError], object]) -> Iterator[Summary]:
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

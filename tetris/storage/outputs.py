"""Writing the file that a command is told to write. It replaces only a file of its own kind."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tetris.errors import FileError, OptionError
from tetris.storage.files import draft_beside, is_journal, replacing

# The game reads these by name from any folder that is given as --saves.
_RESERVED = {"settings.toml": "the settings", "classifier.toml": "a classifier"}


class FileKind(NamedTuple):
    name: str  # As in "it is not a bot file".
    suffixes: tuple[str, ...]
    recognises: Callable[[Path], object]  # By content. Raising FileError means no.


def check_output(path: Path, kind: FileKind) -> None:
    """Fail now, and not after the work, if the file could not or should not be written."""
    if path.suffix.lower() not in kind.suffixes:
        raise OptionError(f"cannot write {kind.name} to {path}: use a name that ends in {' or '.join(kind.suffixes)}")
    with draft_beside(path):
        _check_what_is_there(path, kind)


@contextmanager
def writing(path: Path, kind: FileKind) -> Iterator[Path]:
    """A draft to write to, which becomes `path` only if the block succeeds."""
    check_output(path, kind)
    with replacing(path) as draft:
        yield draft
        _check_what_is_there(path, kind)


def _check_what_is_there(path: Path, kind: FileKind) -> None:
    for name in (path.name, Path(os.path.realpath(path)).name):
        if (owner := _RESERVED.get(name.lower(), kind.name)) != kind.name:
            raise FileError(f"cannot write {path}, since the name {name} is kept for {owner}: choose another name")
    if path.exists() and path.stat().st_size:
        if is_journal(path):
            raise FileError(f"{path} is a saved game, which would be lost: choose another name")
        if not _is_of_kind(path, kind):
            raise FileError(f"{path} is not {kind.name}, and would be lost: choose another name, or move it away")


def _is_of_kind(path: Path, kind: FileKind) -> bool:
    try:
        return bool(kind.recognises(path))
    except FileError:
        return False

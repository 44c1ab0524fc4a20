"""Reading small files that people edit, and replacing files whole."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tetris.errors import FileError


def read_text(path: Path, limit: int = 100_000) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise FileError(f"{path} is over the limit of {limit:,} bytes: check that it is the right file")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise FileError(f"cannot read {path} ({error.strerror}): check the path") from None
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text: save it again with that encoding") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(4)}-{target.name}")
    try:
        if target.exists() and not target.is_file():
            raise FileError(f"cannot write {path}, which is not a plain file: choose another path")
        draft.touch(exist_ok=False)
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(
            f"cannot write {path} ({error.strerror or error}): choose another path, or free some space"
        ) from None

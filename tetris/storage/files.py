"""Reading small files that people edit, telling files apart, and replacing them whole."""

import os
import re
import secrets
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tetris.errors import FileError

MAX_TEXT_BYTES = 100_000
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]
# Windows denies permission to a file that a spreadsheet, for one, has open.
_IF_DENIED = "close it if another program has it open, or check its permissions"


def unreadable(path: Path, error: OSError) -> FileError:
    denied = isinstance(error, PermissionError) and not os.path.isdir(path)  # noqa: PTH112  # It never raises.
    return FileError(f"cannot read {path} ({error.strerror}): {_IF_DENIED if denied else 'check the path'}")


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise FileError(f"{path} is over the limit of {limit:,} bytes: check that it is the right file")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text: save it again with that encoding") from None


def first_bytes(path: Path, count: int = 4096) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise unreadable(path, error) from None


def is_journal(path: Path) -> bool:
    """Whatever its name, and damaged or not. No table has a column called "type" or "setup"."""
    return bool(re.search(rb'[{,]\s*"(type|setup)"\s*:', first_bytes(path)))


def is_table(path: Path) -> bool:
    """Whether a .jsonl file holds rows from `tetris export` or `tetris bench`, and so is no damaged journal."""
    with suppress(FileError):
        return bool(re.match(rb'\W*\{.*"game"\s*:', first_bytes(path))) and not is_journal(path)
    return False


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only if the block succeeds."""
    with draft_beside(path) as draft:
        yield draft
        draft.replace(os.path.realpath(path))


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty file with the permissions of `path`, which is gone after the block, however that ends."""
    target = Path(os.path.realpath(path))
    draft, replaces = target.parent / f".{secrets.token_hex(8)}.partial", False
    try:
        with _unwinding_when_stopped():
            try:
                draft.touch(exist_ok=False)
                if replaces := os.path.lexists(target):
                    if not target.is_file() or not os.access(target, os.W_OK):
                        raise FileError(f"cannot write {path}, which is read-only or not a plain file: choose another")
                    target.open("r+b").close()
                    with suppress(OSError, AttributeError):  # Not everyone may give a file away, and Windows cannot.
                        os.chown(draft, -1, target.stat().st_gid)
                        os.chown(draft, target.stat().st_uid, -1)
                    shutil.copymode(target, draft)
                yield draft
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        denied = replaces and isinstance(error, PermissionError)
        advice = _IF_DENIED if denied else "choose another path, or free some space"
        if isinstance(error, FileNotFoundError):
            advice = "make its folder first, or choose another path"
        raise FileError(f"cannot write {path} ({error.strerror or error}): {advice}") from None


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """Left to themselves, these signals end Python without running `finally`."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    stops = [stop for stop in _STOPS if in_main_thread and signal.getsignal(stop) == signal.SIG_DFL]
    for stop in stops:
        signal.signal(stop, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)

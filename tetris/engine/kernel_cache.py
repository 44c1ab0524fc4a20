"""Machine code on disk: one file for each kernel, named by a hash of everything that went into it."""

import hashlib
import os
import pickle
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Event
from types import CodeType, ModuleType
from typing import Any

import platformdirs

_ROOT = os.environ.get("TETRIS_CACHE") or platformdirs.user_cache_dir("adaptive-tetris", appauthor=False)
CACHE_FOLDER = Path(_ROOT).absolute() / "kernels"
KEPT_SECONDS = 30 * 24 * 3600  # Since the last use. Other versions of the game may share the folder.

compiling = Event()  # Set once this process has had to compile something.
_waiting_for_a_miss: list[Callable[[], None]] = []


@contextmanager
def before_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` once, as soon as a kernel that the block needs turns out not to be stored."""
    _waiting_for_a_miss.append(action)
    try:
        yield
    finally:
        _waiting_for_a_miss.clear()


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


@cache
def globals_read(function: Callable[..., Any]) -> dict[str, Any]:
    """Read once, so that what is compiled is what was hashed, even if a program changes a constant in between."""
    return _named_in(function.__code__, function.__globals__)


def _named_in(code: CodeType, namespace: dict[str, Any]) -> dict[str, Any]:
    named = {name: namespace[name] for name in code.co_names if name in namespace}
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            named |= _named_in(inner, namespace)
    return named


def _meaning(constant: Any) -> Any:
    """Code without its file and line numbers, which comments and neighbours would change."""
    if isinstance(constant, CodeType):
        return constant.co_code, constant.co_names, constant.co_varnames, [*map(_meaning, constant.co_consts)]
    return sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant


@cache
def module_fingerprint(name: str) -> bytes:
    loader: Any = sys.modules[name].__loader__
    return _digest(repr(_meaning(loader.get_code(name))).encode())


@cache
def fingerprint(function: Callable[..., Any]) -> bytes:
    """A hash of a function's code, and of every constant, table and compiled function that it reads."""

    def describe(value: Any) -> Any:
        if isinstance(value, ModuleType):
            return value.__name__, [*map(describe, _named_in(function.__code__, vars(value)).values())]
        return value.recipe.fingerprint() if hasattr(value, "recipe") else pickle.dumps(value)

    values = [*globals_read(function).values(), *(cell.cell_contents for cell in function.__closure__ or ())]
    return _digest(repr((_meaning(function.__code__), [*map(describe, values)])).encode())


def cached(name: str, ingredients: object, make: Callable[[str], bytes]) -> bytes:
    """Stored code, or else what `make` gives for its unique name. A damaged or unwritable cache costs only time."""
    file = CACHE_FOLDER / f"{name}-{_digest(repr(ingredients).encode()).hex()}.kernel"
    with suppress(OSError):
        os.utime(file)
    with suppress(OSError):
        stored = file.read_bytes()
        if stored[:16] == _digest(stored[16:]):
            return stored[16:]
    if not compiling.is_set():
        compiling.set()
        _prune()
    while _waiting_for_a_miss:
        _waiting_for_a_miss.pop()()
    code = make(file.stem)
    with suppress(OSError):
        CACHE_FOLDER.mkdir(parents=True, exist_ok=True)
        draft = file.with_stem(uuid.uuid4().hex)
        draft.write_bytes(_digest(code) + code)
        draft.replace(file)
    return code


def _prune() -> None:
    version_0_1_folders = CACHE_FOLDER.parent.glob("kernels-" + "[0-9a-f]" * 16)
    with suppress(OSError):  # Another process may be pruning too.
        for path in (*CACHE_FOLDER.glob("*.kernel"), *version_0_1_folders):
            if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()

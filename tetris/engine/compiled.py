"""How kernels are compiled and cached."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNEL_SOURCES = ("engine/*.py", "players/*.py", "dealers/*.py", "game/batch.py")


def _cache_folder() -> Path:
    # numba notices edits to a function's own file only, so a changed callee would leave stale code.
    digest = hashlib.sha256(f"bounds checked: {numba.config.BOUNDSCHECK}".encode())
    for pattern in _KERNEL_SOURCES:
        for source in sorted(Path(__file__).parents[1].glob(pattern)):
            digest.update(source.read_bytes())
    root = os.environ.get("TETRIS_CACHE") or platformdirs.user_cache_dir("adaptive-tetris", appauthor=False)
    return Path(root).absolute() / f"kernels-{digest.hexdigest()[:16]}"


CACHE_FOLDER = _cache_folder()


class _DisposableCache(FunctionCache):  # type: ignore[misc]
    """A damaged or unwritable cache costs a compile, never a crash."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)


def _compile(function: Function, **options: bool) -> Any:
    # Kernels never allocate, so they can do without reference counts, which cost more than a drop.
    dispatcher = numba.njit(function, _nrt=False, nogil=True, error_model="numpy", **options)
    # numba would compile a function anew for each constant that another kernel passes to it.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: template(tuple(map(numba.types.unliteral, args)), named)
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile a function that Python may call, and keep the machine code on disk."""
    dispatcher = _compile(function, no_cfunc_wrapper=True)
    callers_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        with contextlib.suppress(RuntimeError):  # No writable folder anywhere: compile at each start.
            cache = _DisposableCache(function)
            if Path(cache.cache_path).is_relative_to(CACHE_FOLDER):  # numba's fallbacks can go stale.
                dispatcher._cache = cache
    finally:
        numba.config.CACHE_DIR = callers_folder
    return cast(Function, dispatcher)


def inline(function: Function) -> Function:
    """Compile a step of a kernel into its callers. Python must not call it: it has no entry point."""
    return cast(Function, _compile(function, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True))

"""The decorators that turn Python functions into machine code. docs/architecture.md explains how they differ."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, partial, wraps
from types import FunctionType, SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic

from tetris.engine import numba_internals
from tetris.engine.fence import check_types, guarded
from tetris.engine.kernel_cache import cached, fingerprint, globals_read, module_fingerprint
from tetris.engine.numba_internals import (
    BUILT_INS,
    PythonEntry,
    Types,
    callee,
    compile_part,
    compile_whole,
    load_whole,
    processor,
)

Function = TypeVar("Function", bound=Callable[..., Any])

_COMPILER = module_fingerprint(__name__), module_fingerprint(numba_internals.__name__)
_may_compile = ContextVar("may_compile", default=True)


def _linked(function: Callable[..., Any], checked: bool) -> Callable[..., Any]:
    """A copy of a function that calls the compiled forms of the functions that it names."""
    scope = {
        name: value.recipe.form(checked) if hasattr(value, "recipe") else value
        for name, value in globals_read(function).items()
    }
    scope = BUILT_INS | scope | {"__name__": function.__module__}
    return FunctionType(function.__code__, scope, closure=function.__closure__)


@contextmanager
def _no_collections() -> Iterator[None]:
    """The compiler makes millions of objects, and searching them for garbage again and again is slow."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass(frozen=True, eq=False)
class _Recipe:
    """How to compile a function. It has two forms, with and without bounds checks, each made when first needed."""

    function: Callable[..., Any]
    inline: bool = False
    fast: bool = False

    @cache  # noqa: B019
    def form(self, checked: bool) -> Any:
        """What a caller with, or without, bounds checks calls."""
        if not self.fast:
            linked = _linked(self.function, checked)
            return callee(partial(compile_part, linked, boundscheck=checked, forceinline=self.inline))
        if checked:
            return callee(partial(compile_part, _linked(self.guard, False), forceinline=True))
        return callee(partial(self._whole, self.function, for_python=False))  # Big, so all its callers share one copy.

    def fingerprint(self) -> object:
        return fingerprint(self.function), self.inline, self.fast and fingerprint(self.guard)

    @cached_property
    def guard(self) -> Callable[..., Any]:
        body = SimpleNamespace(form=self.form, fingerprint=lambda: fingerprint(self.function))
        return guarded(self.function, SimpleNamespace(recipe=body))

    def entry(self, arguments: Types) -> Any:
        check_types(self.function, arguments)
        return self._whole(self.guard, arguments, for_python=True)

    def _whole(self, function: Callable[..., Any], arguments: Types, for_python: bool) -> Any:
        platform = sys.version, numba.__version__, processor(), numba.config.BOUNDSCHECK, numba.config.OPT
        ingredients = function.__module__, fingerprint(function), self.fast, arguments, _COMPILER, platform

        def make(symbol: str) -> bytes:
            with _no_collections():
                return compile_whole(_linked(function, not self.fast), arguments, symbol, for_python)

        return load_whole(cached(function.__name__, ingredients, make))


def _as_python(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_as_python, value))
    return value.item() if isinstance(value, np.generic) else value


@cache
def _interpreted(function: Callable[..., Any]) -> Any:
    """Like compiled code, it lets numbers wrap round, and returns Python's own."""
    run = np.errstate(all="ignore")(guarded(function, function))
    return wraps(function)(lambda *arguments: _as_python(run(*arguments)))


@contextmanager
def without_compiling() -> Iterator[None]:
    """In this thread, a kernel that is not loaded yet runs as plain Python, and so never waits for the compiler."""
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


class _Kernel(PythonEntry):
    def compile(self, arguments: Types) -> Any:
        return super().compile(arguments) if _may_compile.get() else _interpreted(self.recipe.function)

    def __reduce__(self) -> Any:
        """Pickled by name, as functions are. One that goes by another name than its function's is made again."""
        if getattr(sys.modules[self.__module__], self.__name__, None) is self:
            return self.__name__
        return _entry, (self.recipe.function, self.recipe.fast)


@cache
def _entry(function: Callable[..., Any], fast: bool) -> Any:
    recipe = _Recipe(function, fast=fast)
    entry = _interpreted(function) if numba.config.DISABLE_JIT else _Kernel(function, recipe.entry)
    entry.recipe = recipe
    return entry


def kernel(function: Function) -> Function:
    """Compile a function with bounds checks. A call from Python must also meet the limits in its annotations."""
    return cast(Function, _entry(function, False))


def fast_kernel(function: Function) -> Function:
    """A kernel with no bounds checks in it or below it. The limits in its annotations must make every index safe."""
    return cast(Function, _entry(function, True))


def inline(function: Function) -> Function:
    """A step that is compiled into the kernels that call it. Called from Python, it is plain Python."""
    vars(function)["recipe"] = _Recipe(function, inline=True)
    return function


def primitive(declare: Callable[..., Any]) -> Callable[[Function], Function]:
    """Give a plain function a compiled meaning of its own: the numba intrinsic that `declare` describes."""

    def mark(function: Function) -> Function:
        compiled = intrinsic(declare)
        source = function.__name__, module_fingerprint(function.__module__), module_fingerprint(declare.__module__)
        vars(function)["recipe"] = SimpleNamespace(form=lambda checked: compiled, fingerprint=lambda: source)
        return function

    return mark

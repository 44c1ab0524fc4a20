"""DEAP's toolbox, with operators that draw from a private stream in place of the global `random`."""

import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial, reduce
from math import floor
from types import FunctionType
from typing import Any, Self, TypeVar

from deap import base

T = TypeVar("T")
Function = Callable[..., Any]


class Stream(random.Random):
    """A `Random` that is quicker at what DEAP asks most, for ranges far below 2**53, and quicker to copy."""

    def randint(self, a: int, b: int) -> int:
        return a + floor(self.random() * (b - a + 1))

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[floor(self.random() * len(seq))]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = self.__new__(type(self))
        twin.setstate(self.getstate())
        return twin


class Toolbox(base.Toolbox):  # type: ignore[misc]
    """A copy or a pickle takes the stream along, and its operators draw from the new one."""

    clone, map = staticmethod(deepcopy), map

    def __init__(self, stream: random.Random) -> None:
        self.stream = stream

    def register(self, alias: str, function: Function, *arguments: Any, **options: Any) -> None:
        setattr(self, alias, _Operator(self.stream, function, arguments, options, ()))

    def decorate(self, alias: str, *decorators: Function) -> None:
        *recipe, earlier = getattr(self, alias).recipe
        setattr(self, alias, _Operator(*recipe, earlier + decorators))


class _Operator(partial[Any]):
    """It keeps its recipe, because a function with private globals can be neither copied nor pickled."""

    recipe: tuple[Any, ...]

    def __new__(cls, *recipe: Any) -> Self:
        stream, function, arguments, options, decorators = recipe
        function = reduce(lambda inner, decorator: decorator(inner), decorators, _drawing_from(stream, function))
        operator = super().__new__(cls, function, *arguments, **options)
        operator.recipe = recipe
        return operator

    def __reduce__(self) -> tuple[Any, ...]:
        return _Operator, self.recipe


def _drawing_from(stream: random.Random, function: Function) -> Function:
    """A function of DEAP or of `random`, made to use `stream` at no cost a call. Others stay as they are."""
    if isinstance(getattr(function, "__self__", None), random.Random):
        return getattr(stream, function.__name__)  # type: ignore[no-any-return]
    if not isinstance(function, FunctionType) or not function.__module__.startswith("deap."):
        return function
    names: dict[str, Any] = function.__globals__ | {"random": stream}

    def rebind(original: FunctionType) -> FunctionType:
        bound = names[original.__name__] = FunctionType(
            original.__code__, names, None, original.__defaults__, original.__closure__
        )
        for name in original.__code__.co_names:  # One operator may call another, as a tournament calls `selRandom`.
            if getattr(names.get(name), "__globals__", None) is original.__globals__:
                names[name] = rebind(names[name])
        return bound

    return rebind(function)

"""Checking a kernel's arguments against its annotations.

`Annotated[int, range(7)]` limits a number, and a range on an array limits its length. An `@inline` function in place
of the range is a condition. It gets the argument, then any of the kernel's earlier arguments that it names.
"""

from collections.abc import Callable
from typing import Annotated, Any, get_args, get_origin

import numba
from numba import types

_WHOLE = (types.Integer, types.Boolean)
_SCALARS = {bool: _WHOLE, int: _WHOLE, float: (types.Float, *_WHOLE)}


def _parameters(function: Callable[..., Any]) -> list[tuple[Any, ...]]:
    """The name, the plain type and the limits of each."""
    annotations = {name: function.__annotations__[name] for name in _parameter_names(function)}
    return [(name, *(get_args(a) if get_origin(a) is Annotated else [a])) for name, a in annotations.items()]


def _parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def check_types(function: Callable[..., Any], given_types: tuple[Any, ...]) -> None:
    for (name, plain, *_), given in zip(_parameters(function), given_types, strict=True):
        if plain in _SCALARS:
            wanted, right = plain.__name__, isinstance(given, _SCALARS[plain])
        else:
            item = numba.from_dtype(get_args(get_args(plain)[-1])[0])
            wanted, right = f"an array of {item}", isinstance(given, types.Array) and given.dtype == item
        if not right:
            raise TypeError(f"{function.__name__}: {name} must be {wanted}, not {given}")


def guarded(function: Callable[..., Any], body: Any) -> Callable[..., Any]:
    """A function that raises ValueError if an argument is outside the limits of `function`, or else calls `body`.

    It is written out as source because numba passes `*arguments` far more slowly than named ones.
    """
    names, scope = ", ".join(_parameter_names(function)), {"_body": body, "__name__": function.__module__}
    lines = [f"def {function.__name__}({names}):"]
    for name, plain, *limits in _parameters(function):
        for limit in limits:
            if isinstance(limit, range):
                measure = name if plain in _SCALARS else f"len({name})"
                test = f"{limit.start} <= {measure} < {limit.stop}"
                problem = f"{measure} must be " + (f"from {limit.start} to " if len(limit) > 1 else "") + str(limit[-1])
            else:
                scope[limit.__name__] = limit
                test = f"{limit.__name__}({', '.join([name, *_parameter_names(limit)[1:]])})"
                problem = f"{name} must be {limit.__doc__}"
            lines.append(f"    if not {test}: raise ValueError({f'{function.__name__}: {problem}'!r})")
    exec("\n".join([*lines, f"    return _body({names})"]), scope)
    return scope[function.__name__]  # type: ignore[no-any-return]

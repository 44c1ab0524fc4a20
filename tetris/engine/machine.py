"""Single machine instructions and stack memory, which numba does not offer by itself.

Each function's body is its meaning in plain Python, and its decorator is what kernels compile.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from tetris.engine.compiled import primitive
from tetris.engine.numba_internals import stack_array

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

SCRATCH_ITEMS = 128
_TOO_LONG = f"a scratch array holds from 0 to {SCRATCH_ITEMS} items"
_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)


def _instruction(emit: Callable[[Any, Any], Any], result: Any = types.int64) -> Callable[..., Any]:
    return lambda typing, mask: (result(types.int64), lambda context, builder, signature, args: emit(builder, args[0]))


def _word(mask: int) -> int:
    return int(mask) % 2**64


@primitive(_instruction(lambda builder, mask: builder.ctpop(mask)))
def popcount(mask: int) -> int:
    return _word(mask).bit_count()


@primitive(_instruction(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED)))
def trailing_zeros(mask: int) -> int:
    return popcount(~int(mask) & int(mask) - 1)


@primitive(_instruction(lambda builder, mask: builder.sub(mask.type(64), builder.ctlz(mask, _ZERO_IS_DEFINED))))
def bit_length(mask: int) -> int:
    return _word(mask).bit_length()


@primitive(_instruction(lambda builder, index: index, types.uint64))
def unsigned(index: int) -> int:
    """An index that cannot be negative spares numba's test for counting from the end."""
    return _word(index)


def on_stack(item: Any) -> Callable[..., Any]:
    """Declares an uninitialised array, which lives until the kernel that made it returns."""
    array_type = types.Array(item, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return stack_array(context, builder, array_type, args[0], SCRATCH_ITEMS, _TOO_LONG)

    return lambda typing, length: (array_type(types.intp), emit)


def scratch(length: int, item: type[np.generic]) -> NDArray[Any]:
    if not 0 <= length <= SCRATCH_ITEMS:
        raise ValueError(_TOO_LONG)
    return np.empty(length, item)


@primitive(on_stack(types.int64))
def scratch_ints(length: int) -> Ints:
    return scratch(length, np.int64)


@primitive(on_stack(types.float64))
def scratch_floats(length: int) -> Floats:
    return scratch(length, np.float64)

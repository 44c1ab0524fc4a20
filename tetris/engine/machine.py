"""Single machine instructions and stack memory, which numba does not offer by itself."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def declare(typing_context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return intrinsic(declare)  # type: ignore[no-any-return]


_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)

popcount = _instruction(lambda builder, mask: builder.ctpop(mask))
trailing_zeros = _instruction(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED))
bit_length = _instruction(lambda builder, mask: builder.sub(mask.type(64), builder.ctlz(mask, _ZERO_IS_DEFINED)))

# An index that cannot be negative spares numba's test for counting from the end.
unsigned: Callable[[int], int] = np.uint64  # type: ignore[assignment]


def stack_array(item: Any) -> Any:
    """Makes uninitialised arrays of at most 128 items, which live until the kernel that made them returns."""
    array_type = types.Array(item, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        memory = cgutils.alloca_once(builder, context.get_data_type(item), size=128)
        step = context.get_constant(types.intp, item.bitwidth // 8)
        context.populate_array(array, data=memory, shape=[args[0]], strides=[step], itemsize=step, meminfo=None)
        return array._getvalue()

    return intrinsic(lambda typing_context, length: (array_type(types.intp), emit))


scratch_ints: Callable[[int], Ints] = stack_array(types.int64)
scratch_floats: Callable[[int], Floats] = stack_array(types.float64)

"""Sixteen 32-bit integers that a kernel works on at once.

numba vectorises only long loops, and a well is a dozen columns wide. Lanes take `+`, `-`, `*` and `>`, with each other
or with a whole number on the right. A comparison gives 1 or 0 in each lane.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from tetris.engine.machine import stack_array

LANES = 16
Lanes = Any  # They exist only in compiled code.
LaneItems = NDArray[np.int32]

_ITEM = ir.IntType(32)
_VECTOR = ir.VectorType(_ITEM, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, _VECTOR))


def _lowered(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Hand `emit` its operands as vectors, a whole number being repeated in every lane."""

    def lower(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        def spread(value: Any, given: Any) -> Any:
            if given == _LANES:
                return value
            first = builder.insert_element(_VECTOR(None), context.cast(builder, value, given, types.int32), _ITEM(0))
            return builder.shuffle_vector(first, first, _VECTOR(None))

        return emit(builder, *map(spread, operands, signature.args))

    return lower


def _define_operator(symbols: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    for symbol in symbols:
        type_callable(symbol)(lambda context: lambda left, right: _LANES if left == _LANES else None)
        lower_builtin(symbol, _LanesType, types.Any)(_lowered(emit))


def _pick(comparison: str) -> Callable[[Lanes, Lanes], Lanes]:
    lower = _lowered(lambda builder, a, b: builder.select(builder.icmp_signed(comparison, a, b), a, b))
    return intrinsic(lambda context, a, b: (_LANES(a, b), lower))  # type: ignore[no-any-return]


def _address(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    array, start = context.make_array(signature.args[0])(context, builder, operands[0]), operands[1]
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.bitcast(builder.gep(array.data, [start]), _VECTOR.as_pointer())


def _load(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return builder.load(_address(context, builder, signature, operands), align=4)


def _store(context: Any, builder: Any, signature: Any, operands: Any) -> None:
    builder.store(operands[2], _address(context, builder, signature, operands), align=4)


def _highest(builder: Any, lanes: Any) -> Any:
    name = f"llvm.vector.reduce.smax.v{LANES}i32"
    reduce = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_ITEM, [_VECTOR]), name)
    return builder.sext(builder.call(reduce, [lanes]), ir.IntType(64))


def _where(builder: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.icmp_signed("!=", condition, _VECTOR(None)), then, otherwise)


_define_operator((operator.add, operator.iadd), ir.IRBuilder.add)
_define_operator((operator.sub,), ir.IRBuilder.sub)
_define_operator((operator.mul,), ir.IRBuilder.mul)
_define_operator((operator.gt,), lambda builder, a, b: builder.zext(builder.icmp_signed(">", a, b), _VECTOR))

larger, smaller = _pick(">"), _pick("<")
repeated: Callable[[int], Lanes] = intrinsic(lambda context, n: (_LANES(n), _lowered(lambda builder, n: n)))
lane_numbers: Callable[[], Lanes] = intrinsic(lambda context: (_LANES(), lambda *_: _VECTOR(list(range(LANES)))))
where: Callable[[Lanes, Lanes, Lanes], Lanes] = intrinsic(lambda context, c, a, b: (_LANES(c, a, b), _lowered(_where)))
highest: Callable[[Lanes], int] = intrinsic(lambda context, lanes: (types.int64(lanes), _lowered(_highest)))

scratch_lane_items: Callable[[int], LaneItems] = stack_array(types.int32)
load: Callable[[LaneItems, int], Lanes] = intrinsic(lambda context, items, start: (_LANES(items, types.intp), _load))
store: Callable[[LaneItems, int, Lanes], None] = intrinsic(
    lambda context, items, start, lanes: (types.none(items, types.intp, lanes), _store)
)

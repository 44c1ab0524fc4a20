"""Sixteen 32-bit integers that a kernel works on at once.

numba vectorises only long loops, and a well is a dozen columns wide. Lanes take `+ - * & | << >> >`, with each other
or with a whole number on the right. A comparison gives 1 or 0 in each lane.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from tetris.engine.compiled import primitive
from tetris.engine.machine import on_stack, scratch
from tetris.engine.numba_internals import address_of_items, declare_function

LANES = 16
LaneItems = NDArray[np.int32]

_ITEM = ir.IntType(32)
_VECTOR = ir.VectorType(_ITEM, LANES)


class Lanes(np.ndarray[Any, np.dtype[np.int32]]):
    """What they are in plain Python. In a kernel they are one machine vector."""

    def __gt__(self, other: Any) -> Any:
        return np.greater(self, other).astype(np.int32)

    def __iadd__(self, other: Any) -> Any:  # type: ignore[misc]
        return self + other


def _lanes(items: Any) -> Lanes:
    return np.full(LANES, items, np.int32).view(Lanes)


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


def _pick(comparison: str) -> Callable[..., Any]:
    lower = _lowered(lambda builder, a, b: builder.select(builder.icmp_signed(comparison, a, b), a, b))
    return lambda typing, a, b: (_LANES(a, b), lower)


def _address(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    address = address_of_items(context, builder, signature.args[0], operands[0], operands[1], LANES)
    return builder.bitcast(address, _VECTOR.as_pointer())


def _load(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return builder.load(_address(context, builder, signature, operands), align=4)


def _store(context: Any, builder: Any, signature: Any, operands: Any) -> None:
    builder.store(operands[2], _address(context, builder, signature, operands), align=4)


def _highest(builder: Any, lanes: Any) -> Any:
    name = f"llvm.vector.reduce.smax.v{LANES}i32"
    reduce = declare_function(builder.module, ir.FunctionType(_ITEM, [_VECTOR]), name)
    return builder.sext(builder.call(reduce, [lanes]), ir.IntType(64))


def _bit_counts(builder: Any, lanes: Any) -> Any:
    count = declare_function(builder.module, ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.ctpop.v{LANES}i32")
    return builder.call(count, [lanes])


def _where(builder: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.icmp_signed("!=", condition, _VECTOR(None)), then, otherwise)


_define_operator((operator.add, operator.iadd), ir.IRBuilder.add)
_define_operator((operator.sub,), ir.IRBuilder.sub)
_define_operator((operator.mul,), ir.IRBuilder.mul)
_define_operator((operator.and_,), ir.IRBuilder.and_)
_define_operator((operator.or_,), ir.IRBuilder.or_)
_define_operator((operator.lshift,), ir.IRBuilder.shl)
_define_operator((operator.rshift,), ir.IRBuilder.ashr)
_define_operator((operator.gt,), lambda builder, a, b: builder.zext(builder.icmp_signed(">", a, b), _VECTOR))


@primitive(_pick(">"))
def larger(a: Lanes, b: Lanes | int) -> Lanes:
    return _lanes(np.maximum(a, b))


@primitive(_pick("<"))
def smaller(a: Lanes, b: Lanes | int) -> Lanes:
    return _lanes(np.minimum(a, b))


@primitive(lambda typing, number: (_LANES(number), _lowered(lambda builder, lanes: lanes)))
def repeated(number: int) -> Any:
    return _lanes(number)


@primitive(lambda typing: (_LANES(), lambda *_: _VECTOR(list(range(LANES)))))
def lane_numbers() -> Any:
    return _lanes(range(LANES))


@primitive(lambda typing, condition, a, b: (_LANES(condition, a, b), _lowered(_where)))
def where(condition: Lanes, then: Lanes | int, otherwise: Lanes | int) -> Lanes:
    return _lanes(np.where(condition, then, otherwise))


@primitive(lambda typing, lanes: (types.int64(lanes), _lowered(_highest)))
def highest(lanes: Lanes) -> int:
    return int(lanes.max())


@primitive(lambda typing, lanes: (_LANES(lanes), _lowered(_bit_counts)))
def bit_counts(lanes: Lanes) -> Any:
    return _lanes(np.bitwise_count(_lanes(lanes).view(np.uint32)))


@primitive(on_stack(types.int32))
def scratch_lane_items(length: int) -> LaneItems:
    return scratch(length, np.int32)


@primitive(lambda typing, items, start: (_LANES(items, types.intp), _load))
def load(items: LaneItems, start: int) -> Any:
    return _lanes(items[start + np.arange(LANES)])


@primitive(lambda typing, items, start, lanes: (types.none(items, types.intp, lanes), _store))
def store(items: LaneItems, start: int, lanes: Lanes) -> None:
    items[start + np.arange(LANES)] = lanes

"""Work on a record's first cache line, in one step: as bytes, or as eight sets of 64 bits."""

from typing import Any

import numpy as np
from llvmlite import ir

from evobalance.sim.jit.internals import types
from evobalance.sim.jit.primitives import compiled_as
from evobalance.sim.jit.record import Record, bytes_of

LINE, SETS = 64, 8  # bytes
_SETS = ir.VectorType(ir.IntType(64), SETS)


def _has_same_line(_: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        line = ir.VectorType(ir.IntType(32), LINE // 4)
        lines = (builder.load(builder.bitcast(value, line.as_pointer()), align=1) for value in values)
        differences = builder.bitcast(builder.icmp_unsigned("!=", *lines), ir.IntType(line.count))
        return builder.icmp_unsigned("==", differences, differences.type(0))

    return types.boolean(one, other), generate


@compiled_as(_has_same_line)
def has_same_line(one: Record, other: Record) -> bool:
    return bytes_of(one)[:LINE].tobytes() == bytes_of(other)[:LINE].tobytes()


def _sets_of(record: Record) -> np.ndarray[Any, Any]:
    return bytes_of(record)[:LINE].view(np.int64)


def _in_each(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_SETS(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), SETS)(None))


def _sets_met(_: Any, record: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sets = builder.load(builder.bitcast(values[0], _SETS.as_pointer()), align=1)
        met = builder.icmp_unsigned("!=", builder.and_(sets, _in_each(builder, values[1])), _SETS(None))
        return builder.ctpop(builder.zext(builder.bitcast(met, ir.IntType(SETS)), ir.IntType(64)))

    return types.int64(record, types.int64), generate


@compiled_as(_sets_met)
def sets_met(record: Record, members: int) -> int:
    """How many of the sets hold any of these members."""
    return int(np.count_nonzero(_sets_of(record) & members))


def _put_in_first(_: Any, record: Any, members: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        line, members = builder.bitcast(values[0], _SETS.as_pointer()), _in_each(builder, values[1])
        is_early = builder.icmp_signed("<", _SETS(list(range(SETS))), _in_each(builder, values[2]))
        with_them = builder.or_(builder.load(line, align=1), members)
        builder.store(builder.select(is_early, with_them, builder.xor(with_them, members)), line, align=1)
        return context.get_dummy_value()

    return types.none(record, types.int64, types.int64), generate


@compiled_as(_put_in_first)
def put_in_first(record: Record, members: int, count: int) -> None:
    """Put the members into the first `count` sets, and take them out of the others."""
    _sets_of(record)[:count] |= members
    _sets_of(record)[count:] &= ~members

"""Comparing a record's first cache line with a copy, in one step."""

from typing import Any

from llvmlite import ir

from evobalance.sim.jit.internals import types
from evobalance.sim.jit.primitives import compiled_as
from evobalance.sim.jit.record import Record, bytes_of

LINE = 64  # bytes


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

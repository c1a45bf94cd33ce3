"""`Lanes`: 32 floats that stay in vector registers.

The bots' arithmetic is written in these. The order and rounding of each step are fixed, so every processor gets the
same bits.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.extending import lower_builtin, models, register_model
from numpy.typing import NDArray

from evobalance.sim.jit.internals import ConcreteTemplate, cgutils, infer_global, types
from evobalance.sim.jit.primitives import compiled_as
from evobalance.sim.jit.record import WIDTH

Lanes: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.float32]  # of shape (any, WIDTH)

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)


class _PlainLanes(np.ndarray[Any, Any]):
    def __iadd__(self, other: Any) -> Any:  # type: ignore[misc]
        """Compiled lanes are values, so `+=` must not reach a caller's."""
        return self + other


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")


@register_model(_LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes))


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    single = context.cast(builder, value, kind, types.float32)
    return _pick(builder, builder.insert_element(_ZEROS, single, ir.IntType(32)(0)), [0] * WIDTH)


def _row_pointer(context: Any, builder: Any, kind: Any, rows: Any, row: Any) -> Any:
    array = context.make_array(kind)(context, builder, rows)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(array.shape, 0))
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _zeros(_: Any) -> Any:
    return _LANES(), lambda *_: _ZEROS


@compiled_as(_zeros)
def zeros() -> Lanes:
    return np.zeros(WIDTH, np.float32).view(_PlainLanes)


def _row_of(_: Any, rows: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row_pointer(context, builder, rows, *values), align=1)

    return _LANES(rows, types.int64), generate


@compiled_as(_row_of)
def row_of(rows: Rows, row: int) -> Lanes:
    return np.array(rows[row]).view(_PlainLanes)


def _set_row(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row_pointer(context, builder, rows, *values[:2]), align=1)
        return context.get_dummy_value()

    return types.none(rows, types.int64, _LANES), generate


@compiled_as(_set_row)
def set_row(rows: Rows, row: int, lanes: Lanes) -> None:
    rows[row] = lanes


def _scaled(_: Any, lanes: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fmul(values[0], _spread(context, builder, values[1], factor))

    return _LANES(_LANES, factor), generate


@compiled_as(_scaled)
def scaled(lanes: Lanes, factor: float) -> Lanes:
    return lanes * np.float32(factor)


def _combine(_: Any, rows: Any, first: Any, factors: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        fused = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        multiply_add = cgutils.get_or_insert_function(builder.module, fused, f"llvm.fma.v{WIDTH}f32")
        sums: list[Any] = [None] * _chains(len(factors))
        for place, kind in enumerate(factors):
            pointer = _row_pointer(context, builder, rows, values[0], builder.add(values[1], values[1].type(place)))
            factor = _spread(context, builder, builder.extract_value(values[2], place), kind)
            terms = [builder.load(pointer, align=1), factor]
            chain = place % len(sums)
            sums[chain] = builder.fmul(*terms) if place == chain else builder.call(multiply_add, [*terms, sums[chain]])
        return _in_pairs(builder.fadd, sums)

    return _LANES(rows, types.int64, factors), generate


def _in_pairs(add: Callable[[Any, Any], Any], terms: list[Any]) -> Any:
    half = len(terms) // 2
    return add(_in_pairs(add, terms[:half]), _in_pairs(add, terms[half:])) if half else terms[0]


def _chains(terms: int) -> int:
    """A sum is added up in several parts, which do not wait for one another."""
    return min((terms + 1) // 2, 4)


@compiled_as(_combine)
def combine(rows: Rows, first: int, factors: tuple[float, ...]) -> Lanes:
    """The sum of the rows from `first` on, each times its factor. A product is not rounded before it is added."""
    sums = np.zeros((_chains(len(factors)), WIDTH), np.float32)
    for place, factor in enumerate(factors):
        sums[place % len(sums)] += row_of(rows, first + place) * np.float64(np.float32(factor))
    total: Lanes = _in_pairs(np.add, list(sums.view(_PlainLanes)))
    return total


def _write_floats(_: Any, array: Any, first: Any, numbers: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
        for place, kind in enumerate(numbers):
            number = context.cast(builder, builder.extract_value(values[2], place), kind, types.float32)
            builder.store(number, cgutils.gep_inbounds(builder, start, place), align=1)
        return context.get_dummy_value()

    return types.none(array, types.int64, numbers), generate


@compiled_as(_write_floats)
def write_floats(array: list[float], first: int, numbers: tuple[float, ...]) -> None:
    """Write a tuple that mixes flags, counts and floats. It must fit."""
    array[first : first + len(numbers)] = numbers


def _where_positive(_: Any, test: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        is_positive = builder.fcmp_ordered(">", values[0], _ZEROS)
        return builder.select(is_positive, values[1], _ZEROS)

    return _LANES(_LANES, _LANES), generate


@compiled_as(_where_positive)
def where_positive(test: Lanes, lanes: Lanes) -> Lanes:
    """`lanes` where `test` is above zero, and zero elsewhere."""
    return np.where(test > 0, lanes, np.float32(0)).view(_PlainLanes)


def _dot(_: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        terms = builder.fmul(*values)
        while (half := terms.type.count // 2) > 0:
            lanes = list(range(2 * half))
            terms = builder.fadd(_pick(builder, terms, lanes[:half]), _pick(builder, terms, lanes[half:]))
        return builder.fpext(builder.extract_element(terms, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(_LANES, _LANES), generate


@compiled_as(_dot)
def dot(one: Lanes, other: Lanes) -> float:
    terms = one * other
    while (half := len(terms) // 2) > 0:
        terms = terms[:half] + terms[half:]
    return float(terms[0])


@infer_global(operator.add)
@infer_global(operator.iadd)
class _Sum(ConcreteTemplate):  # type: ignore[misc]
    cases = (_LANES(_LANES, _LANES),)


@lower_builtin(operator.add, _LANES, _LANES)  # type: ignore[untyped-decorator]
@lower_builtin(operator.iadd, _LANES, _LANES)  # type: ignore[untyped-decorator]
def _add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.fadd(*values)

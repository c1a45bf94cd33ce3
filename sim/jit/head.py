"""Two loops: over the used part of an array, `head(array, count)`, and over the set bits of a mask, `bits_in(mask)`.

A slice would do for the first, but it clamps its ends at every use, and a kernel may not return one.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from llvmlite import ir
from numba.extending import lower_builtin, models, register_model

from evobalance.sim.jit.internals import RefType, cgutils, iternext_impl, types
from evobalance.sim.jit.primitives import compiled_as

T = TypeVar("T")


class _Head(types.SimpleIterableType):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"head({item})", _Walk(item))


class _Walk(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"walk({item})", item)


@register_model(_Head)
@register_model(_Walk)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        fields = [("items", types.CPointer(kind.item)), ("count", types.int64), ("place", types.CPointer(types.int64))]
        super().__init__(manager, kind, fields)


@lower_builtin("getiter", _Head)  # type: ignore[untyped-decorator]
def _begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.insert_value(values[0], cgutils.alloca_once_value(builder, ir.IntType(64)(0)), 2)


@lower_builtin("iternext", _Walk)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _advance(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    items, count, counter = (builder.extract_value(values[0], field) for field in range(3))
    place = builder.load(counter)
    is_valid = builder.icmp_signed("<", place, count)
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(context.unpack_value(builder, signature.args[0].item, builder.gep(items, [place]), align=1))
        builder.store(builder.add(place, place.type(1), flags=["nsw", "nuw"]), counter)


def _head(_: Any, items: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(items)(context, builder, values[0])
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, values[1], builder.add(array.nitems, array.nitems.type(1)))
        walk = context.get_constant_null(signature.return_type)
        return builder.insert_value(builder.insert_value(walk, array.data, 0), values[1], 1)

    return _Head(items.dtype)(items, types.int64), generate


@compiled_as(_head)
def head(items: list[T], count: int) -> Iterable[T]:
    return (items[place] for place in range(count))


class _Bits(types.SimpleIteratorType):  # type: ignore[misc]
    pass


_BITS = _Bits("bits", types.int64)


@register_model(_Bits)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.IntType(64).as_pointer())


@lower_builtin("iternext", _Bits)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_bit(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    mask = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", mask, mask.type(0)))
    result.yield_(builder.cttz(mask, cgutils.false_bit))
    builder.store(builder.and_(mask, builder.sub(mask, mask.type(1))), values[0])


def _bits_in(_: Any, mask: Any) -> Any:
    return _BITS(types.int64), lambda context, builder, signature, values: cgutils.alloca_once_value(builder, values[0])


@compiled_as(_bits_in)
def bits_in(mask: int) -> Iterable[int]:
    """Their numbers, lowest first."""
    return (bit for bit in range(int(mask).bit_length()) if mask >> bit & 1)

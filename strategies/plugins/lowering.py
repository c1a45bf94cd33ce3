"""How compiled code reads an `Observation`: what `handles` does in Python, as LLVM code that takes no time to compile.

Errors here say little. The decider runs the plug-in again as plain Python to find the line and the name.
"""

import operator
from typing import Any

from numba.extending import infer_getattr, lower_builtin, lower_cast, overload_method

from evobalance.sim.jit.internals import (
    AttributeTemplate,
    RefType,
    cgutils,
    iternext_impl,
    length_of_iterator,
    lower_getattr_generic,
    types,
)
from evobalance.sim.vocabulary import NOBODY
from evobalance.strategies.plugins.handle_types import (
    INTEGER,
    WORDS,
    HandleType,
    SeveralType,
    WalkType,
    made,
    types_calls_of,
)
from evobalance.strategies.plugins.handles import LISTED, Field
from evobalance.strategies.plugins.view import Rng


def raise_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, error, (message,))


def is_present(builder: Any, handle: Any) -> Any:
    return builder.icmp_signed("!=", builder.extract_value(handle, 1), INTEGER(NOBODY))


def _type_of(field: Field) -> Any:
    if field.holds in (int, bool):
        return types.int64 if field.holds is int else types.boolean
    return SeveralType(HandleType(field.holds)) if field.several else HandleType(field.holds)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = HandleType

    def generic_resolve(self, handle: HandleType, name: str) -> Any:
        if handle.kind is Rng:
            return WORDS if name == "_words" else None
        field = handle.kind._fields.get(name)
        return field and _type_of(field)


@lower_getattr_generic(HandleType)
def _read_field(context: Any, builder: Any, of: HandleType, handle: Any, name: str) -> Any:
    words, row = cgutils.unpack_tuple(builder, handle, 2)
    if name == "_words":
        return words
    raise_if(context, builder, builder.not_(is_present(builder, handle)), AttributeError, f"None has no {name}")
    field = of.kind._fields[name]
    pointer = builder.gep(words, [builder.add(INTEGER(field.word), builder.mul(row, INTEGER(of.kind._stride)))])
    value, result = builder.load(pointer), _type_of(field)
    if field.several:
        count = builder.sub(builder.load(builder.gep(pointer, [INTEGER(1)])), value)
        return made(context, builder, result, words, builder.gep(words, [builder.add(value, INTEGER(LISTED))]), count)
    if isinstance(result, HandleType):
        return made(context, builder, result, words, value)
    return context.cast(builder, value, types.int64, result)


@overload_method(HandleType, "random", strict=False)
def _random(self: HandleType) -> Any:
    return Rng.random if self.kind is Rng else None


@overload_method(HandleType, "randrange", strict=False)
def _randrange(self: HandleType, stop: Any) -> Any:
    return Rng.randrange if self.kind is Rng else None


@types_calls_of(bool, operator.not_)
def _truth(value: Any) -> Any:
    return types.boolean if isinstance(value, HandleType | SeveralType) else None


@lower_builtin(bool, HandleType)
def _is_something(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return is_present(builder, values[0])


@lower_builtin(bool, SeveralType)
def _has_any(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.icmp_signed(">", builder.extract_value(values[0], 2), INTEGER(0))


@lower_builtin(operator.not_, HandleType)
@lower_builtin(operator.not_, SeveralType)
def _is_nothing(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.not_(context.get_function(bool, signature)(builder, values))


@lower_cast(HandleType, types.Optional)
def _to_optional(context: Any, builder: Any, source: Any, target: Any, handle: Any) -> Any:
    something = context.make_optional_value(builder, source, handle)
    return builder.select(is_present(builder, handle), something, context.make_optional_none(builder, source))


@types_calls_of(len, length_of_iterator)  # the second is for np.array([... for move in moves])
def _length(several: Any) -> Any:
    return types.int64 if isinstance(several, SeveralType | WalkType) else None


@lower_builtin(length_of_iterator, WalkType)
@lower_builtin(len, SeveralType)
def _count(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 2)


@types_calls_of(operator.getitem)
def _item(several: Any, index: Any) -> Any:
    return several.item if isinstance(several, SeveralType) and isinstance(index, types.Integer) else None


@lower_builtin(operator.getitem, SeveralType, types.Integer)
def _take(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    words, rows, count = cgutils.unpack_tuple(builder, values[0], 3)
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    index = builder.select(cgutils.is_neg_int(builder, index), builder.add(index, count), index)
    raise_if(context, builder, builder.icmp_unsigned(">=", index, count), IndexError, "index out of range")
    return made(context, builder, signature.return_type, words, builder.load(builder.gep(rows, [index])))


@lower_builtin("getiter", SeveralType)
def _begin_loop(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    place = cgutils.alloca_once_value(builder, INTEGER(0))
    return made(context, builder, signature.return_type, *cgutils.unpack_tuple(builder, values[0], 3), place)


@lower_builtin("iternext", WalkType)
@iternext_impl(RefType.BORROWED)
def _step(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    words, rows, count, place = cgutils.unpack_tuple(builder, values[0], 4)
    index = builder.load(place)
    result.set_valid(builder.icmp_signed("<", index, count))
    with builder.if_then(result.is_valid()):
        row = builder.load(builder.gep(rows, [index]))
        result.yield_(made(context, builder, signature.args[0].yield_type, words, row))
        builder.store(builder.add(index, INTEGER(1)), place)

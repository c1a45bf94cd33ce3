"""`==`, `in` and `hand_to` in compiled code. A name in quotes becomes its hash while compiling."""

import operator
from typing import Any

from numba.extending import lower_builtin, overload

from evobalance.sim.jit.internals import cgutils, get_code_point, types
from evobalance.sim.vocabulary import NOBODY
from evobalance.strategies.plugins.decorators import hand_to
from evobalance.strategies.plugins.handle_types import INTEGER, HandleType, SeveralType, types_calls_of
from evobalance.strategies.plugins.handles import WORD, Named, kind_name
from evobalance.strategies.plugins.lowering import is_present, raise_if
from evobalance.strategies.plugins.name_hashes import code_point, hash_of
from evobalance.strategies.plugins.observation import Observation

_TEXT = (types.StringLiteral, types.UnicodeType)


@overload(code_point, strict=False)
def _code_point(text: Any, place: Any) -> Any:
    return lambda text, place: get_code_point(text, place) + 0


def _name_hash(context: Any, builder: Any, of: Any, name: Any) -> Any:
    if isinstance(of, types.StringLiteral):
        return INTEGER(hash_of(of.literal_value))
    return context.compile_internal(builder, hash_of, types.int64(of), [name])


def _place_of(builder: Any, wanted: Any, start: Any, count: Any, stride: int = 1) -> Any:
    """Of a word among `count` of them, or NOBODY."""
    found = cgutils.alloca_once_value(builder, INTEGER(NOBODY))
    with cgutils.for_range(builder, count, intp=INTEGER) as loop:
        word = builder.load(builder.gep(start, [builder.mul(loop.index, INTEGER(stride))]))
        with builder.if_then(builder.icmp_signed("==", word, wanted)):
            builder.store(loop.index, found)
            loop.do_break()
    return builder.load(found)


def _stands_for(handle: Any, other: Any) -> bool:
    """Whether `other` can stand for a handle of this type: as another, as None, or by name."""
    if not isinstance(handle, HandleType):
        return False
    is_name = isinstance(other, _TEXT) and issubclass(handle.kind, Named)
    return is_name or other in (handle, types.none, types.Optional(handle))


def _row_of(context: Any, builder: Any, handle: HandleType, words: Any, of: Any, other: Any, is_needed: Any) -> Any:
    if of == types.none:
        return INTEGER(NOBODY)
    if isinstance(of, types.Optional):
        optional = context.make_helper(builder, of, other)
        row = builder.extract_value(optional.data, 1)
        return builder.select(cgutils.as_bool_bit(builder, optional.valid), row, INTEGER(NOBODY))
    if of == handle:
        return builder.extract_value(other, 1)
    kind = handle.kind
    hashes = builder.gep(words, [INTEGER(Observation.offset_of(kind._array) // WORD)])
    count = INTEGER(Observation.DTYPE[kind._array].shape[0])
    row = _place_of(builder, _name_hash(context, builder, of, other), hashes, count, kind._stride)
    is_unknown = builder.and_(is_needed, cgutils.is_neg_int(builder, row))
    raise_if(context, builder, is_unknown, LookupError, f"there is no such {kind_name(kind)} in this game")
    return row


def _equals(context: Any, builder: Any, arguments: Any, values: Any) -> Any:
    order = 1 if isinstance(arguments[0], HandleType) else -1
    (of, other_of), (handle, other) = arguments[::order], values[::order]
    words, row = cgutils.unpack_tuple(builder, handle, 2)
    present = is_present(builder, handle)
    same = builder.icmp_signed("==", row, _row_of(context, builder, of, words, other_of, other, present))
    return builder.and_(same, present) if isinstance(other_of, _TEXT) else same


@types_calls_of(operator.eq, operator.ne)
def _comparison(one: Any, other: Any) -> Any:
    return types.boolean if _stands_for(one, other) or _stands_for(other, one) else None


def _equal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _equals(context, builder, signature.args, values)


def _unequal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.not_(_equals(context, builder, signature.args, values))


def _identical(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if not _stands_for(*signature.args) and not _stands_for(*signature.args[::-1]):
        raise TypeError("`is` compares things of two kinds: {} and {}".format(*signature.args))
    return _equal(context, builder, signature, values)


for _other in (HandleType, types.NoneType, types.Optional, *_TEXT):
    for _pair in {(HandleType, _other), (_other, HandleType)}:
        lower_builtin(operator.eq, *_pair)(_equal)
        lower_builtin(operator.ne, *_pair)(_unequal)
        if _other not in _TEXT:
            lower_builtin(operator.is_, *_pair)(_identical)


@types_calls_of(operator.contains)
def _membership(among: Any, item: Any) -> Any:
    if isinstance(among, types.BaseTuple):
        return types.boolean if among.count and all(_stands_for(item, each) for each in among) else None
    return types.boolean if isinstance(among, SeveralType) and _stands_for(among.item, item) else None


@lower_builtin(operator.contains, SeveralType, types.Any)
def _is_among(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    words, rows, count = cgutils.unpack_tuple(builder, values[0], 3)
    row = _row_of(context, builder, signature.args[0].item, words, signature.args[1], values[1], cgutils.true_bit)
    return builder.not_(cgutils.is_neg_int(builder, _place_of(builder, row, rows, count)))


@lower_builtin(operator.contains, types.Tuple, HandleType)
@lower_builtin(operator.contains, types.UniTuple, HandleType)
def _is_one_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    among, handle = signature.args
    found = cgutils.false_bit
    for of, each in zip(among, cgutils.unpack_tuple(builder, values[0], among.count), strict=True):
        found = builder.or_(found, _equals(context, builder, (handle, of), (values[1], each)))
    return found


@types_calls_of(hand_to)
def _hand_off(name: Any) -> Any:
    return types.int64 if isinstance(name, _TEXT) else None


@lower_builtin(hand_to, types.Any)
def _hand_to(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.neg(_name_hash(context, builder, signature.args[0], values[0]))

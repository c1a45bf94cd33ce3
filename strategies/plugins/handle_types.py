"""Numba's types for the handles of `view`: where the observation's words start, and a row. None can be written."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.extending import models, register_model

from evobalance.sim.jit.internals import AbstractTemplate, cgutils, infer_global, types
from evobalance.strategies.plugins.handles import Handle, kind_name

WORDS = types.CPointer(types.int64)
INTEGER = ir.IntType(64)


class HandleType(types.Type):  # type: ignore[misc]
    """The row NOBODY behaves as None does in Python."""

    members = (("words", WORDS), ("row", types.int64))

    def __init__(self, kind: type[Handle]) -> None:
        self.kind = kind
        super().__init__(kind_name(kind))


class SeveralType(types.SimpleIterableType):  # type: ignore[misc]
    members = (("words", WORDS), ("rows", WORDS), ("count", types.int64))

    def __init__(self, item: HandleType) -> None:
        self.item = item
        super().__init__(f"sequence of {item}", WalkType(item))


class WalkType(types.SimpleIteratorType):  # type: ignore[misc]
    members = (*SeveralType.members, ("place", types.EphemeralPointer(types.int64)))

    def __init__(self, item: HandleType) -> None:
        super().__init__(f"loop over {item}", item)


@register_model(HandleType)
@register_model(SeveralType)
@register_model(WalkType)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, of: Any) -> None:
        super().__init__(manager, of, list(of.members))


def made(context: Any, builder: Any, of: Any, *members: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, members, context.get_value_type(of))


def types_calls_of(*functions: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Register a function from the types of the arguments to the type of the result, or to None if it has no say."""

    def register(result_of: Callable[..., Any]) -> None:
        def generic(_: Any, arguments: Any, keywords: Any) -> Any:
            fits = not keywords and len(arguments) == result_of.__code__.co_argcount
            result = result_of(*arguments) if fits else None
            return result and result(*arguments)

        for function in functions:
            # Naming the target puts this before Numba's own rules, which take any tuple for `in`.
            members = {"key": function, "generic": generic, "prefer_literal": True, "metadata": {"target": "cpu"}}
            infer_global(function)(type(result_of.__name__, (AbstractTemplate,), members))

    return register

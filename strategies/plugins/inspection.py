"""Refuses what Numba would compile without a word, and then get silently wrong."""

from collections.abc import Iterator
from typing import Any

from numba.core import ir, types

from evobalance.strategies.plugins.failures import at_line, is_users
from evobalance.strategies.plugins.marks import hand_to


class Refusal(Exception):
    pass


def inspect_plugin(dispatcher: Any) -> None:
    (result,) = dispatcher.overloads.values()
    returned = result.signature.return_type
    for place, kind in _returns(result.type_annotation):
        if not isinstance(kind.type if isinstance(kind, types.Optional) else kind, types.Integer | types.NoneType):
            raise Refusal(f"it returns {_article(kind)}, but must return an index into `moves`.{_at(place)}")
    if not isinstance(returned.type if isinstance(returned, types.Optional) else returned, types.Integer):
        if any(_returns(result.type_annotation)):  # one that only raises will say so in its first game
            raise Refusal(f"it returns {_article(returned)}, but must return an index into `moves`.")
    _inspect_calls(dispatcher, set())


def _article(kind: Any) -> str:
    plain = {types.NoneType: "None", types.Boolean: "True or False", types.Float: "a float"}
    plain |= {types.StringLiteral: "text", types.UnicodeType: "text"}
    return next((words for of, words in plain.items() if isinstance(kind, of)), f"a value of the type `{kind}`")


def _statements(typed: Any) -> Iterator[Any]:
    for block in typed.blocks.values():
        yield from block.body


def _returns(typed: Any) -> Iterator[tuple[Any, Any]]:
    """The type at each `return`, before Numba makes one type of them all and so 1 of True."""
    for statement in _statements(typed):
        if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Expr) and statement.value.op == "cast":
            yield statement.loc, typed.typemap[statement.value.value.name]


def _inspect_calls(dispatcher: Any, seen: set[Any]) -> None:
    seen.add(dispatcher)
    for result in dispatcher.overloads.values():
        typed = result.type_annotation
        if not hasattr(typed, "typemap"):  # from Numba's cache, which ignores `boundscheck`
            raise Refusal(_unchecked(dispatcher.py_func.__name__))
        for statement in _statements(typed):
            if isinstance(statement, ir.Assign):
                kind = typed.typemap.get(statement.target.name)
                if objection := _objection(kind, statement.value, typed):
                    raise Refusal(objection + _at(statement.loc))
                if isinstance(kind, types.Dispatcher) and kind.dispatcher not in seen:
                    _inspect_calls(kind.dispatcher, seen)


def _objection(kind: Any, value: Any, typed: Any) -> str | None:
    if isinstance(kind, types.RecursiveCall):
        return "a function calls itself, which compiled code cannot guard. Write a loop, or use compiled=False."
    if isinstance(kind, types.Dispatcher) and not kind.dispatcher.targetoptions.get("boundscheck"):
        return _unchecked(kind.dispatcher.py_func.__name__)
    if isinstance(kind, types.FunctionType | types.ExternalFunctionPointer):
        return _unchecked(value.name if isinstance(value, ir.Global | ir.FreeVar) else "a function")
    function = kind.typing_key if isinstance(kind, types.Function) else None
    if hasattr(function, "__code__") and is_users(function.__code__.co_filename):
        return _unchecked(function.__name__)
    if _is_random(function):
        return "it draws random numbers that the seed does not fix. Use rng.random() or rng.randrange(n)."
    if function is None and isinstance(value, ir.Expr) and value.op == "call":
        return _misnamed_built_in(value, typed)
    return None


def _is_random(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    modules = (getattr(function, "__module__", None) or "", type(owner).__module__)
    return any(module == "random" or module.startswith("numpy.random") for module in modules)


def _misnamed_built_in(call: Any, typed: Any) -> str | None:
    if getattr(typed.typemap[call.func.name], "typing_key", None) is hand_to and call.args:
        try:
            hand_to(getattr(typed.typemap[call.args[0].name], "literal_value", "random"))
        except LookupError as error:
            return str(error)
    return None


def _unchecked(name: str) -> str:
    return f"{name} would be compiled without checks on its indexes. Mark it with evobalance's @helper alone."


def _at(place: Any) -> str:
    return at_line(place.filename, place.line) if place.line else ""

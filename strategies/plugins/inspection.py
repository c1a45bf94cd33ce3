"""Why a plug-in is refused, in a line or two: Numba would get it silently wrong, or cannot compile it."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

from evobalance.config.names import printable
from evobalance.sim.jit.internals import numba_ir, types
from evobalance.strategies.plugins import view
from evobalance.strategies.plugins.decorators import hand_to
from evobalance.strategies.plugins.failures import at_line, is_users
from evobalance.strategies.plugins.handle_types import HandleType
from evobalance.strategies.plugins.handles import Handle, cannot_change, no_such_name


class Refusal(Exception):
    pass


def inspect_plugin(dispatcher: Any) -> None:
    (result,) = dispatcher.overloads.values()
    returns = list(_returns(result.type_annotation))
    # None beside an index is found in play, where it happens: Numba also sees it on paths that are never taken.
    is_ever_index = any(_is_index(kind) for _, kind in returns)
    for place, kind in returns:
        if not _is_index(kind) and not (kind == types.none and is_ever_index):
            raise Refusal(f"it returns {_article(kind)}, but must return an index into `moves`.{_at(place)}")
    _inspect_calls(dispatcher, set())


def _is_index(kind: Any) -> bool:
    return isinstance(kind.type if isinstance(kind, types.Optional) else kind, types.Integer)


def _article(kind: Any) -> str:
    plain = {types.NoneType: "None", types.Boolean: "True or False", types.Float: "a float"}
    plain |= {types.StringLiteral: "text", types.UnicodeType: "text"}
    return next((words for of, words in plain.items() if isinstance(kind, of)), f"a value of the type `{kind}`")


def _assignments(typed: Any) -> list[Any]:
    return [each for block in typed.blocks.values() for each in block.find_insts(numba_ir.Assign)]


def _is(value: Any, operation: str) -> bool:
    return isinstance(value, numba_ir.Expr) and value.op == operation


def _returns(typed: Any) -> Iterator[tuple[Any, Any]]:
    """The type of each value that can reach a `return`, before Numba makes one type of them all and so 1 of True."""
    assignments = _assignments(typed)
    waiting = [(each.loc, each.value.value) for each in assignments if _is(each.value, "cast")]
    seen = set()
    while waiting:
        place, variable = waiting.pop()
        if isinstance(variable, numba_ir.Var) and variable.name not in seen:
            seen.add(variable.name)
            yield place, typed.typemap[variable.name]
            for each in assignments:
                if each.target.name == variable.name:
                    sources = each.value.incoming_values if _is(each.value, "phi") else [each.value]
                    waiting += [(place, source) for source in sources]


def _inspect_calls(dispatcher: Any, seen: set[Any]) -> None:
    seen.add(dispatcher)
    for result in dispatcher.overloads.values():
        typed = result.type_annotation
        for statement in _assignments(typed):
            kind = typed.typemap.get(statement.target.name)
            if objection := _objection(kind, statement.value) or _objection_to_call(statement.value, typed):
                raise Refusal(objection + _at(statement.loc))
            if isinstance(kind, types.Dispatcher) and kind.dispatcher not in seen:
                _inspect_calls(kind.dispatcher, seen)


def _objection(kind: Any, value: Any) -> str | None:
    if isinstance(kind, types.RecursiveCall):
        return "a function calls itself, which compiled code cannot guard. Write a loop, or use compiled=False."
    if isinstance(kind, types.Dispatcher) and not _is_checked(kind.dispatcher):
        return _unchecked(kind.dispatcher.py_func.__name__)
    if isinstance(kind, types.FunctionType | types.ExternalFunctionPointer):
        return _unchecked(value.name if isinstance(value, numba_ir.Global | numba_ir.FreeVar) else "a function")
    function = kind.typing_key if isinstance(kind, types.Function) else None
    if inspect.isfunction(function) and is_users(function.__code__.co_filename):  # as under @register_jitable
        return _unchecked(function.__name__)
    if _is_random(function):
        return "it draws random numbers that the seed does not fix. Use rng.random() or rng.randrange(n)."
    return None


def _is_checked(dispatcher: Any) -> bool:
    """Numba compiles a lambda on its own, with no checks. Only arrays need them."""
    typings = [result.type_annotation for result in dispatcher.overloads.values()]
    if not all(hasattr(typed, "typemap") for typed in typings):  # from Numba's cache, which ignores `boundscheck`
        return False
    is_inner = dispatcher.py_func.__code__.co_flags & inspect.CO_NESTED
    has_array = any(isinstance(kind, types.Buffer) for typed in typings for kind in typed.typemap.values())
    return bool(dispatcher.targetoptions.get("boundscheck") or (is_inner and not has_array))


def _is_random(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    modules = (getattr(function, "__module__", None) or "", type(owner).__module__)
    return any(module == "random" or module.startswith("numpy.random") for module in modules)


def _objection_to_call(call: Any, typed: Any) -> str | None:
    if not _is(call, "call") or not call.args:
        return None
    function, argument = getattr(typed.typemap[call.func.name], "typing_key", None), typed.typemap[call.args[0].name]
    if function in (str, repr) and isinstance(getattr(argument, "type", argument), HandleType):
        return f'compiled code has no text for this {argument}. Compare it is: move.action == "feed".'
    if function is hand_to and isinstance(argument, types.StringLiteral):
        try:
            hand_to(argument.literal_value)
        except LookupError as error:
            return str(error)
    return None


def _unchecked(name: str) -> str:
    return f"{name} would be compiled without checks on its indexes. Mark it with evobalance's @helper alone."


def _at(place: Any) -> str:
    return at_line(place.filename, place.line) if place.line else ""


_WAY_OUT = "Numba compiles only a part of Python; @strategy(compiled=False) runs all of it, slowly."


def explained(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    places = [(file, int(line)) for file, line in re.findall(r'File "(.+)", line (\d+)', text) if is_users(file)]
    where = at_line(*places[0]) if places else ""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in")]
    cause = lines[0] if lines else type(error).__name__
    if plain_words := _in_plain_words(cause):
        return plain_words + where
    if cause.startswith("No implementation") and (call := re.search(r">>> (.*)", text)):
        cause = f"compiled code cannot do {call[1]}"
    return f"{printable(cause, 300)}{where}\n{_WAY_OUT}"


def _in_plain_words(cause: str) -> str | None:
    read = re.match(r"Unknown attribute '(\w+)' of type (?:OptionalType\()?(\w+)", cause)
    if read and (kind := _kind(read[2])):
        return no_such_name(kind, read[1])
    write = re.match(r"(?:No definition for lowering |Cannot resolve setattr: \()(\w+)\)?\.(\w+) =", cause)
    if write and (kind := _kind(write[1])):
        return cannot_change(kind, write[2])
    if plain := re.match(r"Untyped global name '(\w+)'.*<class 'function'>", cause):
        return f"it calls {plain[1]}, which is plain Python. Put evobalance's @helper above that function."
    if "yield in a closure" in cause:
        return "a generator expression needs square brackets here, as in sum([a.need for a in view.animals])."
    return cause if cause.startswith("NameError") else None


def _kind(name: str) -> type[Handle] | None:
    return getattr(view, name.capitalize(), None)

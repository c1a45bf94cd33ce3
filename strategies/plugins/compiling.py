"""Compiles a plug-in, and says in a few lines why it cannot."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numba
from numba.core import cgutils, types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, typeof_impl

from evobalance.config.names import printable
from evobalance.errors import InputError
from evobalance.strategies.plugins import comparing, view  # noqa: F401 (comparing registers with Numba)
from evobalance.strategies.plugins.calls import FAILED
from evobalance.strategies.plugins.failures import at_line, is_users
from evobalance.strategies.plugins.handle_types import INTEGER, HandleType, SeveralType, made
from evobalance.strategies.plugins.handles import LISTED, WORD, cannot_change, no_such_name
from evobalance.strategies.plugins.inspection import Refusal, inspect_plugin
from evobalance.strategies.plugins.marks import Helper, Marked, Plugin
from evobalance.strategies.plugins.sight import Sight

_SIGHT = numba.from_dtype(Sight.DTYPE)
_ARGUMENTS = (HandleType(view.View), SeveralType(HandleType(view.Move)), HandleType(view.Rng))
_DISPATCHERS: dict[Marked, Any] = {}  # of the plug-in being compiled, and of all that it calls

_PLAIN = "Numba compiles only a part of Python; @strategy(compiled=False) runs all of it, slowly."


class Compiled(NamedTuple):
    entry: Callable[[Sight], int]
    address: int  # of `entry`, which holds while this lives
    parts: list[Any]


def compile_plugin(plugin: Plugin) -> Compiled:
    with global_compiler_lock:
        try:
            return _compile(plugin)
        except Exception as error:
            raise InputError(f'The plug-in "{plugin.name}" cannot be compiled: {_explained(error)}') from error
        finally:
            _DISPATCHERS.clear()


def _compile(plugin: Plugin) -> Compiled:
    if numba.config.BOUNDSCHECK == 0:
        raise Refusal("NUMBA_BOUNDSCHECK=0 would leave its indexes unchecked. Unset that variable.")
    decide = _dispatcher(plugin)

    def entry(sight: Sight) -> Any:
        answer = decide(*_arguments(sight))
        if answer is None:
            return FAILED
        return answer

    # With no result type asked for: Numba would turn 0.7 into 0 without a word.
    decide.get_call_template(_ARGUMENTS, {})
    inspect_plugin(decide)
    dispatcher = numba.njit(types.int64(_SIGHT), nogil=True, no_cfunc_wrapper=True)(entry)
    (result,) = dispatcher.overloads.values()
    address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    return Compiled(dispatcher, address, list(_DISPATCHERS.values()))


def _dispatcher(marked: Marked) -> Any:
    if marked not in _DISPATCHERS:
        options = {"boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        _DISPATCHERS[marked] = numba.njit(**options)(marked.function)
    return _DISPATCHERS[marked]


@typeof_impl.register(Helper)
@typeof_impl.register(Plugin)
def _type_of_marked(marked: Marked, _: Any) -> Any:
    return types.Dispatcher(_dispatcher(marked))


@intrinsic  # type: ignore[untyped-decorator]
def _arguments(_: Any, sight: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], INTEGER.as_pointer())
        span = Sight.offset_of("move_span") // WORD
        start, end = (builder.load(cgutils.gep_inbounds(builder, words, span + part)) for part in (0, 1))
        rows = builder.gep(words, [builder.add(start, INTEGER(LISTED))])
        members = ((words, INTEGER(0)), (words, rows, builder.sub(end, start)), (words, INTEGER(0)))
        handles = [made(context, builder, of, *each) for of, each in zip(_ARGUMENTS, members, strict=True)]
        return context.make_tuple(builder, signature.return_type, handles)

    return types.Tuple(_ARGUMENTS)(sight), generate


def _explained(error: Exception) -> str:
    """Numba's own message runs to dozens of lines. Its first sentence and its first line of the user's are the cause."""
    if isinstance(error, Refusal):
        return str(error)
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    places = [(file, int(line)) for file, line in re.findall(r'File "(.+)", line (\d+)', text) if is_users(file)]
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in")]
    cause = " ".join(lines[:3]) if lines and lines[0].startswith("No implementation") else next(iter(lines), "")
    where = at_line(*places[0]) if places else ""
    if plain_words := _in_plain_words(cause):
        return plain_words + where
    return f"{printable(cause or type(error).__name__, 300)}{where}\n{_PLAIN}"


def _in_plain_words(cause: str) -> str | None:
    if found := re.match(r"(Unknown|Cannot resolve setattr).*?'?(\w+)'? of type (?:OptionalType\()?(\w+)", cause):
        if kind := getattr(view, found[3].capitalize(), None):
            return no_such_name(kind, found[2])
    if (found := re.match(r"Cannot resolve setattr: \((\w+)\)\.(\w+)", cause)) and hasattr(view, found[1].capitalize()):
        return cannot_change(getattr(view, found[1].capitalize()), found[2])
    if found := re.match(r"Untyped global name '(\w+)'.*<class 'function'>", cause):
        return (
            f"it calls {found[1]}, which is plain Python. Put @helper above it, after `from evobalance import helper`."
        )
    if found := re.match(r"No implementation of function.*?>>> (.*)", cause):
        return None if not found[1] else f"compiled code cannot do {printable(found[1], 200)}. {_PLAIN}"
    if "yield in a closure" in cause:
        return "a generator expression needs square brackets here, as in sum([a.need for a in view.animals])."
    return None

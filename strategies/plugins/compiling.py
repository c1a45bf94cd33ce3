"""Compiles a plug-in, with every index checked, for the decider to call by its address."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any, NamedTuple

import numba
from numba.extending import intrinsic, typeof_impl

from evobalance.errors import InputError
from evobalance.sim.jit.callback import FAILED
from evobalance.sim.jit.internals import cgutils, global_compiler_lock, registry, types
from evobalance.sim.jit.internals.cache import KernelCache
from evobalance.sim.jit.internals.linking import address_of
from evobalance.strategies.plugins import operators, view  # noqa: F401 (operators registers with Numba)
from evobalance.strategies.plugins.decorators import Helper, Marked, Plugin
from evobalance.strategies.plugins.failures import is_users
from evobalance.strategies.plugins.fingerprint import fingerprint
from evobalance.strategies.plugins.handle_types import INTEGER, HandleType, SeveralType, made
from evobalance.strategies.plugins.handles import LISTED, WORD
from evobalance.strategies.plugins.inspection import Refusal, explained, inspect_plugin
from evobalance.strategies.plugins.observation import Observation

_OBSERVATION = numba.from_dtype(Observation.DTYPE)
_ARGUMENTS = (HandleType(view.View), SeveralType(HandleType(view.Move)), HandleType(view.Rng))
_DISPATCHERS: dict[Marked, Any] = {}  # of the plug-in being compiled, and of all that it calls


class Compiled(NamedTuple):
    entry: Callable[[Observation], int]
    address: int  # of `entry`, which holds while this lives
    parts: list[Any]


def compile_plugin(plugin: Plugin) -> Compiled:
    with global_compiler_lock:
        try:
            return _compile(plugin)
        except Exception as error:
            raise InputError(f'The plug-in "{plugin.name}" cannot be compiled: {explained(error)}') from error
        finally:
            _DISPATCHERS.clear()


def _compile(plugin: Plugin) -> Compiled:
    if numba.config.BOUNDSCHECK == 0:
        raise Refusal("NUMBA_BOUNDSCHECK=0 would leave its indexes unchecked. Unset that variable.")
    cache = KernelCache(compile_plugin, f"{plugin.function.__module__} {fingerprint(plugin)}")
    with suppress(ImportError):  # a helper's module may have another name by now
        if stored := cache.load_overload((_OBSERVATION,), registry.cpu_target.target_context):
            return Compiled(stored.entry_point, address_of(stored), [stored])
    decide = _dispatcher(plugin)

    # With no result type asked for: Numba would turn 0.7 into 0 without a word.
    decide.get_call_template(_ARGUMENTS, {})
    inspect_plugin(decide)
    only_raises = decide.nopython_signatures[0].return_type == types.none

    def entry(observation: Observation) -> Any:
        answer = decide(*_arguments(observation))
        if only_raises:
            return FAILED
        return answer  # None raises here

    dispatcher = numba.njit(types.int64(_OBSERVATION), nogil=True, no_cfunc_wrapper=True)(_unique(entry))
    (result,) = dispatcher.overloads.values()
    if all(is_users(marked.function.__code__.co_filename) for marked in _DISPATCHERS):  # all that a fingerprint covers
        cache.save_overload((_OBSERVATION,), result)
    return Compiled(dispatcher, address_of(result), list(_DISPATCHERS.values()))


def _dispatcher(marked: Marked) -> Any:
    if marked not in _DISPATCHERS:
        options = {"boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        _DISPATCHERS[marked] = numba.njit(**options)(_unique(marked.function))
    return _DISPATCHERS[marked]


def _unique(function: Any) -> FunctionType:
    """Numba's symbols are unique only within a process. An edited bot must not be linked to its cached self."""
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__, copy.__module__ = function.__kwdefaults__, function.__module__
    copy.__qualname__ = f"{function.__qualname__}_{uuid.uuid4().hex}"
    return copy


@typeof_impl.register(Helper)
@typeof_impl.register(Plugin)
def _type_of_marked(marked: Marked, _: Any) -> Any:
    return types.Dispatcher(_dispatcher(marked))


@intrinsic
def _arguments(_: Any, observation: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], INTEGER.as_pointer())
        span = Observation.offset_of("move_span") // WORD
        start, end = (builder.load(cgutils.gep_inbounds(builder, words, span + part)) for part in (0, 1))
        rows = builder.gep(words, [builder.add(start, INTEGER(LISTED))])
        members = ((words, INTEGER(0)), (words, rows, builder.sub(end, start)), (words, INTEGER(0)))
        handles = [made(context, builder, of, *each) for of, each in zip(_ARGUMENTS, members, strict=True)]
        return context.make_tuple(builder, signature.return_type, handles)

    return types.Tuple(_ARGUMENTS)(observation), generate

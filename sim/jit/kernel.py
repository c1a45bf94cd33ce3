"""`@kernel`: a function that is compiled when it is first used, and cached on disk.

Kernels release the GIL and cannot allocate: Python makes the arrays and records, and kernels fill them.
Arguments are positional. Those annotated `int`, `float` or `bool` are widened, so each kernel compiles once.
"""

import functools
import inspect
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import lower_builtin

from evobalance.sim.jit.internals import AbstractTemplate, infer_global, types
from evobalance.sim.jit.internals.cache import KernelCache, read_source
from evobalance.sim.jit.internals.linking import LateLink, address_of, compile_fragment, libraries_behind, program
from evobalance.sim.jit.record import COMPILER_IS_OFF, Record

F = TypeVar("F", bound=Callable[..., Any])

_MAKING = threading.Lock()  # or two threads would each compile their own
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}


def kernel(function: F) -> F:
    return function if COMPILER_IS_OFF else cast(F, Kernel(function))


def inlined(function: F) -> F:
    """A kernel that is always copied into its callers, where a profile shows that the call is the cost."""
    return function if COMPILER_IS_OFF else cast(F, Kernel(function, "alwaysinline"))


def rare(function: F) -> F:
    """A kernel that the base game never reaches. It stays out of its callers, whose loops it would slow."""
    return function if COMPILER_IS_OFF else cast(F, Kernel(function, "noinline"))


def shared(function: F) -> F:
    """A large kernel that is compiled by itself, once for all its callers. They find it when they first call it."""
    return function if COMPILER_IS_OFF else cast(F, SharedKernel(function))


def only_for(kind: type[Record]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A kernel that does nothing, at no cost, unless its first argument is of this kind of record or extends it."""

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        if COMPILER_IS_OFF:
            return lambda record, *rest: function(record, *rest) if isinstance(record, kind) else None
        return Kernel(function, "alwaysinline", only_for=kind)

    return decorate


class Kernel:
    _is_shared = False

    def __init__(self, function: Callable[..., Any], *attributes: str, only_for: type[Record] | None = None) -> None:
        self._only_for = only_for
        functools.update_wrapper(self, function)
        self._function = function
        self._attributes = attributes  # for LLVM
        self._fragments: dict[tuple[Any, ...], Any] = {}
        self._hints = [parameter.annotation for parameter in inspect.signature(function).parameters.values()]
        self._dispatcher: Any = None
        self._address = 0
        read_source(function.__module__)
        self._let_kernels_call()

    def __call__(self, *arguments: Any) -> Any:
        return self.dispatcher()(*arguments)

    def address(self) -> int:
        """Where the machine code starts, for a kernel that takes only records and numbers."""
        if not self._address:  # spelling out the types takes as long as a thousand games
            result = self.compile()
            assert result.signature.return_type == _SCALARS[self._function.__annotations__["return"]]
            self._address = address_of(result)
        return self._address

    def compile(self, *examples: Any) -> Any:
        """Without a call. `examples` stand for its arguments that are neither records nor numbers."""
        others = map(numba.typeof, examples)
        arguments = tuple(
            numba.from_dtype(hint.DTYPE) if hasattr(hint, "DTYPE") else _SCALARS.get(hint) or next(others)
            for hint in self._hints
        )
        self.dispatcher().compile(arguments)
        return self.dispatcher().overloads[arguments]

    def is_compiled(self) -> bool:
        """In this process or on disk, for some arguments."""
        return bool(self._dispatcher and self._dispatcher.overloads) or KernelCache(self._function).has_any()

    def dispatcher(self) -> Any:
        with _MAKING:
            self._dispatcher = self._dispatcher or program(self._function, self._is_shared)
            return self._dispatcher

    def _fragment(self, given: tuple[Any, ...]) -> Any:
        pairs = zip(self._hints, given, strict=True)
        arguments = tuple(_SCALARS.get(hint) or types.unliteral(actual) for hint, actual in pairs)
        if arguments not in self._fragments:
            returns = _SCALARS.get(self._function.__annotations__.get("return"))  # type: ignore[arg-type]
            self._fragments[arguments] = compile_fragment(self._function, arguments, returns, self._attributes)
        return self._fragments[arguments]

    def _does_nothing_for(self, arguments: tuple[Any, ...]) -> bool:
        return self._only_for is not None and not set(self._only_for.DTYPE.names or ()) <= set(arguments[0].fields)

    def _type_call(self, arguments: tuple[Any, ...]) -> Any:
        return types.none(*arguments) if self._does_nothing_for(arguments) else self._fragment(arguments).signature

    def _lower_call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if self._does_nothing_for(signature.args):
            return context.get_dummy_value()
        fragment = self._fragment(signature.args)
        context.add_linking_libs(libraries_behind(fragment))
        return context.call_internal(builder, fragment.fndesc, signature, arguments)

    def _let_kernels_call(self) -> None:
        def type_call(_: Any, arguments: tuple[Any, ...], keywords: Any) -> Any:
            return None if keywords else self._type_call(arguments)

        template = type(self._function.__name__, (AbstractTemplate,), {"key": self, "generic": type_call})
        infer_global(self, types.Function(template))
        lower_builtin(self, types.VarArg(types.Any))(lambda *call: self._lower_call(*call))


class SharedKernel(Kernel):
    _is_shared = True

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._link = LateLink(f"{function.__module__}.{function.__name__}", self.address)

    def _type_call(self, arguments: tuple[Any, ...]) -> Any:
        widened = (_SCALARS.get(hint, actual) for hint, actual in zip(self._hints, arguments, strict=True))
        return _SCALARS[self._function.__annotations__["return"]](*widened)

    def _lower_call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return self._link.call(context, builder, signature, arguments)

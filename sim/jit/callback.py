"""Calling code by its address, so that a kernel compiles once whoever decides its moves, a plug-in included."""

import ctypes
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from evobalance.sim.jit.internals import cgutils, types
from evobalance.sim.jit.internals.linking import call_object
from evobalance.sim.jit.kernel import Kernel
from evobalance.sim.jit.primitives import compiled_as
from evobalance.sim.jit.record import Record, bytes_of

FAILED = -1  # what `attempt` gives
_PLAIN_CALLBACKS: "WeakValueDictionary[int, Callback]" = WeakValueDictionary()


class Callback:
    """`function(subject, own) -> int` with its own record bound. Its addresses hold while this object lives."""

    def __init__(self, function: Callable[[Any, Any], int], own: Record) -> None:
        self.function = function
        self.own = own
        self.code = function.address() if isinstance(function, Kernel) else 0
        self.data = int(bytes_of(own).ctypes.data)
        _PLAIN_CALLBACKS[self.data] = self


def _call_back(_: Any, code: Any, subject: Any, data: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, arguments = context.call_conv, (subject, types.voidptr)
        function = builder.inttoptr(values[0], convention.get_function_type(types.int64, arguments).as_pointer())
        own = builder.inttoptr(values[2], cgutils.voidptr_t)
        status, result = convention.call_function(builder, function, types.int64, arguments, (values[1], own))
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, subject, types.int64), generate


@compiled_as(_call_back)
def call_back(code: int, subject: Record, data: int) -> int:
    """Call a `Callback` by its two addresses. What it raises reaches Python."""
    callback = _PLAIN_CALLBACKS[data]
    return callback.function(subject, callback.own)


def _attempt(_: Any, code: Any, subject: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        function = builder.inttoptr(values[0], convention.get_function_type(types.int64, (subject,)).as_pointer())
        status, result = convention.call_function(builder, function, types.int64, (subject,), values[1:])
        return builder.select(status.is_ok, result, result.type(FAILED))

    return types.int64(types.int64, subject), generate


@compiled_as(_attempt)
def attempt(code: int, subject: Record) -> int:
    """Call the compiled function at this address. FAILED if it raises, as it is with the compiler off."""
    return FAILED


def _call_python(_: Any, address: Any, *numbers: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        call_object(context, builder, values[0], cgutils.unpack_tuple(builder, values[1]))
        return context.get_dummy_value()

    return types.none(types.int64, types.StarArgTuple.from_types([types.int64] * len(numbers))), generate


@compiled_as(_call_python)
def call_python(address: int, *numbers: int) -> None:
    """Call the object that has this `id`. What it raises, Ctrl-C too, reaches the Python that started the kernel."""
    ctypes.cast(address, ctypes.py_object).value(*numbers)

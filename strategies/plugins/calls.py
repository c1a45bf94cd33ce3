"""The ways out of a cached kernel into code that did not exist when it was compiled."""

import ctypes
from typing import Any

from numba.core import cgutils, types

from evobalance.sim.jit.primitives import compiled_as
from evobalance.sim.jit.record import Record

FAILED = -1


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


def _call_python(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        result = python.call_function_objargs(builder.inttoptr(values[0], python.pyobj), [])
        python.decref(result)
        python.gil_release(lock)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)
        return context.get_dummy_value()

    return types.none(types.int64), generate


@compiled_as(_call_python)
def call_python(address: int) -> None:
    """Call the object that has this `id`. What it raises, Ctrl-C too, reaches the Python that started the kernel."""
    ctypes.cast(address, ctypes.py_object).value()

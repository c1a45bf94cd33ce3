"""The few operations that Numba cannot express. Each has its plain Python meaning, and then its LLVM code."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba.extending import intrinsic

from evobalance.sim.jit.internals import cgutils, types
from evobalance.sim.jit.record import COMPILER_IS_OFF, Record, bytes_of

F = TypeVar("F", bound=Callable[..., Any])


def compiled_as(definition: Callable[..., Any]) -> Callable[[F], F]:
    """Use a Numba intrinsic in place of the decorated function, unless the compiler is off."""

    def decorate(plain: F) -> F:
        return plain if COMPILER_IS_OFF else cast(F, intrinsic(definition))

    return decorate


def _lowest_bit(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, values: builder.cttz(
        values[0], cgutils.true_bit
    )


@compiled_as(_lowest_bit)
def lowest_bit(mask: int) -> int:
    """The number of the lowest bit that is set. There must be one."""
    return (mask & -mask).bit_length() - 1


def _copy_start(_: Any, source: Any, target: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, values[1], values[0], values[2], 1)
        return context.get_dummy_value()

    return types.none(source, target, types.int64), generate


@compiled_as(_copy_start)
def copy_start(source: Record, target: Record, size: int) -> None:
    """Copy the first `size` bytes of a record."""
    bytes_of(target)[:size] = bytes_of(source)[:size]


def _is_raised(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flag = builder.load_atomic(builder.inttoptr(values[0], ir.IntType(8).as_pointer()), "monotonic", 1)
        return builder.icmp_unsigned("!=", flag, flag.type(0))

    return types.boolean(types.int64), generate


@compiled_as(_is_raised)
def is_raised(address: int) -> bool:
    """Read a byte that another thread may set. LLVM would lift a plain read out of the loop."""
    return bool(ctypes.c_uint8.from_address(address).value)

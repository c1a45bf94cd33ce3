"""A digest of all that decides how a plug-in plays, so that --resume and replay notice an edit.

It covers the function, the user's functions and classes that it names, however indirectly, and the plain values that
they read. Installed libraries and files read while playing are beyond it.
"""

import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Self

import numpy as np

from evobalance.strategies.plugins.decorators import Marked
from evobalance.strategies.plugins.failures import is_users


def fingerprint(function: object) -> str:
    return hashlib.sha256("\0".join(_parts(function, (), {})).encode(errors="replace")).hexdigest()[:16]


def texts_in(function: object) -> set[str]:
    """Every text that its code, the user's code that it calls, or a value that they read holds. Comments are none."""
    seen: dict[object, object] = {}
    texts = {part for part in _parts(function, (), seen) if isinstance(part, _Text)}
    for reached in seen.values():
        if isinstance(reached, FunctionType) and _is_own(reached):
            constants = [code.co_consts for code in _codes(reached.__code__)]
            texts |= {part for part in _parts(constants, (), {}) if isinstance(part, _Text)}
    return {text.value for text in texts}


class _Text(str):
    """A part that stands for a text."""

    value: str

    def __new__(cls, value: str) -> Self:
        part = super().__new__(cls, repr(value))
        part.value = value
        return part


def _parts(value: object, names: tuple[str, ...], seen: dict[object, object]) -> Iterator[str]:
    """`names` are those that the code uses, of which some may be attributes of a module."""
    value = value.function if isinstance(value, Marked) else value
    if value is None or isinstance(value, int | float | str | bytes | np.generic):
        yield _Text(value) if isinstance(value, str) else repr(value)
        return
    visit = (id(value), names if isinstance(value, ModuleType) else ())
    if visit in seen:
        return
    seen[visit] = value  # alive, so that its id is not used again
    yield type(value).__name__
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield f"{value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, set | frozenset):
        yield from sorted(map(fingerprint, value))
    elif isinstance(value, FunctionType):
        yield from _function_parts(value, seen)
    else:
        for member in _members(value, names):
            yield from _parts(member, names, seen)


def _members(value: object, names: tuple[str, ...]) -> list[object]:
    if isinstance(value, tuple | list):
        return list(value)
    if isinstance(value, dict):
        return [part for pair in value.items() for part in pair]
    if isinstance(value, ModuleType):
        is_own = is_users(getattr(value, "__file__", None) or "<frozen>")
        return [vars(value)[name] for name in names if is_own and name in vars(value)]
    if isinstance(value, type):
        return [member for member in vars(value).values() if isinstance(member, FunctionType | int | float)]
    if hasattr(type(value), "__get__") or hasattr(value, "__wrapped__"):  # as under @njit or @cache
        return [getattr(value, "__wrapped__", None)]
    has_own_class = any(_is_own(member) for member in vars(type(value)).values())
    return [type(value), getattr(value, "__dict__", None)] if has_own_class else []


def _is_own(value: object) -> bool:
    return isinstance(value, FunctionType) and is_users(value.__code__.co_filename)


def _function_parts(function: FunctionType, seen: dict[object, object]) -> Iterator[str]:
    if not _is_own(function):
        yield function.__qualname__
        return
    codes = list(_codes(function.__code__))
    try:
        yield inspect.getsource(function.__code__)
    except (OSError, SyntaxError):
        yield repr([(code.co_code, [each for each in code.co_consts if not inspect.iscode(each)]) for code in codes])
    names = tuple(name for code in codes for name in code.co_names)
    values = [function.__defaults__, *(function.__globals__[name] for name in names if name in function.__globals__)]
    for cell in function.__closure__ or ():
        with suppress(ValueError):
            values.append(cell.cell_contents)
    yield " ".join(names)
    for value in values:
        yield from _parts(value, names, seen)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)

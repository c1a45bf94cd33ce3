"""What the author of a plug-in imports."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

from evobalance.config.names import printable, suggest
from evobalance.errors import InputError
from evobalance.strategies.files.built_in import BUILT_IN_NAMES
from evobalance.strategies.plugins.name_hashes import hash_of

F = TypeVar("F", bound=Callable[..., Any])

HAND_OFFS = {-hash_of(name): name for name in BUILT_IN_NAMES}


class Marked:
    """Called from Python, it is the function as written. Nothing is compiled before a run needs it."""

    def __init__(self, function: Callable[..., Any], mark: str) -> None:
        if not inspect.isfunction(function):
            raise InputError(f"@{mark} goes directly above a `def`, with no other decorator between them.")
        functools.update_wrapper(self, function)
        self.function = function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(*arguments, **keywords)


class Plugin(Marked):
    def __init__(self, function: Callable[..., Any], compiled: bool, name: str | None) -> None:
        super().__init__(function, "strategy")
        self.compiled = bool(compiled)
        self.name = function.__name__ if name is None else name
        if not isinstance(self.name, str) or not self.name.strip() or printable(self.name) != self.name:
            raise InputError(f"A strategy's name is text of 1 to 60 letters, not {printable(repr(name))}.")
        try:
            inspect.signature(function).bind("view", "moves", "rng")
        except TypeError:
            raise InputError(f"{function.__name__} must take three arguments: (view, moves, rng).") from None

    def __str__(self) -> str:
        """As --strategy would name it."""
        file = self.function.__code__.co_filename
        is_saved = file.endswith(".py") and "__file__" in self.function.__globals__
        return f"{file if is_saved else 'FILE.py'}:{self.function.__name__}"


class Helper(Marked):
    """A function that a compiled plug-in may call."""


@overload
def strategy(function: F, /) -> F: ...
@overload
def strategy(*, compiled: bool = True, name: str | None = None) -> Callable[[F], F]: ...
def strategy(function: Any = None, /, *, compiled: bool = True, name: str | None = None) -> Any:
    """Mark `function(view, moves, rng)`, which returns an index into `moves`, as a strategy.

    Numba compiles it. With `compiled=False` it may be any Python, and plays slowly on the main thread.
    Tables call it `name`, by default the function's.
    """
    if function is None:
        return lambda function: Plugin(function, compiled, name)
    return Plugin(function, compiled, name)


def helper(function: F, /) -> F:
    """Mark a function that a compiled strategy calls. It is compiled with it, and every index is checked."""
    return cast(F, Helper(function, "helper"))


def hand_to(name: str, /) -> int:
    """What a strategy returns to leave this decision to a built-in: `return hand_to("expert")`."""
    if not isinstance(name, str) or -hash_of(name) not in HAND_OFFS:
        raise LookupError(f'there is no built-in strategy "{name}". {suggest(str(name), BUILT_IN_NAMES)}')
    return -hash_of(name)

"""Compiled kernels on disk.

Numba's own cache does not notice that a callee's file has changed, that its own file is damaged, or that
bounds checking has been switched on. This one has a file for each kernel, named by all that it was built from.
"""

import hashlib
import inspect
import pickle
import sys
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize

from evobalance.user_cache import cache_folder, read_cached, write_cached


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], fingerprint: str = "") -> None:
        """`fingerprint` stands for any code behind it that is not ours."""
        self._function, self._fingerprint = function, fingerprint

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        content = read_cached(self._file(signature, context.codegen()))
        return content and compiler.CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not (result.library.has_dynamic_globals or result.lifted):
            write_cached(self._file(signature, result.codegen), serialize.dumps(result._reduce()))

    def has_any(self) -> bool:
        with suppress(OSError):
            return any(cache_folder().glob(f"{self._stem()}-*.kernel"))
        return False

    def _file(self, signature: Any, codegen: Any) -> Path:
        return cache_folder() / f"{self._stem()}-{_digest((signature, codegen.magic_tuple()))}.kernel"

    def _stem(self) -> str:
        function = self._function
        versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        sources = function.__module__, function.__qualname__, _sources_behind(function.__module__), self._fingerprint
        return _digest((sources, versions, bool(numba.config.BOUNDSCHECK)))


def _digest(identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:32]


@cache
def _sources_behind(module_name: str) -> list[str]:
    """The source and the numbers of a module, and of every module of ours that it imports, however indirectly.

    Kernels take nothing from `config` but numbers, so a change of its wording compiles nothing.
    """
    found: dict[str, str] = {}
    waiting = [module_name]
    while waiting:
        name = waiting.pop()
        if name not in found and name in sys.modules:
            source, imported = ("", []) if name.startswith("evobalance.config") else read_source(name)
            found[name] = source + _numbers_in(sys.modules[name])
            waiting += imported
    return sorted(filter(None, found.values()))


def _numbers_in(module: ModuleType) -> str:
    """The constants that Numba would freeze into a kernel."""
    constants = {name: value for name, value in vars(module).items() if name.isupper()}
    return "".join(f"{name}={numbers} " for name, value in constants.items() if (numbers := _numbers(value)))


def _numbers(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(filter(None, map(_numbers, value)))
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return hashlib.sha256(value.tobytes()).hexdigest()
    return repr(value) if isinstance(value, int | float | np.number) else ""


@cache
def read_source(module_name: str) -> tuple[str, list[str]]:
    """A module's digest and its imports from evobalance.

    `kernel` calls this at import, so that an edit during a run cannot file old code under the new source.
    """
    module = sys.modules[module_name]
    try:
        source = Path(inspect.getfile(module)).read_text(encoding="utf-8")
    except (OSError, TypeError):
        return uuid.uuid4().hex, []  # with no source to go by, never reuse
    return hashlib.sha256(source.encode()).hexdigest(), list(_imports(module, source))


def _imports(module: ModuleType, source: str) -> Iterable[str]:
    for line in source.splitlines():
        if line.startswith("from evobalance"):  # the only way to find where a constant came from
            yield line.split()[1]
    if hasattr(module, "__path__"):
        return  # a package holds whichever of its modules happen to have been imported, by anyone
    for value in vars(module).values():
        if isinstance(value, ModuleType) and value.__name__.startswith("evobalance"):
            yield value.__name__
        elif hasattr(type(value), "address"):  # a kernel, perhaps from outside the package
            yield value.__module__

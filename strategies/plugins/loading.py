"""From FILE.py:NAME, or a marked function, to a `Strategy` that can be sent to a worker."""

import hashlib
import importlib
import inspect
import linecache
import re
import sys
import threading
import traceback
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from evobalance.config.files.reading import decode, read_bytes, shown_path, typed_path
from evobalance.config.names import printable, suggest
from evobalance.errors import InputError
from evobalance.sim.jit.record import COMPILER_IS_OFF
from evobalance.strategies.plugins.decorators import Plugin
from evobalance.strategies.plugins.failures import described
from evobalance.strategies.plugins.fingerprint import fingerprint, texts_in
from evobalance.strategies.plugins.name_hashes import hash_of
from evobalance.strategies.strategy import Strategy

if TYPE_CHECKING:
    from evobalance.strategies.plugins.compiling import Compiled

_MOST_RECEIVED = 64  # plug-ins that a worker keeps compiled
_RECEIVED: dict[str, "Code"] = {}
_RECEIVING = threading.RLock()


@dataclass(frozen=True)
class _Source:
    path: Path
    text: str
    function: str


class Code:
    """The part of a plug-in that runs. It comes from a file or a function that the user names, never from a result."""

    def __init__(self, origin: _Source | Plugin) -> None:
        self._origin = origin
        self._token = uuid.uuid4().hex
        self._lock = threading.Lock()
        self._compiled: Compiled | None = None
        self.plugin = origin if isinstance(origin, Plugin) else _run(origin)

    @cached_property
    def may_hand_to_search(self) -> bool:
        """`hand_to` takes a name, so it can only if some text within its reach is a searcher's."""
        return not {hash_of("search"), hash_of("master")}.isdisjoint(map(hash_of, texts_in(self.plugin)))

    def compiled(self) -> "Compiled | None":
        """None for plain Python. Numba freezes the globals that it meets, so each run compiles for itself."""
        with self._lock:
            if self._compiled is None and self.plugin.compiled and not COMPILER_IS_OFF:
                from evobalance.strategies.plugins.compiling import compile_plugin

                self._compiled = compile_plugin(self.plugin)
            return self._compiled

    def __reduce__(self) -> tuple[Any, ...]:
        """A file travels as its text. A function from a script or a notebook is left to Dask's cloudpickle."""
        return _receive, (self._token, self._origin)


def _receive(token: str, origin: _Source | Plugin) -> Code:
    """Every block of games brings the plug-in again."""
    with _RECEIVING:
        if token not in _RECEIVED:
            if len(_RECEIVED) >= _MOST_RECEIVED:
                del _RECEIVED[next(iter(_RECEIVED))]
            _RECEIVED[token] = Code(origin)
        return _RECEIVED[token]


def from_file(file: str, function: str) -> Strategy:
    path = typed_path(file, Path())
    source = _Source(path.absolute(), decode(read_bytes(path), shown_path(path)).text, function)
    return _strategy(Code(source), source.text)


def from_function(function: object) -> Strategy:
    if not isinstance(function, Plugin):
        name = printable(getattr(function, "__name__", None) or repr(function))
        raise InputError(f"{name} is not a strategy. Give a name, a file, or a function marked @evobalance.strategy.")
    text = ""
    with suppress(OSError, SyntaxError):
        text = inspect.getsource(function.function)
    return _strategy(Code(function), text)


def _strategy(code: Code, text: str) -> Strategy:
    plugin = code.plugin
    description = " ".join((inspect.getdoc(plugin.function) or "A Python plug-in.").split("\n\n")[0].split())
    stored = {"compiled": plugin.compiled, "fingerprint": fingerprint(plugin), "source": text}
    return Strategy(plugin.name, description, "plugin", plugin=stored, code=code)


def _run(source: _Source) -> Plugin:
    file, shown = str(source.path), printable(source.path.name)
    name = f"_plugin_{hashlib.sha256(file.encode(errors='replace')).hexdigest()[:8]}"
    if any(frame.f_globals.get("__name__") == name for frame, _ in traceback.walk_stack(None)):
        raise InputError(f'{shown} plays its own bot when it is imported. Put that under `if __name__ == "__main__":`.')
    module = ModuleType(name)
    module.__file__ = file
    sys.modules[name] = module  # dataclasses look for it there
    linecache.cache[file] = (len(source.text), None, re.findall(r".*\n", source.text + "\n"), file)  # for messages
    try:
        with _on_path(source.path.parent):
            exec(compile(source.text, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        named = printable(f"{shown}:{source.function}".removesuffix(":"), 200)
        raise InputError(f"The plug-in {named} cannot be imported: {described(error)}") from error
    return _chosen(vars(module), source.function, shown)


def _chosen(defined: dict[str, Any], name: str, file: str) -> Plugin:
    plugins = {key: value for key, value in defined.items() if isinstance(value, Plugin)}
    if name in plugins:
        return plugins[name]
    if name in defined or not plugins:
        function = printable(name) if name in defined else "a function"
        raise InputError(f"{file}: put @strategy above {function}, after `from evobalance import strategy`.")
    if not name:
        raise InputError(f"{file}: name the function too, as in {file}:{next(iter(plugins))}. {suggest('', plugins)}")
    raise InputError(f'{file} has no strategy "{printable(name)}". {suggest(name, plugins)}')


@contextmanager
def _on_path(folder: Path) -> Iterator[None]:
    """For the modules beside the file. Last, so that a user's `random.py` hides nothing."""
    sys.path.append(str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        with suppress(ValueError):
            del sys.path[len(sys.path) - 1 - sys.path[::-1].index(str(folder))]

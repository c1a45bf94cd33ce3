"""Tell the user why the first run is slow to start."""

from collections.abc import Iterator
from contextlib import contextmanager

from evobalance.running.progress import Progress
from evobalance.sim.jit.internals import event

NOTICE = "Compiling the engine with Numba. This takes a minute or two, once; later runs start at once."


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._said = False

    def on_start(self, compiling: event.Event) -> None:
        """Numba sends this only when it finds no compiled code on disk."""
        dispatcher = compiling.data["dispatcher"]
        if not self._said and dispatcher.py_func.__module__.startswith("evobalance."):
            self._said = True
            self._progress.announce(NOTICE)

    def on_end(self, compiling: event.Event) -> None:
        self._progress.restart_clocks()


@contextmanager
def announce_compiling(progress: Progress) -> Iterator[None]:
    with event.install_listener("numba:compile", _Listener(progress)):
        yield

"""The first run's wait: compiling what a command needs on all cores, and saying so.

Numba compiles on one thread, so each further core gets a process, which leaves its kernels in the cache. Whatever is
still missing afterwards is compiled when it is first called.
"""

import os
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from evobalance.config.rulesets.load import load_rules
from evobalance.garbage import collect_less_often
from evobalance.running.progress import Progress
from evobalance.running.worker import Worker
from evobalance.sim.jit.internals import event
from evobalance.sim.jit.record import COMPILER_IS_OFF
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.strategy import Strategy
from evobalance.user_cache import cache_folder

NOTICE = "Compiling for this computer. That takes up to a minute, and is kept for later runs."


class Part(NamedTuple):
    effort: int  # about its seconds
    kernels: tuple[str, ...]


# Neighbours have functions in common, which one process reads only once.
PARTS = {
    "engine": Part(22, ("sim.loop.play_game", "sim.loop.play_on", "sim.table.start_game", "sim.table.deal_game")),
    "loops": Part(12, ("loops.trials.first_loop",)),
    "tally": Part(6, ("running.batch.play_batch", "sim.tally.game.tally_game")),
    "network": Part(16, ("strategies.network.choosing.choose_by_network",)),
    "chances": Part(2, ("strategies.network.judging.judge_position",)),
    "practice": Part(9, ("strategies.training.learning.learn_move", "strategies.training.learning.play_and_learn")),
    "forcing": Part(3, ("running.forcing.choose_with_gifts",)),
    "search": Part(25, ("strategies.search.playouts.choose_by_search",)),
    "heuristic": Part(12, ("strategies.heuristic.policy.greedy.choose_by_weights",)),
}


def parts_for(bots: Collection[Strategy], *, practises: bool = False, has_text: bool = False) -> set[str]:
    parts = {"engine", "tally", "chances"} | {"search" for bot in bots if bot.kind == "search"}
    parts |= {"network" for bot in bots if bot.base} | {"heuristic" for bot in bots if bot.weights}
    parts |= {"loops", "forcing"} if has_text else set()
    return parts | {"practice" for bot in bots if practises and bot.kind == "network"}


def compile_side_by_side(parts: Collection[str], cores: int) -> None:
    """Those that the cache lacks."""
    if COMPILER_IS_OFF or cores == 1:
        return
    missing = [name for name in PARTS if name in parts and not all(one.is_compiled() for one in _kernels(name))]
    shares = shared_out(missing, cores)
    if len(shares) < 2 or not _has_cache():
        return
    with ExitStack() as stack:
        command, helpers = [sys.executable, "-P", "-m", __name__], []
        for share in shares[1:]:
            helpers.append(subprocess.Popen([*command, *share], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
            stack.enter_context(helpers[-1])
            stack.callback(helpers[-1].kill)
        _compile(shares[0])
        for helper in helpers:
            helper.wait()


def shared_out(parts: list[str], cores: int) -> list[list[str]]:
    """Runs of neighbours, of about equal effort."""
    efforts, shares = np.array([PARTS[name].effort for name in parts]), dict[int, list[str]]()
    for name, middle in zip(parts, efforts.cumsum() - efforts / 2, strict=True):
        shares.setdefault(int(cores * middle / efforts.sum()), []).append(name)
    return list(shares.values())


def _has_cache() -> bool:
    with suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
    return os.access(cache_folder(), os.W_OK)


def _kernels(part: str) -> list[Any]:
    paths = (f"evobalance.{path}".rpartition(".") for path in PARTS[part].kernels)
    return [getattr(import_module(module), name) for module, _, name in paths]


def _compile(parts: Collection[str]) -> None:
    for part in parts:
        if part == "tally":  # the types of its arrays are known only by example
            rules = load_rules("default")
            worker = Worker(Job(rules, 2, (load_strategy("random", rules, 2),), 0), np.zeros(1, np.uint8))
            _kernels(part)[1].compile(worker.play(range(1))[1])
        elif part == "loops":
            _kernels(part)[0].compile(np.zeros((1, 1, 1), np.int64), np.zeros(1, np.int64))
        else:
            for kernel in _kernels(part):
                kernel.compile()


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


if __name__ == "__main__":
    collect_less_often()
    _compile(sys.argv[1:])

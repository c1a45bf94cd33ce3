"""A thread's own table and bots, which it keeps from block to block."""

import threading

import numpy as np

from evobalance.errors import WorkError
from evobalance.running.batch import Batch, Lineup, play_batch
from evobalance.running.pool import Stop
from evobalance.running.seating import barred_seats, barred_traits, seating
from evobalance.sim.loop import MOVE_CAP, Seats, write_deciders
from evobalance.sim.table import new_game
from evobalance.sim.tally.counters import Tally, blank_tally
from evobalance.store.job import Job
from evobalance.strategies.deciders import make_decider

_THREAD = threading.local()
_SETTING_UP = threading.Lock()  # a bot may have to be compiled, which one thread should do for all


class Stopped(Exception):
    """The stop flag was raised, so nobody is waiting for these games."""


class Worker:
    def __init__(self, job: Job, stop: Stop) -> None:
        self.job = job
        self.stop = stop
        self._game = new_game(job.rules, job.players, stop)
        self._seats = Seats.new()
        self._callbacks = [make_decider(bot, job.rules, job.players) for bot in job.bots]
        self._lineup = Lineup.new()
        write_deciders(self._lineup.bots, self._callbacks)
        self._lineup.bar_always_matters = _bar_always_matters(job)

    def play(self, block: range) -> tuple[Batch, Tally]:
        job, games = self.job, (block.start, len(block))
        traits = barred_traits(job, *games)
        batch = Batch(
            job.seed, block.start, seating(job, *games), barred_seats(job, *games), traits, np.zeros(traits.shape)
        )
        tally = blank_tally(job.rules, job.players, len(block), block.start)
        if play_batch(self._game, self._seats, self._lineup, batch, tally):
            return batch, tally
        if self.stop[0]:
            raise Stopped
        raise WorkError(f"Game {self._game.number} had not ended after {MOVE_CAP:,} moves: a fault in evobalance.")


def play_block(job: Job, block: range, stop: Stop) -> tuple[Batch, Tally]:
    # Taken out while in use, so that a table left in mid-game by a failure is never used again.
    worker = vars(_THREAD).pop("worker", None)
    if worker is None or worker.stop is not stop or (worker.job is not job and worker.job != job):
        with _SETTING_UP:
            worker = Worker(job, stop)
    played: tuple[Batch, Tally] = worker.play(block)
    _THREAD.worker = worker
    return played


def _bar_always_matters(job: Job) -> bool:
    """Playouts meet the bar even where the game does not, and a plug-in sees it from its first move."""
    return any(bot.kind in ("search", "plugin") for bot in job.bots)

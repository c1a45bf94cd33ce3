"""One task of tuning: a few games at one table, in return for their gradients."""

import threading
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.loop import Seats, write_deciders
from evobalance.sim.state import Game
from evobalance.sim.table import new_game
from evobalance.strategies.abilities import named_gradient, write_rows
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.learning.pupil import Pupil, choose_and_note
from evobalance.strategies.learning.review import practise
from evobalance.strategies.learning.schooling import Marks, Practice
from evobalance.strategies.mind import write_mind

_THREAD = threading.local()


class _Classroom:
    """What a thread keeps from task to task, since a task is over in a few hundredths of a second."""

    def __init__(self, stop: NDArray[np.uint8]) -> None:
        self.stop = stop
        self.pupil = Pupil.new()
        self.learner = Callback(choose_and_note, self.pupil)
        self.game: Callable[[Rules, int], Game] = lru_cache(64)(partial(new_game, stop=stop))
        self.decider = lru_cache(16)(make_decider)


def run_practice(task: Practice, stop: NDArray[np.uint8]) -> Marks:
    room = getattr(_THREAD, "room", None)
    if room is None or room.stop is not stop:
        room = _THREAD.room = _Classroom(stop)
    pupil = room.pupil
    write_mind(pupil.mind, task.matrix, task.rules, task.players)
    write_rows(pupil.critic.rows, task.critic, task.rules)
    pupil.gradient[:] = pupil.critic_gradient[:] = 0
    pupil.curiosity, pupil.patience = task.curiosity, task.patience

    opponents = [room.decider(opponent, task.rules, task.players) for opponent in task.opponents]
    seats = Seats.new()
    write_deciders(seats.deciders, [room.learner] * (task.players - len(opponents)) + opponents)
    practise(room.game(task.rules, task.players), seats, pupil, task.seed, task.games.start, task.games.stop)
    gradient = named_gradient(pupil.gradient, task.rules)[: len(task.matrix)]
    return Marks(gradient, named_gradient(pupil.critic_gradient, task.rules))

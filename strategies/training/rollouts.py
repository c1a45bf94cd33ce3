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
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.features.printed import named_gradient, write_rows
from evobalance.strategies.policy.state import write_policy
from evobalance.strategies.training.actor import Actor, sample_move
from evobalance.strategies.training.backprop import play_rollouts
from evobalance.strategies.training.trainer import Gradients, RolloutTask

_THREAD = threading.local()


class _Workspace:
    """What a thread keeps from task to task, since a task is over in a few hundredths of a second."""

    def __init__(self, stop: NDArray[np.uint8]) -> None:
        self.stop = stop
        self.actor = Actor.new()
        self.learner = Callback(sample_move, self.actor)
        self.game: Callable[[Rules, int], Game] = lru_cache(64)(partial(new_game, stop=stop))
        self.decider = lru_cache(16)(make_decider)


def run_rollouts(task: RolloutTask, stop: NDArray[np.uint8]) -> Gradients:
    workspace = getattr(_THREAD, "workspace", None)
    if workspace is None or workspace.stop is not stop:
        workspace = _THREAD.workspace = _Workspace(stop)
    actor = workspace.actor
    write_policy(actor.policy, task.matrix, task.rules, task.players)
    write_rows(actor.critic.rows, task.critic, task.rules)
    actor.gradient[:] = actor.critic_gradient[:] = 0
    actor.entropy_bonus, actor.gae_lambda = task.entropy_bonus, task.gae_lambda

    opponents = [workspace.decider(opponent, task.rules, task.players) for opponent in task.opponents]
    seats = Seats.new()
    write_deciders(seats.deciders, [workspace.learner] * (task.players - len(opponents)) + opponents)
    play_rollouts(workspace.game(task.rules, task.players), seats, actor, task.seed, task.games.start, task.games.stop)
    gradient = named_gradient(actor.gradient, task.rules)[: len(task.matrix)]
    return Gradients(gradient, named_gradient(actor.critic_gradient, task.rules))

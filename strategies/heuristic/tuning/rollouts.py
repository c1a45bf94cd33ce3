"""One task of tuning: a few games at one table, in return for their gradients."""

import threading
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.record import bytes_of
from evobalance.sim.loop import Seats, write_deciders
from evobalance.sim.rulebook import Rulebook, write_rulebook
from evobalance.sim.table import new_game
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.heuristic.kernel_rows import RULE_SETS_KEPT, mark_effects, take_gradient, write_rows
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.heuristic.tuning.actor import Actor, sample_move
from evobalance.strategies.heuristic.tuning.advantage import play_rollouts
from evobalance.strategies.heuristic.tuning.trainer import Parameters, RolloutTask
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.value.layout import VALUE

_THREAD = threading.local()


class _Workspace:
    """What a thread keeps from task to task, since a task is over in a few hundredths of a second."""

    def __init__(self, task: RolloutTask, stop: NDArray[np.uint8]) -> None:
        self.stop = stop
        self.actor = Actor.new()
        mark_effects(self.actor.policy.is_effect, POLICY)
        mark_effects(self.actor.critic.is_effect, VALUE)
        self.learner = Callback(sample_move, self.actor)
        self.game = new_game(task.rules, task.players, stop)
        self.decider: Callable[[Strategy, Rules, int], Callback] = lru_cache(8)(make_decider)


@lru_cache(maxsize=RULE_SETS_KEPT)
def rulebook_of(rules: Rules, players: int) -> Rulebook:
    book = Rulebook.new()
    write_rulebook(book, rules, players)
    return book


def run_rollouts(task: RolloutTask, stop: NDArray[np.uint8]) -> Parameters:
    """The gradients."""
    workspace = vars(_THREAD).pop("workspace", None)  # not put back if a game fails half way
    if workspace is None or workspace.stop is not stop:
        workspace = _Workspace(task, stop)
    actor, game, rules = workspace.actor, workspace.game, task.rules
    bytes_of(game.rules)[:], game.player_count = bytes_of(rulebook_of(rules, task.players)), task.players
    write_policy(actor.policy, task.parameters.matrix, rules, task.players)
    write_rows(actor.critic.rows, task.parameters.critic, VALUE, rules)
    actor.policy.reads_signals = actor.policy.plans_hunts = True
    for name, value in task.hyperparameters._asdict().items():
        setattr(actor, name, value)

    opponents = [workspace.decider(opponent, rules, task.players) for opponent in task.opponents]
    seats = Seats.new()
    write_deciders(seats.deciders, [workspace.learner] * (task.players - len(opponents)) + opponents)
    play_rollouts(game, seats, actor, task.seed, task.games.start, task.games.stop)
    gradients = take_gradient(actor.policy.gradient, POLICY, rules), take_gradient(actor.critic.gradient, VALUE, rules)
    _THREAD.workspace = workspace
    return Parameters(*gradients)

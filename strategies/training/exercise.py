"""One task of a course: a few games, in return for the gradient of the rows that learn."""

import threading

import numpy as np
from numpy.typing import NDArray

from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.record import WIDTH
from evobalance.sim.loop import Seats, write_deciders
from evobalance.sim.table import new_game
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.heuristic import kernel_rows
from evobalance.strategies.heuristic.learning import Pupil, learn_by_weights, learn_from_game
from evobalance.strategies.heuristic.policy.greedy import choose_by_weights
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.network.choosing import choose_by_network
from evobalance.strategies.network.inputs import FIRST_EFFECT, PAGE_ROWS, PAGES
from evobalance.strategies.network.judging import write_bot
from evobalance.strategies.rows import Matrix
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training.course import Exercise
from evobalance.strategies.training.learning import Learner, learn_move, play_and_learn

_THREAD = threading.local()


class _Workspace:
    """What a thread keeps from task to task, since a task is over in a hundredth of a second."""

    def __init__(self, exercise: Exercise, stop: NDArray[np.uint8]) -> None:
        course, players, self.pupil = exercise.course, exercise.players, Pupil.new()
        self.game, self.seats, learner = new_game(course.rules, players, stop), Seats.new(), self.pupil.learner
        self.opponents: dict[Strategy, Callback] = {}
        write_bot(learner.bot, course.start, course.rules, players)
        if course.start.base:
            learner.bot.is_effect[: PAGES * PAGE_ROWS] = np.tile(np.arange(PAGE_ROWS) >= FIRST_EFFECT, PAGES)
            self.first_rows, learner.critic_share = learner.bot.rows[course.places], 0.3
            self.bot, self.learning = Callback(choose_by_network, learner.bot), Callback(learn_move, learner)
        else:
            marks = [group.is_effect for group in POLICY.groups.values() for _ in group.rows] * POLICY.pages
            self.pupil.policy.is_effect[: len(marks)] = marks
            self.bot, self.learning = (
                Callback(choose_by_weights, self.pupil.policy),
                Callback(learn_by_weights, self.pupil),
            )
        write_deciders([learner.ask_bot, self.pupil.ask_policy], [self.bot, self.bot])

    def play(self, exercise: Exercise) -> Matrix:
        (course, players, against, offsets, seed, games), learner = exercise, self.pupil.learner
        deciders = [self.learning] * players
        if against:
            if against not in self.opponents:
                self.opponents[against] = make_decider(against, course.rules, players)
            seat = int(np.random.default_rng(games.start).integers(players))
            deciders = [self.learning if other == seat else self.opponents[against] for other in range(players)]
        write_deciders(self.seats.deciders, deciders)
        _write_settings(learner, exercise)
        if course.start.base:
            learner.bot.rows[course.places], learner.bot.gradient[course.places] = self.first_rows + offsets, 0
            play_and_learn(self.game, self.seats, learner, seed, games.start, games.stop)
            return learner.bot.gradient[course.places]
        write_policy(self.pupil.policy, course.matrix_with(offsets), course.rules, players)
        self.pupil.policy.reads_signals = self.pupil.policy.plans_hunts = True
        for number in games:
            play_and_learn(self.game, self.seats, learner, seed, number, number + 1)
            learn_from_game(self.pupil)
        return kernel_rows.take_gradient(self.pupil.policy.gradient, course.rules).reshape(-1, WIDTH)[course.places]


def _write_settings(learner: Learner, exercise: Exercise) -> None:
    """The critic knows best how good networks fare among themselves. Elsewhere more waits for the end of the game."""
    learner.gae_lambda = 0.96 if exercise.course.start.base and not exercise.against else 0.98
    learner.entropy_bonus = 0.0005 if exercise.course.start.is_tuned else 0.002
    learner.critic_lambda, learner.softness = 0.99, 0.8


def play_exercise(exercise: Exercise, stop: NDArray[np.uint8]) -> Matrix:
    course = exercise.course
    key = course.start, course.rules, exercise.players, course.places.tobytes(), stop.ctypes.data
    known, workspace = vars(_THREAD).pop("kept", (None, None))  # not put back if a game fails half way
    if known != key:
        workspace = _Workspace(exercise, stop)
    gradient: Matrix = workspace.play(exercise)
    _THREAD.kept = key, workspace
    return gradient

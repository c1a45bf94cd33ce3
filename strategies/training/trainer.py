"""The training loop: practice games at many tables, and a step of the weights after each batch."""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.record import bytes_of
from evobalance.sim.loop import Seats, write_deciders
from evobalance.sim.rulebook import Rulebook, write_rulebook
from evobalance.sim.table import new_game
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.matrix import matrix_of
from evobalance.strategies.heuristic.policy.greedy import choose_by_weights
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.network.card_parts import PARTS, parts_of
from evobalance.strategies.network.choosing import choose_by_network
from evobalance.strategies.network.inputs import FIRST_EFFECT, FOR_CHANCES, PAGE_ROWS, PAGES, Source
from evobalance.strategies.network.preparing import write_table
from evobalance.strategies.network.weights import (
    BLOCKS,
    Block,
    Matrix,
    Weights,
    blank_weights,
    design_of,
    take_gradient,
    write_rows,
)
from evobalance.strategies.training.learning import Learner, learn_move, play_and_learn
from evobalance.strategies.training.lessons import Table
from evobalance.strategies.training.soap import Soap

_WARMUP_STEPS = 20
_PARTS_RATE = 0.4  # a trait's row is the sum of several parts', which all move
_SURENESS = 2
_CRITIC_SHARE = 0.3
BASE_GAMES = ("default", "publisher")
_THREAD = threading.local()


@dataclass(frozen=True)
class Schedule:
    """Rates fall in a straight line to nothing."""

    steps: int
    tasks: int  # of a step, each at one table
    games: int  # of a task
    seed: int
    rate: float  # of the signals
    effect_rate: float
    critic_rate: float
    weight_decay: float = 0.0
    damping: float = 0.0  # of the signals, for one game: where gradients are smaller, steps would be mostly noise
    is_taught: bool = False  # by `classic`; otherwise it plays itself
    is_for_text: bool = False  # the rows that the base game reads stay as they are
    entropy_bonus: float = 0.0005
    gae_lambda: float = 0.97  # below about 0.95, the critic's blind spots become the bot's
    critic_lambda: float = 0.99
    softness: float = 0.8


class Task(NamedTuple):
    table: Table
    weights: Weights
    schedule: Schedule
    teacher_share: float
    games: range


class Outcome(NamedTuple):
    gradient: Weights
    totals: np.ndarray[Any, Any]  # see `Learner.totals`


def first_weights(seed: int) -> Weights:
    """Random signals, to which no effect listens yet."""
    rng, weights = np.random.default_rng(seed), blank_weights()
    for block, matrix in zip(BLOCKS, weights, strict=True):
        if block.source is Source.OWN and not block.is_effect:
            matrix[:] = rng.normal(0, 0.1, matrix.shape)
    return weights


def weaned(weights: Weights) -> Weights:
    """Ready to go on without the teacher.

    A teacher that is blind to plans has taught their rows to undo what the bot sees. And a pupil doubts more than its
    teacher, so it would spend its first million games on growing sure of the moves that it prefers already.
    """
    return [
        matrix * (1 if not block.is_effect or block.page >= FOR_CHANCES else 0 if block.name == "plan" else _SURENESS)
        for block, matrix in zip(BLOCKS, weights, strict=True)
    ]


def _unread_by_base_game() -> list[Matrix]:
    """For each block, the projection of any change of its weights on those that leave the base game's rows alone."""
    base = np.concatenate([parts_of(load_rules(preset)) for preset in BASE_GAMES]).astype(float)
    of_parts = (np.eye(len(PARTS)) - np.linalg.pinv(base, 1e-6) @ base).round(9).astype(np.float32)
    return [of_parts if block.source is Source.TRAIT else np.diag(_is_for_text(block)) for block in BLOCKS]


def _is_for_text(block: Block) -> Matrix:
    return np.array([block.name in ("plan", "text") or "_payoffs." in name for name in block.inputs], np.float32)


class Training:
    def __init__(self, schedule: Schedule, weights: Weights) -> None:
        self.schedule, self.weights, self.step = schedule, weights, 0
        free = (
            _unread_by_base_game() if schedule.is_for_text else [np.eye(len(one), dtype=np.float32) for one in weights]
        )
        self._rows = [np.flatnonzero(projection.any(axis=1)) for projection in free]
        self._projections = [projection[np.ix_(rows, rows)] for projection, rows in zip(free, self._rows, strict=True)]
        self._optimisers = [Soap(*matrix[rows].shape) for matrix, rows in zip(weights, self._rows, strict=True)]

    def take_step(self, tables: Sequence[Table], spread: Callable[..., Iterable[Any]] = map) -> np.ndarray[Any, Any]:
        """`spread` is a `map`, which may use several threads. Returns the learners' totals."""
        outcomes = list(spread(play_task, self._tasks(tables)))
        list(spread(lambda place: self._improve(place, outcomes), range(len(BLOCKS))))
        self.step += 1
        return np.asarray(np.sum([outcome.totals for outcome in outcomes], axis=0))

    def _tasks(self, tables: Sequence[Table]) -> Iterable[Task]:
        schedule = self.schedule
        rng, share = np.random.default_rng([schedule.seed, self.step]), max(1 - self.step / 50, 0.0)
        for task in range(self.step * schedule.tasks, (self.step + 1) * schedule.tasks):
            table, games = tables[int(rng.integers(len(tables)))], task * schedule.games
            yield Task(table, self.weights, schedule, share, range(games, games + schedule.games))

    def _improve(self, place: int, outcomes: Sequence[Outcome]) -> None:
        block, rows, matrix = BLOCKS[place], self._rows[place], self.weights[place]
        gradient = sum((outcome.gradient[place] for outcome in outcomes[1:]), outcomes[0].gradient[place])[rows]
        if gradient.any():
            rate, free = self._rate(block), self._projections[place]
            matrix[rows] *= 1 - rate * self.schedule.weight_decay
            matrix[rows] += rate * (free @ self._optimisers[place].direction(free @ gradient, self._damping(block)))

    def _damping(self, block: Block) -> float:
        is_damped = not block.is_effect and block.page < FOR_CHANCES
        return self.schedule.damping * math.sqrt(self.schedule.tasks * self.schedule.games) if is_damped else 0.0

    def _rate(self, block: Block) -> float:
        schedule = self.schedule
        rate = schedule.effect_rate if block.is_effect else schedule.rate
        rate = schedule.critic_rate if block.page >= FOR_CHANCES else rate
        rate *= 1 if block.source is Source.OWN or schedule.is_for_text else _PARTS_RATE
        return rate * min((self.step + 1) / _WARMUP_STEPS, 1) * (1 - self.step / schedule.steps)


class _Workspace:
    """What a thread keeps from task to task, since a task is over in a few hundredths of a second."""

    def __init__(self, table: Table) -> None:
        self.learner = learner = Learner.new()
        learner.bot.is_effect[: PAGES * PAGE_ROWS] = np.tile(np.arange(PAGE_ROWS) >= FIRST_EFFECT, PAGES)
        self.game = new_game(*table)
        self.bot, self.teacher = Callback(choose_by_network, learner.bot), Callback(choose_by_weights, learner.teacher)
        self.pupil = Callback(learn_move, learner)
        write_deciders([learner.ask_bot, learner.ask_teacher], [self.bot, self.teacher])


@lru_cache(maxsize=1024)
def rulebook_of(rules: Rules, players: int) -> Rulebook:
    book = Rulebook.new()
    write_rulebook(book, rules, players)
    return book


def play_task(task: Task) -> Outcome:
    (rules, players), schedule = task.table, task.schedule
    workspace = _THREAD.workspace = getattr(_THREAD, "workspace", None) or _Workspace(task.table)
    learner, game, design = workspace.learner, workspace.game, design_of(rules, players)
    bytes_of(game.rules)[:], game.player_count = bytes_of(rulebook_of(rules, players)), players
    write_table(learner.bot, rules, players)
    write_rows(learner.bot.rows, task.weights, design)
    if schedule.is_taught:
        write_policy(learner.teacher, matrix_of(load_strategy("classic", rules, players), rules), rules, players)
    for name in ("is_taught", "entropy_bonus", "gae_lambda", "critic_lambda", "softness"):
        setattr(learner, name, getattr(schedule, name))
    learner.teacher_share = task.teacher_share
    learner.critic_share = 1.0 if schedule.is_taught else _CRITIC_SHARE
    learner.totals[:] = [0.0] * len(learner.totals)

    seats = Seats.new()
    write_deciders(seats.deciders, [workspace.pupil] * players)
    play_and_learn(game, seats, learner, schedule.seed, task.games.start, task.games.stop)
    return Outcome(take_gradient(learner.bot.gradient, design), np.array(learner.totals))

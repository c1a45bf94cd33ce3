"""The course of a tuning: practice games against a league, and a step of the weights after each batch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies import layout
from evobalance.strategies.abilities import Matrix
from evobalance.strategies.files import STYLES, load_strategy
from evobalance.strategies.learning.ascent import Ascent
from evobalance.strategies.learning.critic_files import critic_path, read_critic
from evobalance.strategies.strategy import Strategy

GAMES_PER_TASK = 36
TASKS_PER_STEP = 8
GAMES_PER_STEP = GAMES_PER_TASK * TASKS_PER_STEP

_CRITIC_RATE, _WARM_CRITIC_RATE = 0.02, 0.005
_CRITIC_FIRST = 20  # steps for which only the critic learns, if it starts from nothing
_WARMING = 30  # steps over which the rate rises
_SELVES_PER_TERM = 4
_PATIENCE = 0.988  # below about 0.95 the critic's blind spots become the bot's

_STYLE_SHARE = 0.25  # of the tables: the styles and `random`, so that it can play against bad players too
_SELF_SHARE = 0.25  # its earlier selves, so that it does not go round in circles; at the rest it plays itself

# Development and feeding share no rows, and signals and effects differ in scale, so each block has its own axes.
_BLOCKS = (
    np.r_[: layout.FEEDING_STAGE, layout.HOLDING : layout.FIRST_EFFECT],
    np.r_[layout.FEEDING_STAGE : layout.HOLDING],
    np.r_[layout.FIRST_EFFECT : layout.EATING],
    np.r_[layout.EATING : len(layout.NAMES)],
)
_CRITIC_BLOCKS = (
    np.r_[layout.HOLDING : layout.FIRST_EFFECT, layout.LIKING : layout.GIFT, layout.PROSPECTS : layout.STRENGTH],
    np.r_[layout.STRENGTH : layout.CRITIC_ROWS],
)


class Practice(NamedTuple):
    """One task: a few games at one table."""

    rules: Rules
    players: int
    opponents: tuple[Strategy, ...]  # the pupil takes the other seats
    matrix: Matrix
    critic: Matrix
    curiosity: float
    patience: float
    seed: int
    games: range


class Marks(NamedTuple):
    gradient: Matrix
    critic_gradient: Matrix


class Knowledge(NamedTuple):
    matrix: Matrix
    critic: Matrix


@dataclass(frozen=True)
class Course:
    tables: Sequence[tuple[Rules, int]]  # each task is at one of them
    steps: int
    seed: int
    rate: float
    curiosity: tuple[float, float]  # at the first step and at the last
    forgetting: float  # how fast judgement fades that the games do not keep up
    is_warm: bool = False  # the bot is good already, and starts with a shipped critic
    against: Strategy | None = None  # in every other seat, in place of the league


def first_knowledge(start: Strategy, course: Course) -> Knowledge:
    """A bot without judgement gets hidden units that are random, and that shift nothing yet."""
    rng, matrix = np.random.default_rng(course.seed), start.matrix.copy()
    if course.is_warm:
        return Knowledge(matrix, read_critic(critic_path(*course.tables[0])))
    if not start.judgement:
        matrix[: layout.HOLDING, 1:] = rng.normal(0, 0.05, (layout.HOLDING, layout.UNITS))
    critic = np.zeros((layout.CRITIC_ROWS, WIDTH), np.float32)
    critic[layout.PROSPECTS : layout.STRENGTH] = rng.normal(0, 0.3, (layout.STRENGTH - layout.PROSPECTS, WIDTH))
    return Knowledge(matrix, critic)


def study(
    course: Course,
    term: range,
    knowledge: Knowledge,
    selves: Sequence[Strategy],
    practise: Callable[[list[Practice]], Iterable[Marks]],
) -> Iterator[Knowledge]:
    """Take the steps of one term, and give what is known after each. `selves` are from before the term."""
    matrix, critic = knowledge
    ascents = [Ascent(len(rows), WIDTH) for rows in _BLOCKS]
    critic_ascents = [Ascent(len(rows), WIDTH) for rows in _CRITIC_BLOCKS]
    selves = list(selves)
    critic_first = 0 if course.is_warm else min(_CRITIC_FIRST, course.steps // 8)
    critic_rate, warming = _WARM_CRITIC_RATE if course.is_warm else _CRITIC_RATE, min(_WARMING, course.steps // 5 + 1)
    has_new_critic = term.start == 0 and not course.is_warm
    for step in term:
        taken, left = step - term.start, 1 - step / course.steps
        if taken > 0 and taken % -(-len(term) // _SELVES_PER_TERM) == 0:
            selves.append(Strategy.from_matrix(f"step {step}", "", matrix))
        marks = list(practise(_tasks(course, step, matrix, critic, selves)))
        rate = course.rate * left * np.clip(min(step - critic_first, taken) / warming, 0, 1)
        matrix = _stepped(matrix, [mark.gradient for mark in marks], _BLOCKS, ascents, rate)
        matrix[:, 1:] *= 1 - rate * course.forgetting
        matrix[: layout.FIRST_EFFECT, 0] = 0  # that unit is the constant which carries the named weights
        rate = critic_rate * (0.15 + 0.85 * left) * (1 if has_new_critic else min(taken / _WARMING, 1))
        critic = _stepped(critic, [mark.critic_gradient for mark in marks], _CRITIC_BLOCKS, critic_ascents, rate)
        yield Knowledge(matrix, critic)


def _stepped(
    matrix: Matrix, gradients: list[Matrix], blocks: Sequence[np.ndarray], ascents: list[Ascent], rate: float
) -> Matrix:
    gradient, matrix = np.sum(gradients, axis=0), matrix.copy()
    for rows, ascent in zip(blocks, ascents, strict=True):
        matrix[rows] += rate * ascent.direction(gradient[rows])
    return matrix


def _tasks(course: Course, step: int, matrix: Matrix, critic: Matrix, selves: list[Strategy]) -> list[Practice]:
    rng = np.random.default_rng([course.seed, step])
    curiosity = float(np.interp(step, (0, course.steps), course.curiosity))
    tasks = []
    for first in range(step * GAMES_PER_STEP, (step + 1) * GAMES_PER_STEP, GAMES_PER_TASK):
        rules, players = course.tables[int(rng.integers(len(course.tables)))]
        opponents = (course.against,) * (players - 1) if course.against else _league(rng, selves, rules, players)
        games = range(first, first + GAMES_PER_TASK)
        tasks.append(Practice(rules, players, opponents, matrix, critic, curiosity, _PATIENCE, course.seed, games))
    return tasks


def _league(rng: np.random.Generator, selves: list[Strategy], rules: Rules, players: int) -> tuple[Strategy, ...]:
    lot = rng.random()
    if lot < _STYLE_SHARE:
        name = rng.choice(["random", *STYLES])
        return (load_strategy(str(name), rules, players),) * (players - 1)
    if lot < _STYLE_SHARE + _SELF_SHARE:
        return (selves[rng.integers(len(selves) // 2, len(selves))],) * (players // 2)
    return ()

"""The training loop: practice games against a league, and a step of the weights after each batch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.features.printed import Matrix
from evobalance.strategies.files.built_in import STYLES, critic_path, read_critic
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.policy import layout
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training.soap import Soap

GAMES_PER_TASK = 36
TASKS_PER_STEP = 8
GAMES_PER_STEP = GAMES_PER_TASK * TASKS_PER_STEP

_CRITIC_RATE, _WARM_CRITIC_RATE = 0.02, 0.005
_CRITIC_FIRST = 20  # steps for which only the critic learns, if it starts from nothing
_WARMUP_STEPS = 30  # steps over which the rate rises
_SELVES_PER_SEGMENT = 4
_GAE_LAMBDA = 0.988  # below about 0.95 the critic's blind spots become the bot's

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


class RolloutTask(NamedTuple):
    """One task: a few games at one table."""

    rules: Rules
    players: int
    opponents: tuple[Strategy, ...]  # the actor takes the other seats
    matrix: Matrix
    critic: Matrix
    entropy_bonus: float
    gae_lambda: float
    seed: int
    games: range


class Gradients(NamedTuple):
    gradient: Matrix
    critic_gradient: Matrix


class Parameters(NamedTuple):
    matrix: Matrix
    critic: Matrix


@dataclass(frozen=True)
class Schedule:
    tables: Sequence[tuple[Rules, int]]  # each task is at one of them
    steps: int
    seed: int
    rate: float
    entropy_bonus: tuple[float, float]  # at the first step and at the last
    weight_decay: float  # how fast judgement fades that the games do not keep up
    is_warm: bool = False  # the bot is good already, and starts with a shipped critic
    against: Strategy | None = None  # in every other seat, in place of the league


def first_parameters(start: Strategy, schedule: Schedule) -> Parameters:
    """A bot without judgement gets hidden units that are random, and that shift nothing yet."""
    rng, matrix = np.random.default_rng(schedule.seed), start.matrix.copy()
    if schedule.is_warm:
        return Parameters(matrix, read_critic(critic_path(*schedule.tables[0])))
    if not start.judgement:
        matrix[: layout.HOLDING, 1:] = rng.normal(0, 0.05, (layout.HOLDING, layout.UNITS))
    critic = np.zeros((layout.CRITIC_ROWS, WIDTH), np.float32)
    critic[layout.PROSPECTS : layout.STRENGTH] = rng.normal(0, 0.3, (layout.STRENGTH - layout.PROSPECTS, WIDTH))
    return Parameters(matrix, critic)


def train(
    schedule: Schedule,
    segment: range,
    parameters: Parameters,
    selves: Sequence[Strategy],
    gradients_of: Callable[[list[RolloutTask]], Iterable[Gradients]],
) -> Iterator[Parameters]:
    """Take the steps of one segment, and give the parameters after each. `selves` are snapshots from before it."""
    matrix, critic = parameters
    optimisers = [Soap(len(rows), WIDTH) for rows in _BLOCKS]
    critic_optimisers = [Soap(len(rows), WIDTH) for rows in _CRITIC_BLOCKS]
    selves = list(selves)
    critic_first = 0 if schedule.is_warm else min(_CRITIC_FIRST, schedule.steps // 8)
    critic_rate, warmup = (
        _WARM_CRITIC_RATE if schedule.is_warm else _CRITIC_RATE,
        min(_WARMUP_STEPS, schedule.steps // 5 + 1),
    )
    has_new_critic = segment.start == 0 and not schedule.is_warm
    for step in segment:
        taken, left = step - segment.start, 1 - step / schedule.steps
        if taken > 0 and taken % -(-len(segment) // _SELVES_PER_SEGMENT) == 0:
            selves.append(Strategy.from_matrix(f"step {step}", "", matrix))
        batch = list(gradients_of(_tasks(schedule, step, matrix, critic, selves)))
        rate = schedule.rate * left * np.clip(min(step - critic_first, taken) / warmup, 0, 1)
        matrix = _stepped(matrix, [task.gradient for task in batch], _BLOCKS, optimisers, rate)
        matrix[:, 1:] *= 1 - rate * schedule.weight_decay
        matrix[: layout.FIRST_EFFECT, 0] = 0  # that unit is the constant which carries the named weights
        rate = critic_rate * (0.15 + 0.85 * left) * (1 if has_new_critic else min(taken / _WARMUP_STEPS, 1))
        critic = _stepped(critic, [task.critic_gradient for task in batch], _CRITIC_BLOCKS, critic_optimisers, rate)
        yield Parameters(matrix, critic)


def _stepped(
    matrix: Matrix, gradients: list[Matrix], blocks: Sequence[np.ndarray], optimisers: list[Soap], rate: float
) -> Matrix:
    gradient, matrix = np.sum(gradients, axis=0), matrix.copy()
    for rows, soap in zip(blocks, optimisers, strict=True):
        matrix[rows] += rate * soap.direction(gradient[rows])
    return matrix


def _tasks(schedule: Schedule, step: int, matrix: Matrix, critic: Matrix, selves: list[Strategy]) -> list[RolloutTask]:
    rng = np.random.default_rng([schedule.seed, step])
    entropy_bonus = float(np.interp(step, (0, schedule.steps), schedule.entropy_bonus))
    tasks = []
    for first in range(step * GAMES_PER_STEP, (step + 1) * GAMES_PER_STEP, GAMES_PER_TASK):
        rules, players = schedule.tables[int(rng.integers(len(schedule.tables)))]
        opponents = (schedule.against,) * (players - 1) if schedule.against else _league(rng, selves, rules, players)
        games = range(first, first + GAMES_PER_TASK)
        tasks.append(
            RolloutTask(rules, players, opponents, matrix, critic, entropy_bonus, _GAE_LAMBDA, schedule.seed, games)
        )
    return tasks


def _league(rng: np.random.Generator, selves: list[Strategy], rules: Rules, players: int) -> tuple[Strategy, ...]:
    lot = rng.random()
    if lot < _STYLE_SHARE:
        name = rng.choice(["random", *STYLES])
        return (load_strategy(str(name), rules, players),) * (players - 1)
    if lot < _STYLE_SHARE + _SELF_SHARE:
        return (selves[rng.integers(len(selves) // 2, len(selves))],) * (players // 2)
    return ()

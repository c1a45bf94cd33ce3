"""The training loop: practice games, and a step of the weights after each batch."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.heuristic.layout import Group, Layout, Summed
from evobalance.strategies.heuristic.matrix import Matrix, blank_matrix
from evobalance.strategies.heuristic.policy.layout import POLICY, text_rows
from evobalance.strategies.heuristic.tuning.soap import Soap
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.value.layout import VALUE

GAMES_PER_TASK = 48
GAMES_PER_STEP = 6 * GAMES_PER_TASK
_CRITIC_SHARE = 0.3

_WARMUP_STEPS = 30  # over which the rates rise

Table = tuple[Rules, int]
LinearSchedule = tuple[float, float]  # a number at the first step, and at the last


class Parameters(NamedTuple):
    matrix: Matrix
    critic: Matrix


class Hyperparameters(NamedTuple):
    """Fields of `Actor`."""

    entropy_bonus: float
    gae_lambda: float
    critic_lambda: float
    critic_share: float
    softness: float


class RolloutTask(NamedTuple):
    """One task: a few games at one table."""

    rules: Rules
    players: int
    opponents: tuple[Strategy, ...]  # the actor takes the other seats
    parameters: Parameters
    hyperparameters: Hyperparameters
    seed: int
    games: range


@dataclass(frozen=True)
class Schedule:
    tables: Sequence[Table]  # each task is at one of them
    steps: int
    seed: int
    rate: LinearSchedule  # of the weights that all traits share
    critic_rate: LinearSchedule
    entropy_bonus: LinearSchedule
    step_games: int = GAMES_PER_STEP
    gae_lambda: float = 0.97  # below about 0.95, the critic's blind spots become the bot's
    softness: float = 0.8
    critic_lambda: float = 0.99
    weight_decay: float = 0.0  # how fast the hidden layer forgets what the games do not keep up
    traits: tuple[str, ...] = ()  # whose own weights learn; there is then one table
    own_rate: LinearSchedule = (0.0, 0.0)
    partners: tuple[Strategy, ...] = ()  # at `partner_share` of the tables, one of these takes the other seats
    partner_share: float = 0.0
    against: Strategy | None = None  # in every other seat


def with_hidden_units(matrix: Matrix, layout: Layout, rng: np.random.Generator, size: float) -> Matrix:
    """Units that no signal feeds get random inputs. No effect listens to them yet, so they change nothing."""
    matrix = matrix.copy()
    rows = [
        row for one in layout.groups.values() if not one.is_effect and one.summed is Summed.NEVER for row in one.shared
    ]
    for unit in range(bool(layout.constants), WIDTH):
        if not matrix[..., unit].any():
            matrix[:, rows, unit] = rng.normal(0, size, len(rows))
    return matrix


def blank_critic(seed: int) -> Matrix:
    return with_hidden_units(blank_matrix(VALUE), VALUE, np.random.default_rng(seed), 0.2)


class _Optimiser:
    """Parts share no rows, and signals and effects differ in scale, so on each page each of those has its own axes."""

    def __init__(self, layout: Layout, rows_of: Callable[[Group], Iterable[int]]) -> None:
        blocks: dict[tuple[str, bool], list[int]] = {}
        for group in layout.groups.values():
            blocks.setdefault((group.part, group.is_effect), []).extend(rows_of(group))
        self._blocks = [
            (page, np.array(rows), Soap(len(rows), WIDTH))
            for page in range(layout.pages)
            for rows in blocks.values()
            if rows
        ]

    def step(self, matrix: Matrix, gradient: Matrix, rate: float) -> None:
        for page, rows, soap in self._blocks:
            matrix[page, rows] += rate * soap.direction(gradient[page, rows])


class Training:
    """One segment of a schedule. For each of its steps, play `tasks` and give their gradients to `learn`."""

    def __init__(self, schedule: Schedule, segment: range, parameters: Parameters) -> None:
        self.parameters = parameters
        self._schedule, self._start = schedule, segment.start
        own = [number for number, trait in enumerate(schedule.tables[0][0].traits) if trait.name in schedule.traits]

        def own_rows(group: Group) -> list[int]:
            return [group.own[trait] for trait in own if group.own]

        def other_rows(group: Group) -> list[int]:
            return sorted({*group.shared} - {*text_rows(group)})

        learners: list[tuple[int, Layout, Callable[[Group], Iterable[int]], LinearSchedule]] = [
            (0, POLICY, other_rows, schedule.rate),
            (0, POLICY, text_rows, schedule.rate),  # few games reach these, so they get axes of their own
            (0, POLICY, own_rows, schedule.own_rate),
            (1, VALUE, lambda group: group.shared, schedule.critic_rate),
            (1, VALUE, own_rows, schedule.own_rate),
        ]
        self._learners = [(which, _Optimiser(of, rows), rate) for which, of, rows, rate in learners if any(rate)]

    def tasks(self, step: int) -> list[RolloutTask]:
        return _tasks(self._schedule, step, self.parameters)

    def learn(self, step: int, batch: Sequence[Parameters]) -> None:
        schedule, gradients = self._schedule, [sum(parts[1:], parts[0]) for parts in zip(*batch, strict=True)]
        self.parameters = parameters = Parameters(*map(np.copy, self.parameters))
        rise = min((step - self._start) / min(_WARMUP_STEPS, schedule.steps // 5 + 1), 1)
        for which, optimiser, rate in self._learners:
            optimiser.step(parameters[which], gradients[which], rise * _at(rate, step, schedule))
        parameters.matrix[..., 1:] *= 1 - rise * _at(schedule.rate, step, schedule) * schedule.weight_decay
        for group in POLICY.groups.values():
            if not group.is_effect:  # that unit is the constant which carries the named weights
                parameters.matrix[:, group.first : group.own.stop, 0] = 0


def _at(ends: LinearSchedule, step: int, schedule: Schedule) -> float:
    return ends[0] + (ends[1] - ends[0]) * step / schedule.steps


def _tasks(schedule: Schedule, step: int, parameters: Parameters) -> list[RolloutTask]:
    rng = np.random.default_rng([schedule.seed, step])
    entropy_bonus = _at(schedule.entropy_bonus, step, schedule)
    usual = Hyperparameters(
        entropy_bonus, schedule.gae_lambda, schedule.critic_lambda, _CRITIC_SHARE, schedule.softness
    )
    tasks = []
    for first in range(step * schedule.step_games, (step + 1) * schedule.step_games, GAMES_PER_TASK):
        rules, players = schedule.tables[int(rng.integers(len(schedule.tables)))]
        against, hyperparameters = schedule.against, usual
        if not against and rng.random() < schedule.partner_share:
            against = schedule.partners[int(rng.integers(len(schedule.partners)))]
            # The critic cannot tell who plays how, so these games would only mislead it.
            hyperparameters = hyperparameters._replace(critic_share=0.0)
        if against:
            hyperparameters = hyperparameters._replace(gae_lambda=max(schedule.gae_lambda, 0.98))
        opponents = (against,) * (players - 1) if against else ()
        games = range(first, first + GAMES_PER_TASK)
        tasks.append(RolloutTask(rules, players, opponents, parameters, hyperparameters, schedule.seed, games))
    return tasks

"""Tuning a bot as stored steps of an experiment, and matches that show what it gained."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from evobalance.config.load import preset_name
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.running.job import Job, blocks, fresh_seed
from evobalance.running.play import play
from evobalance.running.pool import Pool, Stop
from evobalance.running.runner import Runner
from evobalance.stats.seats import strategies_table
from evobalance.stats.sums import Sums, fold
from evobalance.strategies.files.built_in import value_network
from evobalance.strategies.network.matrix import Matrix, packed_rows, unpacked_rows
from evobalance.strategies.policy.layout import POLICY
from evobalance.strategies.strategy import Strategy, table_digest, trait_names
from evobalance.strategies.training.schedules import Lesson, schedule_for
from evobalance.strategies.training.trainer import (
    GAMES_PER_STEP,
    Parameters,
    RolloutTask,
    Schedule,
    train,
    with_hidden_units,
)
from evobalance.strategies.value.layout import VALUE

GATE_SHARE = 2  # the match after a tuning has its games divided by this
GATE_REACH = 0.75  # the lead that wins it, as a share of the 95% interval's reach: luck gives that once in fourteen

_STEPS_PER_SEGMENT = 1000  # at most; a segment is what an interruption can lose
_FIRST_UNIT_SIZE = 0.05


class Outcome(NamedTuple):
    matrices: list[Matrix]  # the bot's, after each of `snapshot_steps`
    critic: Matrix


def check_tunable(strategy: Strategy) -> None:
    if strategy.kind != "heuristic":
        raise InputError(
            f'"{strategy.name}" has no weights to tune. Start from expert, rival, a style or a .toml file of weights.'
        )


def tuned(
    runner: Runner, label: str, start: Strategy, table: tuple[Rules, int], lesson: Lesson, games: int, seed: int
) -> Strategy:
    """`start`, after it has practised at this table."""
    schedule = schedule_for(start, table, lesson, games, seed)
    if schedule.steps == 1 or not (schedule.traits or any(schedule.rate)):  # the first step moves nothing
        return start
    matrix = run_training(runner, label, first_parameters(start, schedule), schedule).matrices[-1]
    return as_strategy(start.name, start, gated(runner, label, start, schedule, matrix), *table)


def first_parameters(start: Strategy, schedule: Schedule, critic: Matrix | None = None) -> Parameters:
    """A critic that started from nothing would misjudge the first few thousand games, always alike."""
    matrix = start.matrix_for(schedule.tables[0][0])
    if any(schedule.rate):
        matrix = with_hidden_units(matrix, POLICY, np.random.default_rng(schedule.seed), _FIRST_UNIT_SIZE)
    return Parameters(matrix, value_network(*schedule.tables[0]) if critic is None else critic)


def gated(runner: Runner, label: str, start: Strategy, schedule: Schedule, matrix: Matrix) -> Matrix:
    """A bot that was good already keeps its shared weights, unless its tuned self beats it in a match.

    Steps that are only noise would hardly weaken it, but would change its habits, and so every number from its games.
    """
    if not start.is_tuned or schedule.against or not any(schedule.rate):
        return matrix
    rules, players = schedule.tables[0]
    steady = start.matrix_for(rules).copy()
    for group in POLICY.groups.values():
        steady[:, group.own] = matrix[:, group.own]
    bot, holder = (Strategy.from_matrix("", "", one, rules) for one in (matrix, steady))
    games, seed = schedule.steps * GAMES_PER_STEP // GATE_SHARE, fresh_seed(schedule.seed, "gate")

    def wins_match() -> bool:
        with runner.progress.task(f"Testing {label}", games):
            rate, low, high = win_rate(runner.pool, bot, holder, rules, players, games, seed, seats=players // 2)
        return rate - GATE_REACH * (high - low) / 2 > 100 / players

    return matrix if runner.step(f"gate:{label}", wins_match, [start.digest, bot.digest, games]) else steady


def as_strategy(name: str, start: Strategy, matrix: Matrix, rules: Rules, players: int) -> Strategy:
    preset = preset_name(rules)
    table = f"{players} players under {f'the {preset} rules' if preset else 'its own changed rules'}"
    bot = Strategy.from_matrix(name, f"Tuned from {start.name}.", matrix, rules)
    return replace(bot, tuned_for=table, tuned_table=table_digest(rules, players))


def run_training(runner: Runner, label: str, first: Parameters, schedule: Schedule, snapshots: int = 1) -> Outcome:
    wanted, traits = snapshot_steps(schedule.steps, snapshots), trait_names(schedule.tables[0][0])
    identity = {
        "start": [hashlib.sha256(matrix.tobytes()).hexdigest()[:16] for matrix in first],
        "tables": hashlib.sha256(str([table_digest(*table) for table in schedule.tables]).encode()).hexdigest()[:16],
        "course": vars(schedule)
        | {"tables": None, "partners": None, "against": schedule.against and schedule.against.digest},
    }
    segments = -(-schedule.steps // _STEPS_PER_SEGMENT)
    parameters = first
    found: list[Matrix] = []
    for number, ends in enumerate(pairwise([0, *snapshot_steps(schedule.steps, segments)])):
        compute = partial(_train_segment, runner, label, schedule, range(*ends), parameters, wanted)
        stored = runner.step(f"tune:{label}:{number}", compute, identity)
        *earlier, matrix = (parameters.matrix + unpacked_rows(rows, POLICY, traits) for rows in stored["matrices"])
        parameters = Parameters(matrix, parameters.critic + unpacked_rows(stored["critic"], VALUE, traits))
        found += earlier
    return Outcome([*found, parameters.matrix], parameters.critic)


def snapshot_steps(steps: int, count: int) -> list[int]:
    return sorted({-(-steps * part // count) for part in range(1, count + 1)})


def _train_segment(
    runner: Runner, label: str, schedule: Schedule, segment: range, start: Parameters, wanted: Collection[int]
) -> dict[str, Any]:
    """Only the rows that have moved are stored, by how far."""

    def gradients_of(tasks: list[RolloutTask]) -> Iterator[Parameters]:
        return runner.pool.map(_run_rollouts, tasks)

    matrices, parameters, traits = [], start, trait_names(schedule.tables[0][0])
    games = schedule.steps * GAMES_PER_STEP
    with runner.progress.task(f"Tuning {label}", games, segment.start * GAMES_PER_STEP) as advance:
        for step, parameters in enumerate(train(schedule, segment, start, gradients_of), segment.start + 1):
            if step in wanted and step < schedule.steps:
                matrices.append(parameters.matrix)
            advance(GAMES_PER_STEP)
    return {
        "games": segment.stop * GAMES_PER_STEP,
        "matrices": [packed_rows(one - start.matrix, POLICY, traits) for one in (*matrices, parameters.matrix)],
        "critic": packed_rows(parameters.critic - start.critic, VALUE, traits),
    }


def _run_rollouts(task: RolloutTask, stop: Stop) -> Parameters:
    from evobalance.strategies.training.rollouts import run_rollouts  # Numba, which reading a result must not import

    return run_rollouts(task, stop)


def win_rate(
    pool: Pool, bot: Strategy, opponent: Strategy, rules: Rules, players: int, games: int, seed: int, *, seats: int = 1
) -> list[float]:
    """For each of the bot's `seats`, the rest being the opponent's: the rate in percent, and its interval's ends."""
    lineup = (replace(bot, name="one"),) * seats + (replace(opponent, name="rest"),) * (players - seats)
    job = Job(rules, players, lineup, seed)
    tasks = ((job, block) for block in blocks(0, games, min(job.block_games, 1000)))
    empty: Sums = {}
    table = strategies_table(job.setting, reduce(fold, pool.map(_sums, tasks), empty))
    return [float(table[column][0]) for column in ("win_rate", "win_rate_low", "win_rate_high")]


def _sums(task: tuple[Job, range], stop: Stop) -> Sums:
    return play(*task, stop).sums

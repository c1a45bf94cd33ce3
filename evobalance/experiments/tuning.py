"""Tuning a bot as stored steps of an experiment, and matches that show what it gained."""

import base64
from collections.abc import Iterator, Sequence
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
from evobalance.sim.jit.record import WIDTH
from evobalance.stats.seats import strategies_table
from evobalance.stats.sums import Sums, fold
from evobalance.strategies.features.printed import Matrix
from evobalance.strategies.strategy import Strategy, table_digest
from evobalance.strategies.training.trainer import (
    GAMES_PER_STEP,
    Gradients,
    Parameters,
    RolloutTask,
    Schedule,
    first_parameters,
    train,
)

GATE_SHARE = 2  # the match after a tuning has its games divided by this
GATE_REACH = 0.75  # the lead that wins it, as a share of the 95% interval's reach: luck gives that once in fourteen

_STEPS_PER_SEGMENT = 2000  # at most; a segment is what an interruption can lose

# Longer training takes smaller steps, since their noise adds up; so does shorter, which has no time to settle.
_STEPS_AT_FULL_RATE = 1400  # steps
_FIRST_RATE, _FIRST_ENTROPY_BONUS, _FIRST_WEIGHT_DECAY = 0.014, (0.005, 0.001), 0.1
# A bot that has judgement needs a lighter hand, or it ends worse than it began.
_LATER_RATE, _MOST_LATER_RATE, _LATER_ENTROPY_BONUS = 0.0035, 0.002, (0.0005, 0.0005)


class Outcome(NamedTuple):
    matrices: list[Matrix]  # the bot's, after each of `snapshot_steps`
    critic: Matrix


def check_tunable(strategy: Strategy) -> None:
    if strategy.kind != "heuristic":
        raise InputError(
            f'"{strategy.name}" has no weights to tune. Start from expert, rival, a style or a .toml file of weights.'
        )


def schedule_for(start: Strategy, tables: Sequence[tuple[Rules, int]], games: int, seed: int) -> Schedule:
    steps = -(-games // GAMES_PER_STEP)
    scale = min(steps / _STEPS_AT_FULL_RATE, _STEPS_AT_FULL_RATE / steps) ** 0.4
    if start.judgement:
        rate = min(_LATER_RATE * scale, _MOST_LATER_RATE)
        return Schedule(tables, steps, seed, rate, _LATER_ENTROPY_BONUS, 0.0, is_warm=True)
    return Schedule(tables, steps, seed, _FIRST_RATE * scale, _FIRST_ENTROPY_BONUS, _FIRST_WEIGHT_DECAY)


def tuned(runner: Runner, label: str, start: Strategy, rules: Rules, players: int, games: int, seed: int) -> Strategy:
    """`start`, after it has practised under these rules."""
    schedule = schedule_for(start, [(rules, players)], games, seed)
    if schedule.steps == 1:  # the rate rises from zero, so the first step moves nothing
        return start
    matrix = run_training(runner, label, start, schedule, 1).matrices[-1]
    return as_strategy(start.name, start, gated(runner, label, start, schedule, matrix), rules, players)


def gated(runner: Runner, label: str, start: Strategy, schedule: Schedule, matrix: Matrix) -> Matrix:
    """A bot that was good already stays as it was, unless its tuned self beats it in a match.

    Steps that are only noise would hardly weaken it, but would change its habits, and so every number from its games.
    """
    if not schedule.is_warm or schedule.against:
        return matrix
    (rules, players), bot = schedule.tables[0], Strategy.from_matrix("", "", matrix)
    games, seed = schedule.steps * GAMES_PER_STEP // GATE_SHARE, fresh_seed(schedule.seed, "gate")

    def wins_match() -> bool:
        with runner.progress.task(f"Testing {label}", games):
            rate, low, high = win_rate(runner.pool, bot, start, rules, players, games, seed, seats=players // 2)
        return rate - GATE_REACH * (high - low) / 2 > 100 / players

    return matrix if runner.step(f"gate:{label}", wins_match, [start.digest, bot.digest, games]) else start.matrix


def as_strategy(name: str, start: Strategy, matrix: Matrix, rules: Rules, players: int) -> Strategy:
    preset = preset_name(rules)
    table = f"{players} players under {f'the {preset} rules' if preset else 'its own changed rules'}"
    bot = Strategy.from_matrix(name, f"Tuned from {start.name}.", matrix)
    return replace(bot, tuned_for=table, tuned_table=table_digest(rules, players))


def run_training(runner: Runner, label: str, start: Strategy, schedule: Schedule, snapshots: int) -> Outcome:
    check_tunable(start)
    wanted = snapshot_steps(schedule.steps, snapshots)
    identity = {
        "start": start.digest,
        "tables": sorted({table_digest(*table) for table in set(schedule.tables)}),
        "course": [
            schedule.steps,
            schedule.seed,
            schedule.rate,
            schedule.entropy_bonus,
            schedule.against and schedule.against.digest,
        ],
        "is_warm": schedule.is_warm,
    }
    segments = -(-schedule.steps // _STEPS_PER_SEGMENT)
    parameters, selves = first_parameters(start, schedule), [start]
    found: list[Matrix] = []
    for number, ends in enumerate(pairwise([0, *snapshot_steps(schedule.steps, segments)])):
        compute = partial(_train_segment, runner, label, schedule, range(*ends), parameters, selves, wanted)
        stored = runner.step(f"tune:{label}:{number}", compute, identity)
        parameters = Parameters(_unpacked(stored["matrix"]), _unpacked(stored["critic"]))
        found += map(_unpacked, stored["snapshots"])
        selves = [*selves, Strategy.from_matrix(f"segment {number}", "", parameters.matrix)]
    return Outcome([*found, parameters.matrix], parameters.critic)


def snapshot_steps(steps: int, count: int) -> list[int]:
    return sorted({-(-steps * part // count) for part in range(1, count + 1)})


def _train_segment(
    runner: Runner,
    label: str,
    schedule: Schedule,
    segment: range,
    start_from: Parameters,
    selves: list[Strategy],
    wanted: list[int],
) -> dict[str, Any]:
    def gradients_of(tasks: list[RolloutTask]) -> Iterator[Gradients]:
        return runner.pool.map(_run_rollouts, tasks)

    snapshots, parameters = [], start_from
    with runner.progress.task(
        f"Tuning {label}", schedule.steps * GAMES_PER_STEP, segment.start * GAMES_PER_STEP
    ) as advance:
        for step, parameters in enumerate(
            train(schedule, segment, start_from, selves, gradients_of), segment.start + 1
        ):
            if step in wanted[:-1]:
                snapshots.append(_packed(parameters.matrix))
            advance(GAMES_PER_STEP)
    matrix, critic = map(_packed, parameters)
    return {"games": segment.stop * GAMES_PER_STEP, "matrix": matrix, "critic": critic, "snapshots": snapshots}


def _run_rollouts(task: RolloutTask, stop: Stop) -> Gradients:
    from evobalance.strategies.training.rollouts import run_rollouts  # Numba, which reading a result must not import

    return run_rollouts(task, stop)


def _packed(matrix: Matrix) -> str:
    return base64.b64encode(matrix.astype("<f4").tobytes()).decode()


def _unpacked(text: str) -> Matrix:
    return np.frombuffer(base64.b64decode(text), "<f4").reshape(-1, WIDTH).astype(np.float32)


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

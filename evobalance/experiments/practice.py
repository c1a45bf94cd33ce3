"""Tuning a bot as stored steps of an experiment, and matches that show what it gained."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import preset_name
from evobalance.errors import InputError
from evobalance.running.play import play
from evobalance.running.pool import Pool, Stop
from evobalance.running.runner import Runner
from evobalance.stats.tables.seats import strategies_table
from evobalance.stats.tables.sums import Sums, fold
from evobalance.store.job import Job, blocks, fresh_seed
from evobalance.strategies.files.built_in import value_network
from evobalance.strategies.heuristic.matrix import Matrix, packed_rows, unpacked_rows
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.tuning.schedules import (
    WHOLE,
    Lesson,
    Stretch,
    lesson_in,
    schedule_for,
    with_more_copies,
)
from evobalance.strategies.heuristic.tuning.trainer import (
    Parameters,
    RolloutTask,
    Schedule,
    Table,
    Training,
    with_hidden_units,
)
from evobalance.strategies.strategy import Strategy, table_digest, trait_names
from evobalance.strategies.value.layout import VALUE

__all__ = ["PRACTICE_GAMES", "TRAINING_COST", "Lesson", "can_practise", "lesson_in", "practised"]

PRACTICE_GAMES = 8000
TRAINING_COST = 2.5  # a game of practice takes about as long as this many ordinary ones
GATE_SHARE = 2  # the match after a tuning has its games divided by this
GATE_REACH = 0.75  # the lead that wins it, as a share of the 95% interval's reach: luck gives that once in fourteen

_GAMES_PER_SEGMENT = 288_000  # at most; a segment is what an interruption can lose
_FIRST_UNIT_SIZE = 0.05


class Outcome(NamedTuple):
    matrices: list[Matrix]  # the bot's, after each of `snapshot_steps`
    critic: Matrix


class Learner(NamedTuple):
    """A bot learns a card only as fast as its critic does, so a tuning that pauses keeps both."""

    bot: Strategy
    critic: Matrix | None = None  # the shipped one


def check_tunable(strategy: Strategy) -> None:
    if strategy.kind != "heuristic":
        raise InputError(
            f'"{strategy.name}" has no weights to tune. Start from expert, rival, a style or a .toml file of weights.'
        )


def can_practise(bot: Strategy) -> bool:
    return bot.kind == "heuristic"


def practised(
    runner: Runner,
    label: str,
    bot: Strategy,
    table: Table,
    lesson: Lesson,
    games: int,
    seeds: Sequence[int],
    *,
    cached: bool = False,
) -> list[Strategy]:
    """The bot after a practice of its own for each seed."""
    if not (lesson and can_practise(bot)):
        return [bot] * len(seeds)
    learners = [Learner(bot)] * len(seeds)
    return [one.bot for one in tuned(runner, label, learners, [table], lesson, games, seeds[0], cached=cached)]


def tuned(
    runner: Runner,
    label: str,
    learners: Sequence[Learner],
    tables: Sequence[Table],
    lesson: Lesson,
    games: int,
    seed: int,
    *,
    stretch: Stretch = WHOLE,
    cached: bool = False,
) -> list[Learner]:
    """Each of them, after it has practised by itself for these tables."""
    starts, practice = [one.bot for one in learners], tables
    if starts[0].is_tuned and not lesson.is_general:  # shared weights would learn the wrong deck
        practice = [with_more_copies(table, lesson.traits) for table in tables]
    schedules = [
        schedule_for(start, practice, lesson, games, fresh_seed(seed, f"tuning {number}"), stretch)
        for number, start in enumerate(starts)
    ]
    if schedules[0].steps == 1 or not (schedules[0].traits or any(schedules[0].rate)):  # the first step moves nothing
        return list(learners)
    firsts = list(map(first_parameters, starts, schedules, (one.critic for one in learners)))
    outcomes, taught = run_training(runner, label, firsts, schedules, cached=cached), []
    for number, (start, schedule, outcome) in enumerate(zip(starts, schedules, outcomes, strict=True), 1):
        matrix = gated(runner, f"{label}, {number} of {len(starts)}", start, schedule, outcome.matrices[-1], cached)
        taught.append(Learner(as_strategy(start.name, start, matrix, *tables[0]), outcome.critic))
    return taught


def tuning_work(start: Strategy, table: Table, lesson: Lesson, games: int) -> float:
    """Of one tuning, in ordinary games."""
    schedule = schedule_for(start, [table], lesson, games, 0)
    practice = TRAINING_COST * games if schedule.traits or any(schedule.rate) else 0
    return practice + (games / GATE_SHARE if _is_gated(start, schedule) else 0)


def first_parameters(start: Strategy, schedule: Schedule, critic: Matrix | None = None) -> Parameters:
    """A critic that started from nothing would misjudge the first few thousand games, always alike."""
    matrix = start.matrix_for(schedule.tables[0][0])
    if any(schedule.rate):
        matrix = with_hidden_units(matrix, POLICY, np.random.default_rng(schedule.seed), _FIRST_UNIT_SIZE)
    return Parameters(matrix, value_network(*schedule.tables[0]) if critic is None else critic)


def _is_gated(start: Strategy, schedule: Schedule) -> bool:
    return start.is_tuned and not schedule.against and any(schedule.rate)


def gated(
    runner: Runner, label: str, start: Strategy, schedule: Schedule, matrix: Matrix, cached: bool = False
) -> Matrix:
    """A bot that was good already keeps its shared weights, unless its tuned self beats it in a match.

    Steps that are only noise would hardly weaken it, but would change its habits, and so every number from its games.
    """
    if not _is_gated(start, schedule):
        return matrix
    rules, players = schedule.tables[0]
    steady = start.matrix_for(rules).copy()
    for group in POLICY.groups.values():
        steady[:, group.own] = matrix[:, group.own]
    bot, holder = (Strategy.from_matrix("", "", one, rules) for one in (matrix, steady))
    games, seed = schedule.steps * schedule.step_games // GATE_SHARE, fresh_seed(schedule.seed, "gate")

    def wins_match() -> bool:
        with runner.progress.task(f"Testing {label}", games) as advance:
            rate, low, high = win_rate(runner.pool, bot, holder, rules, players, games, seed, seats=players // 2)
            advance(games)
        return rate - GATE_REACH * (high - low) / 2 > 100 / players

    inputs = [holder.digest, bot.digest, table_digest(rules, players), games, seed]
    return matrix if runner.step(f"gate:{label}", wins_match, inputs, work=games, cached=cached) else steady


def as_strategy(name: str, start: Strategy, matrix: Matrix, rules: Rules, players: int) -> Strategy:
    preset = preset_name(rules)
    table = f"{players} players under {f'the {preset} rules' if preset else 'its own changed rules'}"
    bot = Strategy.from_matrix(name, f"Tuned from {start.name}.", matrix, rules)
    return replace(bot, tuned_for=table, tuned_table=table_digest(rules, players))


def run_training(
    runner: Runner,
    label: str,
    firsts: Sequence[Parameters],
    schedules: Sequence[Schedule],
    snapshots: int = 1,
    *,
    cached: bool = False,
) -> list[Outcome]:
    """Trainings that differ only in their starts and seeds. They go in step, so that no core waits for one."""
    schedule, parameters = schedules[0], list(firsts)
    wanted, traits = snapshot_steps(schedule.steps, snapshots), trait_names(schedule.tables[0][0])
    identity = {
        "starts": [hashlib.sha256(matrix.tobytes()).hexdigest()[:16] for first in firsts for matrix in first],
        "tables": hashlib.sha256(str([table_digest(*table) for table in schedule.tables]).encode()).hexdigest()[:16],
        "schedule": vars(schedule) | {"tables": traits, "partners": None, "seed": [one.seed for one in schedules]},
    }
    identity["schedule"] |= {"against": schedule.against and schedule.against.digest}  # type: ignore[operator]
    step_games = schedule.step_games * len(schedules)
    segments = -(-schedule.steps * step_games // _GAMES_PER_SEGMENT)
    found: list[list[Matrix]] = [[] for _ in schedules]
    for number, ends in enumerate(pairwise([0, *snapshot_steps(schedule.steps, segments)])):
        compute = partial(_train_segment, runner, label, schedules, range(*ends), tuple(parameters), wanted)
        work = TRAINING_COST * step_games * len(range(*ends))
        stored = runner.step(f"tune:{label}:{number}", compute, [identity, ends], work=work, cached=cached)
        for place, (start, moved) in enumerate(zip(parameters, stored["moved"], strict=True)):
            *earlier, matrix = (start.matrix + unpacked_rows(rows, POLICY, traits) for rows in moved["matrices"])
            parameters[place] = Parameters(matrix, start.critic + unpacked_rows(moved["critic"], VALUE, traits))
            found[place] += earlier
    return [Outcome([*earlier, last.matrix], last.critic) for earlier, last in zip(found, parameters, strict=True)]


def snapshot_steps(steps: int, count: int) -> list[int]:
    return sorted({-(-steps * part // count) for part in range(1, count + 1)})


def _train_segment(
    runner: Runner,
    label: str,
    schedules: Sequence[Schedule],
    segment: range,
    starts: Sequence[Parameters],
    wanted: Collection[int],
) -> dict[str, Any]:
    """Only the rows that have moved are stored, by how far."""
    trainings = [Training(schedule, segment, start) for schedule, start in zip(schedules, starts, strict=True)]
    steps, step_games = schedules[0].steps, schedules[0].step_games * len(schedules)
    snapshots: list[list[Parameters]] = []
    with runner.progress.task(f"Tuning {label}", steps * step_games, segment.start * step_games) as advance:
        for step in segment:
            tasks = [training.tasks(step) for training in trainings]
            gradients = runner.pool.map(_run_rollouts, [task for own in tasks for task in own])
            for training, own in zip(trainings, tasks, strict=True):
                training.learn(step, list(islice(gradients, len(own))))
            if step + 1 in wanted and step + 1 < steps:
                snapshots.append([training.parameters for training in trainings])
            advance(step_games, TRAINING_COST)
    traits = trait_names(schedules[0].tables[0][0])
    moved = [
        {
            "matrices": [packed_rows(one.matrix - start.matrix, POLICY, traits) for one in stages],
            "critic": packed_rows(stages[-1].critic - start.critic, VALUE, traits),
        }
        for start, *stages in zip(starts, *snapshots, [training.parameters for training in trainings], strict=True)
    ]
    return {"games": segment.stop * step_games, "moved": moved}


def _run_rollouts(task: RolloutTask, stop: Stop) -> Parameters:
    from evobalance.strategies.heuristic.tuning.rollouts import (
        run_rollouts,  # Numba, which reading a result must not import
    )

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

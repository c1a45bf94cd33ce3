"""Tuning a bot as stored steps of an experiment."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from evobalance.config.load import preset_name
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.experiments.matches import win_rate
from evobalance.running.job import fresh_seed
from evobalance.running.lab import Lab
from evobalance.running.pool import Stop
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.abilities import Matrix
from evobalance.strategies.learning.schooling import (
    GAMES_PER_STEP,
    Course,
    Knowledge,
    Marks,
    Practice,
    first_knowledge,
    study,
)
from evobalance.strategies.strategy import Strategy, table_digest

GATE_SHARE = 2  # the match after a tuning has its games divided by this
GATE_REACH = 0.75  # the lead that wins it, as a share of the 95% interval's reach: luck gives that once in fourteen

_STEPS_PER_TERM = 2000  # at most; a term is what an interruption can lose

# A longer course takes smaller steps, since their noise adds up; so does a shorter one, which has no time to settle.
_BOLDEST_COURSE = 1400  # steps
_FIRST_RATE, _FIRST_CURIOSITY, _FIRST_FORGETTING = 0.014, (0.005, 0.001), 0.1
# A bot that has judgement needs a lighter hand, or it ends worse than it began.
_LATER_RATE, _MOST_LATER_RATE, _LATER_CURIOSITY = 0.0035, 0.002, (0.0005, 0.0005)


class Outcome(NamedTuple):
    matrices: list[Matrix]  # the bot's, after each of `snapshot_steps`
    critic: Matrix


def check_tunable(strategy: Strategy) -> None:
    if strategy.kind != "heuristic":
        raise InputError(
            f'"{strategy.name}" has no weights to tune. Start from expert, rival, a style or a .toml file of weights.'
        )


def course_for(start: Strategy, tables: Sequence[tuple[Rules, int]], games: int, seed: int) -> Course:
    steps = -(-games // GAMES_PER_STEP)
    boldness = min(steps / _BOLDEST_COURSE, _BOLDEST_COURSE / steps) ** 0.4
    if start.judgement:
        rate = min(_LATER_RATE * boldness, _MOST_LATER_RATE)
        return Course(tables, steps, seed, rate, _LATER_CURIOSITY, 0.0, is_warm=True)
    return Course(tables, steps, seed, _FIRST_RATE * boldness, _FIRST_CURIOSITY, _FIRST_FORGETTING)


def tuned(lab: Lab, label: str, start: Strategy, rules: Rules, players: int, games: int, seed: int) -> Strategy:
    """`start`, after it has practised under these rules."""
    course = course_for(start, [(rules, players)], games, seed)
    matrix = take_course(lab, label, start, course, 1).matrices[-1]
    return graduate(start.name, start, gated(lab, label, start, course, matrix), rules, players)


def gated(lab: Lab, label: str, start: Strategy, course: Course, matrix: Matrix) -> Matrix:
    """A bot that was good already stays as it was, unless its tuned self beats it in a match.

    Steps that are only noise would hardly weaken it, but would change its habits, and so every number from its games.
    """
    if not course.is_warm or course.against:
        return matrix
    (rules, players), bot = course.tables[0], Strategy.from_matrix("", "", matrix)
    games, seed = course.steps * GAMES_PER_STEP // GATE_SHARE, fresh_seed(course.seed, "gate")

    def wins_match() -> bool:
        with lab.progress.task(f"Testing {label}", games):
            rate, low, high = win_rate(lab.pool, bot, start, rules, players, games, seed, seats=players // 2)
        return rate - GATE_REACH * (high - low) / 2 > 100 / players

    return matrix if lab.step(f"gate:{label}", wins_match, [start.digest, bot.digest, games]) else start.matrix


def graduate(name: str, start: Strategy, matrix: Matrix, rules: Rules, players: int) -> Strategy:
    preset = preset_name(rules)
    table = f"{players} players under {f'the {preset} rules' if preset else 'its own changed rules'}"
    bot = Strategy.from_matrix(name, f"Tuned from {start.name}.", matrix)
    return replace(bot, tuned_for=table, tuned_table=table_digest(rules, players))


def take_course(lab: Lab, label: str, start: Strategy, course: Course, snapshots: int) -> Outcome:
    check_tunable(start)
    wanted = snapshot_steps(course.steps, snapshots)
    identity = {
        "start": start.digest,
        "tables": sorted({table_digest(*table) for table in set(course.tables)}),
        "course": [course.steps, course.seed, course.rate, course.curiosity, course.against and course.against.digest],
        "is_warm": course.is_warm,
    }
    terms = -(-course.steps // _STEPS_PER_TERM)
    knowledge, selves = first_knowledge(start, course), [start]
    found: list[Matrix] = []
    for number, ends in enumerate(pairwise([0, *snapshot_steps(course.steps, terms)])):
        compute = partial(_take_term, lab, label, course, range(*ends), knowledge, selves, wanted)
        stored = lab.step(f"tune:{label}:{number}", compute, identity)
        knowledge = Knowledge(_unpacked(stored["matrix"]), _unpacked(stored["critic"]))
        found += map(_unpacked, stored["snapshots"])
        selves = [*selves, Strategy.from_matrix(f"term {number}", "", knowledge.matrix)]
    return Outcome([*found, knowledge.matrix], knowledge.critic)


def snapshot_steps(steps: int, count: int) -> list[int]:
    return sorted({-(-steps * part // count) for part in range(1, count + 1)})


def _take_term(
    lab: Lab, label: str, course: Course, term: range, known: Knowledge, selves: list[Strategy], wanted: list[int]
) -> dict[str, Any]:
    def practise(tasks: list[Practice]) -> Iterator[Marks]:
        return lab.pool.map(_practise, tasks)

    snapshots, knowledge = [], known
    with lab.progress.task(f"Tuning {label}", course.steps * GAMES_PER_STEP, term.start * GAMES_PER_STEP) as advance:
        for step, knowledge in enumerate(study(course, term, known, selves, practise), term.start + 1):
            if step in wanted[:-1]:
                snapshots.append(_packed(knowledge.matrix))
            advance(GAMES_PER_STEP)
    matrix, critic = map(_packed, knowledge)
    return {"games": term.stop * GAMES_PER_STEP, "matrix": matrix, "critic": critic, "snapshots": snapshots}


def _practise(task: Practice, stop: Stop) -> Marks:
    from evobalance.strategies.learning.practice import run_practice  # Numba, which reading a result must not import

    return run_practice(task, stop)


def _packed(matrix: Matrix) -> str:
    return base64.b64encode(matrix.astype("<f4").tobytes()).decode()


def _unpacked(text: str) -> Matrix:
    return np.frombuffer(base64.b64decode(text), "<f4").reshape(-1, WIDTH).astype(np.float32)

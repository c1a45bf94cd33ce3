"""A bot's practice as stored steps of an experiment, and matches that show what it gained."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import islice, pairwise
from typing import Any, NamedTuple

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import preset_name
from evobalance.running.play import play
from evobalance.running.pool import Pool, Stop
from evobalance.running.runner import Runner
from evobalance.stats.tables.seats import strategies_table
from evobalance.stats.tables.sums import Sums, fold
from evobalance.store.job import Job, blocks, fresh_seed
from evobalance.strategies.rows import Matrix, packed, unpacked
from evobalance.strategies.strategy import Strategy, table_digest
from evobalance.strategies.training.course import Course, Exercise, Optimiser, course_for
from evobalance.strategies.training.lessons import Lesson, Table, lesson_in, with_more_copies

__all__ = ["TRAINING_COST", "Lesson", "can_practise", "lesson_in", "practised"]

TRAINING_COST = 2.5  # a game of practice takes about as long as this many ordinary ones

# A step's tasks, and the games of each. A trait's own rows are few, and do better with many steps of few games.
_OWN_STEP, _GENERAL_STEP = (2, 24), (6, 48)
_GAMES_PER_SEGMENT = 288_000  # at most; a segment is what an interruption can lose


class Practice(NamedTuple):
    course: Course
    players: int
    games: int
    against: Strategy | None = None  # in every other seat
    earlier_games: int = 0  # that the bot has practised at much the same table

    @property
    def step(self) -> tuple[int, int]:
        return _OWN_STEP if all(span.is_own for span in self.course.blocks) else _GENERAL_STEP

    @property
    def step_games(self) -> int:
        return math.prod(self.step)

    @property
    def steps(self) -> int:
        return -(-self.games // self.step_games)


def can_practise(bot: Strategy) -> bool:
    return bot.kind in ("network", "heuristic")


def practised(
    runner: Runner,
    label: str,
    bot: Strategy,
    table: Table,
    lesson: Lesson,
    games: int,
    seeds: Sequence[int],
    *,
    earlier_games: int = 0,
    cached: bool = False,
) -> list[Strategy]:
    """The bot after a practice of its own for each seed."""
    is_own_only = bot.is_tuned and not lesson.is_general  # shared rows would learn the wrong deck
    rules, players = with_more_copies(table, lesson.traits) if is_own_only else table
    if not (lesson and games and can_practise(bot) and (course := course_for(bot, rules, lesson))):
        return [bot] * len(seeds)
    learnt = run_practice(runner, label, Practice(course, players, games, None, earlier_games), seeds, cached=cached)
    return [graduate(bot.name, course, snapshots[-1], table) for snapshots in learnt]


def graduate(name: str, course: Course, offsets: Matrix, table: Table) -> Strategy:
    preset = preset_name(table[0])
    words = f"{table[1]} players under {f'the {preset} rules' if preset else 'its own changed rules'}"
    bot = replace(course.graduate(offsets), name=name, description=f"Tuned from {course.start.name}.")
    return replace(bot, tuned_for=words, tuned_table=table_digest(*table))


def run_practice(
    runner: Runner, label: str, practice: Practice, seeds: Sequence[int], snapshots: int = 1, *, cached: bool = False
) -> list[list[Matrix]]:
    """For each seed, its offsets after each of `snapshot_steps`. The seeds go in step, so that no core waits."""
    course, steps, step_games = practice.course, practice.steps, practice.step_games * len(seeds)
    identity = {
        "bots": [bot.digest for bot in (course.start, practice.against) if bot],
        "table": table_digest(course.rules, practice.players),
        "rows": fresh_seed(0, str((course.names, course.blocks))),
        "practice": [steps, practice.earlier_games, snapshots, list(seeds)],
    }
    offsets, found = [course.first_offsets(seed) for seed in seeds], list[list[Matrix]]([] for _ in seeds)
    segments, wanted = -(-steps * step_games // _GAMES_PER_SEGMENT), snapshot_steps(steps, snapshots)
    for number, ends in enumerate(pairwise([0, *snapshot_steps(steps, segments)])):
        compute = partial(_segment, runner, label, practice, seeds, range(*ends), tuple(offsets), wanted)
        work = TRAINING_COST * step_games * len(range(*ends))
        stored = runner.step(f"tune:{label}:{number}", compute, [identity, ends], work=work, cached=cached)
        for place, texts in enumerate(stored["offsets"]):
            *earlier, offsets[place] = (unpacked(text, len(course.places)) for text in texts)
            found[place] += earlier
    return [[*earlier, last] for earlier, last in zip(found, offsets, strict=True)]


def snapshot_steps(steps: int, count: int) -> list[int]:
    return sorted({-(-steps * part // count) for part in range(1, count + 1)})


def _segment(
    runner: Runner,
    label: str,
    practice: Practice,
    seeds: Sequence[int],
    segment: range,
    firsts: Sequence[Matrix],
    wanted: Collection[int],
) -> dict[str, Any]:
    earlier_steps = practice.earlier_games // practice.step_games
    optimisers = [Optimiser(practice.course, practice.steps, segment.start, earlier_steps) for _ in seeds]
    offsets, step_games, kept = list(firsts), practice.step_games * len(seeds), list[list[Matrix]]()
    with runner.progress.task(f"Tuning {label}", practice.steps * step_games, segment.start * step_games) as advance:
        for step in segment:
            tasks = [_exercises(practice, step, *own) for own in zip(offsets, seeds, strict=True)]
            gradients = runner.pool.map(_gradient, [task for own in tasks for task in own])
            for place, own in enumerate(tasks):
                gradient = sum(islice(gradients, len(own) - 1), next(gradients))
                offsets[place] = optimisers[place].improved(offsets[place], gradient, step)
            if step + 1 in wanted and step + 1 < practice.steps:
                kept.append(list(offsets))
            advance(step_games, TRAINING_COST)
    texts = [list(map(packed, stages)) for stages in zip(*kept, offsets, strict=True)]
    return {"games": segment.stop * step_games, "offsets": texts}


def _exercises(practice: Practice, step: int, offsets: Matrix, seed: int) -> list[Exercise]:
    course, found = practice.course, list[Exercise]()
    for games in blocks(step * practice.step_games, (step + 1) * practice.step_games, practice.step[1]):
        # By playing only itself, a style could drift to ways that lose to the bot that it began as.
        meets_its_start = not course.start.is_tuned and len(found) % 2 == 1
        against = practice.against or (course.start if meets_its_start else None)
        found.append(Exercise(course, practice.players, against, offsets, seed, games))
    return found


def _gradient(exercise: Exercise, stop: Stop) -> Matrix:
    from evobalance.strategies.training.exercise import play_exercise  # Numba

    return play_exercise(exercise, stop)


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

"""Short readings of rule sets, of which little is kept: to rank them, or to tell how long the work will take."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from evobalance.experiments.changes.side_by_side import Comparison
from evobalance.running.play import play
from evobalance.running.pool import Stop
from evobalance.running.runner import Runner
from evobalance.stats.changes.forecast import Reading, read
from evobalance.stats.tables.sums import Sums, fold, games_in
from evobalance.store.job import Job, blocks
from evobalance.store.parts import checksum


class Order(NamedTuple):
    label: str
    job: Job
    block: range


def play_order(order: Order, stop: Stop) -> tuple[str, Sums]:
    return order.label, play(order.job, order.block, stop).sums


def screen(runner: Runner, name: str, jobs: Mapping[str, Job], games: int, aim: str) -> dict[str, Reading]:
    """One stored step, in which each job plays `games` games."""

    def compute() -> dict[str, Reading]:
        orders = (
            Order(label, job, block) for label, job in jobs.items() for block in blocks(0, games, job.block_games)
        )
        sums: dict[str, Sums] = {}
        with runner.progress.task(name, games * len(jobs)) as advance:
            for label, played in runner.pool.map(play_order, orders):
                sums[label] = fold(sums.get(label, {}), played)
                advance(games_in(played))
        return {label: read(aim, job.setting, sums[label]) for label, job in jobs.items()}

    inputs = {"games": games, "jobs": {label: checksum(repr(job.to_json()).encode()) for label, job in jobs.items()}}
    return {
        label: Reading(*stored) for label, stored in runner.step(name, compute, inputs, work=games * len(jobs)).items()
    }


SAMPLE_SHARE = 4  # a worker plays a block divided by this


def announce(comparison: Comparison, what: str, work: float) -> None:
    """`work` is in ordinary games. It is a step, so that resuming plays no game for it again."""
    runner = comparison.runner

    def say() -> None:
        length = _in_words(work / _games_a_second(comparison))
        more = " --precision decides the real number of games." if runner.precision else ""
        runner.progress.say(
            f"{what}: the work of about {float(f'{work:.2g}'):,.0f} games. It will take {length}.{more}"
        )

    runner.step("announced", say, inputs=work)
    runner.progress.expect(work)


def _games_a_second(comparison: Comparison) -> float:
    pool = comparison.runner.pool
    jobs = [
        comparison.job((comparison.baseline, players), bots, comparison.runner.seed)
        for players, bots in comparison.lineups.items()
    ]

    def seconds_for(games: int) -> float:
        started = time.perf_counter()
        list(pool.map(play_order, [Order("", job, range(games)) for job in jobs] * pool.workers))
        return time.perf_counter() - started

    seconds_for(1)  # any compiling happens here
    games = max(min(jobs[0].block_games // SAMPLE_SHARE, comparison.runner.games), 1)
    return games * len(jobs) * pool.workers / seconds_for(games)


def _in_words(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {round(seconds, -1):.0f} seconds" if seconds >= 10 else "a few seconds"

"""Short readings of many rule sets on common seeds, of which only a few numbers are kept."""

from collections.abc import Mapping
from typing import NamedTuple

from evobalance.running.job import Job, blocks
from evobalance.running.lab import Lab
from evobalance.running.play import play
from evobalance.running.pool import Stop
from evobalance.stats.forecast import Reading, read
from evobalance.stats.sums import Sums, fold, games_in
from evobalance.store.parts import checksum


class Order(NamedTuple):
    label: str
    job: Job
    block: range


def play_order(order: Order, stop: Stop) -> tuple[str, Sums]:
    return order.label, play(order.job, order.block, stop).sums


def screen(lab: Lab, name: str, jobs: Mapping[str, Job], games: int, aim: str) -> dict[str, Reading]:
    """One stored step, in which each job plays `games` games."""

    def compute() -> dict[str, Reading]:
        orders = (
            Order(label, job, block) for label, job in jobs.items() for block in blocks(0, games, job.block_games)
        )
        sums: dict[str, Sums] = {}
        with lab.progress.task(name, games * len(jobs)) as advance:
            for label, played in lab.pool.map(play_order, orders):
                sums[label] = fold(sums.get(label, {}), played)
                advance(games_in(played))
        return {label: read(aim, job.setting, sums[label]) for label, job in jobs.items()}

    inputs = {"games": games, "jobs": {label: checksum(repr(job.to_json()).encode()) for label, job in jobs.items()}}
    return {label: Reading(*stored) for label, stored in lab.step(name, compute, inputs).items()}

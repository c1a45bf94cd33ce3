"""What an experiment plays through. It stores all that it is asked for, and skips whatever is stored already."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from evobalance.running.job import Job, blocks
from evobalance.running.play import Played, play
from evobalance.running.pool import Pool, Stop
from evobalance.running.precision import MOST_GAMES, looks
from evobalance.running.progress import Progress
from evobalance.running.result_writer import ResultWriter
from evobalance.running.saved import Arm
from evobalance.store.steps import Step, as_stored

Width = Callable[[dict[str, Arm]], float]  # of the widest main interval, in pp either side


class _Order(NamedTuple):
    arm: str
    job: Job
    block: range


def _fill(order: _Order, stop: Stop) -> tuple[str, range, Played]:
    return order.arm, order.block, play(order.job, order.block, stop)


class Runner:
    def __init__(self, writer: ResultWriter, pool: Pool, progress: Progress) -> None:
        self.pool = pool
        self.progress = progress
        self.folder = writer.folder
        self.games = writer.manifest.games
        self.precision = writer.manifest.precision
        self.seed = writer.manifest.seed
        self.tolerance = writer.manifest.tolerance
        self._writer = writer
        self._checked: set[str] = set()  # arms whose stored parts have been looked over

    def play(self, name: str, job: Job, *, games: int | None = None, label: str = "Playing") -> Arm:
        return self.play_all({name: job}, games=games, label=label)[name]

    def play_all(
        self,
        jobs: Mapping[str, Job],
        *,
        games: int | None = None,
        width: Width | None = None,
        shared_by: int = 1,
        label: str = "Playing",
    ) -> dict[str, Arm]:
        """Play equally many games of each named arm: to the precision asked if there is a `width`, or else `games`.

        `shared_by` arms together make up that many.
        """
        if self._writer.manifest.sums_only:
            jobs = {name: replace(job, keep_rows=False) for name, job in jobs.items()}
        self._writer.manifest.progress.shared_by = shared_by
        arms = {name: self._writer.open_arm(name, job) for name, job in jobs.items()}
        if width and self.precision:
            return self._play_to_precision(arms, width, self.precision, shared_by, label)
        stored = max((arm.games for arm in arms.values()), default=0)
        return self._play_to(max(-(-(games or self.games) // shared_by), stored), arms, label)

    def step(self, name: str, compute: Callable[[], Any], inputs: Any = None) -> Any:
        """What `compute` returns, as JSON would give it back. It is called unless stored with equal `inputs`."""
        inputs = as_stored(inputs)
        step = self._writer.stored_step(name, inputs)
        if step is None:
            self._writer.begin_work()
            step = Step(inputs, as_stored(compute()))
            self._writer.add_step(name, step)
        return step.value

    def note(self, name: str, value: Any) -> None:
        """Store something that the tables or the page will need."""
        self.step(name, lambda: value, inputs=value)

    def write(self, name: str, text: str) -> None:
        """Put a file for the user, such as strategy.toml, in the result folder."""
        self._writer.add_file(name, text)

    def _play_to_precision(
        self, arms: dict[str, Arm], width: Width, precision: float, shared_by: int, label: str
    ) -> dict[str, Arm]:
        # An unbroken run would have stopped before planning more, so the earlier looks have all failed.
        reached = max(max(arm.planned, arm.games) for arm in arms.values())
        widest = math.inf
        for games in looks(max(arm.checkpoint.block_games for arm in arms.values()), reached, shared_by):
            so_far = f", at ±{widest:.2f} pp" if math.isfinite(widest) else ""
            arms = self._play_to(games, arms, label + so_far)
            widest = width(arms)
            if widest <= precision:
                return arms
        self.progress.warn(f"Stopped at the cap of {MOST_GAMES:,} games, at ±{widest:.3g} pp and not ±{precision:g}.")
        return arms

    def _play_to(self, games: int, arms: Mapping[str, Arm], label: str) -> dict[str, Arm]:
        writer = self._writer
        for name in arms:
            writer.plan(name, games)
        missing = sum(games - writer.arms[name].games for name in arms)
        repairs = [order for name in arms for order in self._repairs(name)]
        if missing or repairs:
            writer.save()
            for name in arms:
                if writer.arms[name].job.keep_rows:
                    writer.remove_stray_parts(name)
            total = games * len(arms)
            done = total - missing - sum(len(order.block) for order in repairs)
            orders = chain(repairs, *(self._orders(name) for name in arms))
            with self.progress.task(label, total, done) as advance:
                for name, block, played in self.pool.map(_fill, orders):
                    writer.add(name, block, played)
                    advance(len(block))
            writer.save()
        return {name: writer.arms[name] for name in arms}

    def _repairs(self, name: str) -> list[_Order]:
        if name in self._checked:
            return []
        self._checked.add(name)
        return [_Order(name, self._writer.arms[name].job, block) for block in self._writer.damaged_blocks(name)]

    def _orders(self, name: str) -> Iterator[_Order]:
        arm = self._writer.arms[name]
        return (_Order(name, arm.job, block) for block in blocks(arm.games, arm.planned, arm.checkpoint.block_games))

"""What an experiment plays through. It stores all that it is asked for, and skips whatever is stored already."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from evobalance.running.play import Played, Slice, joined, play, play_slice, slices_of
from evobalance.running.pool import Pool, Stop
from evobalance.running.precision import MOST_GAMES, looks
from evobalance.running.progress import Advance, Progress
from evobalance.store import baselines
from evobalance.store.job import Job, blocks
from evobalance.store.saved import Arm
from evobalance.store.steps import Step, as_stored
from evobalance.store.writer import ResultWriter

Width = Callable[[dict[str, Arm]], float]  # of the widest main interval, in pp either side


class _Order(NamedTuple):
    arm: str
    job: Job
    block: range
    games: range  # the block, or a slice of it


def _orders_for(arm: str, job: Job, block: range) -> list[_Order]:
    return [_Order(arm, job, block, games) for games in slices_of(block)]


def _fill(order: _Order, stop: Stop) -> tuple[str, range, range, Played | Slice]:
    played = (play if order.games == order.block else play_slice)(order.job, order.games, stop)
    return order.arm, order.block, order.games, played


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
        self._baselines: set[str] = set()  # arms that the user's cache may hold
        self._checked: set[str] = set()  # arms whose stored parts have been looked over
        self._step_inputs: dict[str, list[Any]] = {}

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
        cached: Collection[str] = (),
    ) -> dict[str, Arm]:
        """Play equally many games of each named arm: to the precision asked if there is a `width`, or else `games`.

        `shared_by` arms together make up that many. Those named in `cached` are kept in the user's cache.
        """
        self._baselines.update(cached)
        if self._writer.manifest.sums_only:
            jobs = {name: replace(job, keep_rows=False) for name, job in jobs.items()}
        self._writer.manifest.progress.shared_by = shared_by
        arms = {name: self._writer.open_arm(name, job) for name, job in jobs.items()}
        if width and self.precision:
            return self._play_to_precision(arms, width, self.precision, shared_by, label)
        stored = max((arm.games for arm in arms.values()), default=0)
        return self._play_to(max(-(-(games or self.games) // shared_by), stored), arms, label)

    def step(
        self, name: str, compute: Callable[[], Any], inputs: Any = None, *, work: float = 0, cached: bool = False
    ) -> Any:
        """What `compute` returns, as JSON would give it back. It is called unless stored with equal `inputs`.

        `work` is what it costs, in ordinary games. If it is `cached`, the inputs must be all that decides it.
        """
        inputs = as_stored(inputs)
        name = self._numbered(name, inputs)
        if step := self._writer.stored_step(name, inputs):
            self.progress.skip(work)
            return step.value
        self._writer.begin_work()
        if cached and (value := baselines.known_step(inputs)) is not None:
            self.progress.skip(work)
        else:
            value = as_stored(compute())
            if cached:
                baselines.keep_step(inputs, value)
        self._writer.add_step(name, Step(inputs, value))
        return value

    def note(self, name: str, value: Any) -> None:
        """Store something that the tables or the page will need."""
        self.step(name, lambda: value, inputs=value)

    def write(self, name: str, text: str | bytes) -> None:
        """Put a file for the user, such as strategy.toml, in the result folder."""
        self._writer.add_file(name, text)

    def _numbered(self, name: str, inputs: Any) -> str:
        """Two steps of one run must not replace each other, or resuming would compute both again."""
        met = self._step_inputs.setdefault(name, [])
        if inputs not in met:
            met.append(inputs)
        return name if inputs == met[0] else f"{name} ({met.index(inputs) + 1})"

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
        known = [name for name in arms if self._take_from_cache(name)]
        self.progress.skip(sum(writer.arms[name].games * arm.job.cost for name, arm in arms.items()))
        unplayed = [name for name in arms if writer.arms[name].games < games]
        repairs = [order for name in arms for order in self._repairs(name)]
        if known or unplayed or repairs:
            writer.save()
            for name in arms:
                if writer.arms[name].job.keep_rows:
                    writer.remove_stray_parts(name)
            done = sum(writer.arms[name].games for name in arms) - sum(len(order.games) for order in repairs)
            with self.progress.task(label, games * len(arms), done) as advance:
                self._play_orders(chain(repairs, *map(self._orders, unplayed)), advance)
            writer.save()
        for name in self._baselines.intersection(unplayed):
            if writer.arms[name].job.is_reproducible:
                baselines.keep_arm(writer.arms[name].checkpoint)
        return {name: writer.arms[name] for name in arms}

    def _take_from_cache(self, name: str) -> bool:
        arm = self._writer.arms[name]
        is_wanted = name in self._baselines and arm.games < arm.planned
        if checkpoint := is_wanted and baselines.known_arm(arm.checkpoint, arm.planned):
            self._writer.adopt(name, checkpoint)
        return bool(checkpoint)

    def _play_orders(self, orders: Iterator[_Order], advance: Advance) -> None:
        slices: list[Slice] = []
        for name, block, games, played in self.pool.map(_fill, orders):
            job = self._writer.arms[name].job
            if isinstance(played, Played):
                self._writer.add(name, block, *played)
            else:
                slices.append(played)
                if games.stop == block.stop:
                    self._writer.add(name, block, *joined(job, slices))
                    slices = []
            advance(len(games), job.cost)

    def _repairs(self, name: str) -> list[_Order]:
        if name in self._checked:
            return []
        self._checked.add(name)
        job = self._writer.arms[name].job
        return [order for block in self._writer.damaged_blocks(name) for order in _orders_for(name, job, block)]

    def _orders(self, name: str) -> Iterator[_Order]:
        arm = self._writer.arms[name]
        unplayed = blocks(arm.games, arm.planned, arm.checkpoint.block_games)
        return (order for block in unplayed for order in _orders_for(name, arm.job, block))

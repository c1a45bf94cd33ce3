"""Keeps the result folder in step with the work, so that it can be resumed from any moment.

Parts are written as drafts. A save publishes them, then the sums that cover them, then run.json. Whatever a kill
leaves beyond the sums is removed on resuming, and played again.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from evobalance.stats.tables.sums import Sums, fold
from evobalance.store.atomic import publish, retry, spare_name, write_draft, write_whole, writing
from evobalance.store.checkpoints import Checkpoint, checkpoint_path, encode_checkpoint, read_checkpoint
from evobalance.store.folder import WEIGHTS, Damaged, remove_drafts
from evobalance.store.job import Job
from evobalance.store.manifest import Count, Manifest, write_manifest
from evobalance.store.parts import checksum, part_path, read_part, stored_parts
from evobalance.store.report_files import remove_report
from evobalance.store.saved import Arm, name_damages
from evobalance.store.steps import Step, as_stored, read_step, step_path, write_step

SAVE_SECONDS = 0.5  # the most work that a kill loses, beside the blocks in flight


class ResultWriter:
    def __init__(self, folder: Path, manifest: Manifest, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self.manifest = manifest
        self.arms: dict[str, Arm] = {}  # those that this process has opened
        self._progress = manifest.progress
        self._warn = warn
        self._steps: dict[str, None] = {}  # used by this process, in order
        self._unsaved: set[str] = set()
        self._drafts: list[Path] = []
        self._next_save = 0.0
        with writing(folder):
            remove_drafts(folder)

    def open_arm(self, name: str, job: Job) -> Arm:
        """The arm as it is stored, or an empty one if nothing sound is stored for this very job."""
        if name in self.arms and self.arms[name].job == job:
            return self.arms[name]
        if job.keep_rows and any(arm.job.keep_rows for other, arm in self.arms.items() if other != name):
            raise ValueError("only one arm of a result can keep its rows")
        for base in {bot.base for bot in job.bots if bot.base}:
            if not (path := self.folder / WEIGHTS / f"{base.digest}.npz").exists():
                write_whole(path, base.content)
        checkpoint = Checkpoint(as_stored(job.to_json()), job.block_games)
        count = self._progress.arms.get(name, Count())
        try:
            stored = read_checkpoint(checkpoint_path(self.folder, name))
            if stored.job == checkpoint.job:
                checkpoint = stored
        except Damaged as damage:
            if count.games:
                self._warn(f"{damage}: playing its games again.")
        self.arms[name] = Arm(job, checkpoint, count.planned)
        return self.arms[name]

    def plan(self, name: str, games: int) -> None:
        arm = self.arms[name]
        checkpoint = arm.checkpoint
        if games > checkpoint.games:
            self.begin_work()
            full_blocks = checkpoint.games // checkpoint.block_games
            checkpoint = replace(
                checkpoint,
                games=full_blocks * checkpoint.block_games,
                tail={},
                checksums=checkpoint.checksums[:full_blocks],
            )
            self._unsaved.add(name)
        self.arms[name] = Arm(arm.job, checkpoint, games)

    def adopt(self, name: str, checkpoint: Checkpoint) -> None:
        """Take in all the games that are planned for an arm, which were played elsewhere."""
        self._unsaved.add(name)
        self.arms[name] = replace(self.arms[name], checkpoint=checkpoint)

    def damaged_blocks(self, name: str) -> list[range]:
        arm = self.arms[name]
        size = arm.checkpoint.block_games
        damages = {}
        for block, (path, expected) in enumerate(arm.parts(self.folder).items()):
            try:
                read_part(path, expected)
            except Damaged as damage:
                damages[range(block * size, min((block + 1) * size, arm.games))] = damage
        if damages:
            self._warn(f"{name_damages(list(damages.values()))}: playing those games again.")
            self.begin_work()
        return list(damages)

    def remove_stray_parts(self, name: str) -> None:
        with writing(self.folder):
            for path in stored_parts(self.folder) - set(self.arms[name].parts(self.folder)):
                retry(path.unlink)

    def add(self, name: str, block: range, rows: bytes | None, sums: Sums) -> None:
        """Take in the arm's next block, or the rows of an earlier one whose part was damaged."""
        arm = self.arms[name]
        changes: dict[str, Any] = {}
        old = arm.checkpoint
        if rows is not None:
            path, index = part_path(self.folder, block.start), block.start // old.block_games
            write_draft(path, rows)
            self._drafts.append(path)
            changes["checksums"] = (*old.checksums[:index], checksum(rows), *old.checksums[index + 1 :])
        if block.start == old.games:
            full = len(block) == old.block_games
            changes |= {"whole": fold(old.whole, sums)} if full else {"tail": sums}
            changes["games"] = block.stop
        self._unsaved.add(name)
        # One assignment, so that Ctrl-C finds the arm either with this block or without it.
        self.arms[name] = Arm(arm.job, replace(old, **changes), arm.planned)
        self._save_if_due()

    def stored_step(self, name: str, inputs: Any) -> Step | None:
        try:
            step = read_step(self.folder, name)
        except Damaged as damage:
            if name in self._progress.steps:
                self._warn(f"{damage}: working it out again.")
            return None
        if step.inputs != inputs:
            return None
        self._steps[name] = None
        return step

    def add_step(self, name: str, step: Step) -> None:
        write_step(self.folder, name, step)
        self._steps[name] = None
        self._save_if_due()

    def add_file(self, name: str, text: str | bytes) -> None:
        path, content = self.folder / name, text.encode() if isinstance(text, str) else text
        if name not in self._progress.files:
            self._progress.files.append(name)
        elif self._progress.finished and path.exists():
            return  # it may have been edited since
        with writing(path):
            if path.exists() and (earlier := path.read_bytes()) != content:
                copy = spare_name(path.with_stem(f"{path.stem}-earlier"), earlier)
                write_whole(copy, earlier)
                self._warn(f"{path} is written again. What it held is now in {copy.name}.")
        write_whole(path, content)

    def begin_work(self) -> None:
        """A finished result is about to change, and its page would then be out of date."""
        for warning in remove_report(self.folder):
            self._warn(warning)
        if self._progress.finished:
            self._progress.finished = False
            self.save()

    @property
    def is_empty(self) -> bool:
        return not self._steps and not any(arm.games for arm in self.arms.values())

    def _save_if_due(self) -> None:
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        started = time.monotonic()
        paths = {name: checkpoint_path(self.folder, name) for name in self._unsaved}
        for name, path in paths.items():
            write_draft(path, encode_checkpoint(self.arms[name].checkpoint), sync=True)
        for path in (*self._drafts, *paths.values()):
            publish(path)
        self._drafts.clear()
        self._unsaved.clear()
        self._count()
        write_manifest(self.folder, self.manifest)
        now = time.monotonic()
        self._next_save = now + max(SAVE_SECONDS, 20 * (now - started))  # a slow disk must not set the pace

    def _count(self) -> None:
        progress = self._progress
        progress.arms |= {name: Count(games=arm.games, planned=arm.planned) for name, arm in self.arms.items()}
        progress.steps = list(dict.fromkeys([*self._steps, *progress.steps]))
        progress.games = sum(count.games for count in progress.arms.values())
        progress.planned = sum(count.planned for count in progress.arms.values())

    def finish(self) -> None:
        """Mark the result finished, and forget what only an earlier, shorter form of it needed."""
        progress = self._progress
        if progress.finished:
            return
        self.begin_work()  # `report` may have written a page of the unfinished result
        unused = [checkpoint_path(self.folder, name) for name in progress.arms if name not in self.arms]
        unused += [step_path(self.folder, name) for name in progress.steps if name not in self._steps]
        progress.arms, progress.steps, progress.finished = {}, [], True
        self.save()
        for path in unused:
            with writing(path), suppress(FileNotFoundError):
                retry(path.unlink)

"""A stored result, read back. Reading it runs no code from the folder."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import parse_rules
from evobalance.errors import InputError
from evobalance.shell import for_shell
from evobalance.stats.setting import Setting
from evobalance.stats.tables.sums import Sums
from evobalance.store.checkpoints import Checkpoint, checkpoint_path, read_checkpoint
from evobalance.store.folder import WEIGHTS, Damaged
from evobalance.store.job import Job
from evobalance.store.manifest import Manifest, damaged_manifest, read_manifest
from evobalance.store.parts import decode_parts, part_path, read_part
from evobalance.store.steps import read_step
from evobalance.store.upgrade import Stored, upgrade_result
from evobalance.strategies.strategy import Strategy

if TYPE_CHECKING:
    import pandas as pd

MOST_NAMED = 10  # damaged files in one message


@dataclass(frozen=True)
class Setup:
    """What was asked. With the seed, it is what a resumed result must have in common with the stored one."""

    kind: str
    rules: Mapping[str, Rules]  # by label; the first is the baseline
    players: tuple[int, ...]
    strategies: tuple[Strategy, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)  # as JSON

    @property
    def baseline(self) -> Rules:
        return next(iter(self.rules.values()))


@dataclass(frozen=True)
class Arm:
    """The games of one job so far."""

    job: Job
    checkpoint: Checkpoint
    planned: int

    @property
    def games(self) -> int:
        return self.checkpoint.games

    @property
    def setting(self) -> Setting:
        return self.job.setting

    @property
    def sums(self) -> Sums:
        return self.checkpoint.sums

    def parts(self, folder: Path) -> dict[Path, int]:
        """Each part of its rows, with the checksum."""
        size = self.checkpoint.block_games
        return {part_path(folder, block * size): value for block, value in enumerate(self.checkpoint.checksums)}


@dataclass(frozen=True)
class SavedResult:
    folder: Path
    manifest: Manifest
    setup: Setup
    arms: dict[str, Arm]  # those that have games
    steps: dict[str, Any]
    caveats: tuple[str, ...]  # where its numbers are less sound than this version's would be
    has_other_bots: bool  # one of them is known to make other moves now

    @property
    def seed(self) -> int:
        return self.manifest.seed

    @property
    def finished(self) -> bool:
        return self.manifest.progress.finished

    @property
    def row_arm(self) -> Arm | None:
        """The arm whose games are in games/."""
        return next((arm for arm in self.arms.values() if arm.job.keep_rows), None)

    def check_parts(self) -> None:
        for _ in self._read_parts():
            pass

    def read_games(self) -> "pd.DataFrame":
        self.arm_with_rows()
        return decode_parts(self._read_parts())

    def read_game(self, game: int) -> "pd.DataFrame":
        """The rows of one game."""
        arm = self.arm_with_rows()
        self.check_game(arm, game)
        path, expected = list(arm.parts(self.folder).items())[game // arm.checkpoint.block_games]
        try:
            rows = decode_parts([read_part(path, expected)])
        except Damaged as damage:
            raise _damage_error(self.folder, self.manifest, [damage]) from None
        return rows[rows["game"] == game].reset_index(drop=True)

    def check_game(self, arm: Arm, game: int) -> None:
        if not 0 <= game < arm.games:
            raise InputError(f"{self.folder} has no game {game}. Its games are 0 to {arm.games - 1}.")

    def arm_with_rows(self) -> Arm:
        if self.row_arm:
            return self.row_arm
        if not self.finished and not self.arms:
            raise InputError(f"{self.folder} holds no games yet. {how_to_resume(self.folder, self.manifest)}")
        reason = "it was played with --sums-only" if self.manifest.sums_only else f"`{self.setup.kind}` keeps none"
        raise InputError(
            f"{self.folder} has tables but no rows for single games: {reason}. `evobalance run` keeps them."
        )

    def _read_parts(self) -> Iterator[bytes]:
        damages = []
        for path, expected in (self.row_arm.parts(self.folder) if self.row_arm else {}).items():
            try:
                yield read_part(path, expected)
            except Damaged as damage:
                damages.append(damage)
        if damages:
            raise _damage_error(self.folder, self.manifest, damages)


def read_setup(folder: Path, manifest: Manifest) -> Setup:
    try:
        rules = {label: parse_rules(text) for label, text in manifest.rules.items()}
        strategies = tuple(Strategy.from_json(bot, folder / WEIGHTS) for bot in manifest.strategies)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise damaged_manifest(folder, f"its rules or strategies cannot be read: {error}") from error
    return Setup(manifest.kind, rules, tuple(manifest.players), strategies, manifest.settings)


def open_saved(folder: Path) -> SavedResult:
    stored = _read_files(folder)
    manifest = stored.manifest
    try:
        upgrade_result(stored)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise damaged_manifest(folder, f"it cannot be read as format {manifest.format_version}: {error}") from error
    arms = {name: _arm(folder, manifest, name, one) for name, one in stored.checkpoints.items() if one.games}
    setup = read_setup(folder, manifest)
    return SavedResult(folder, manifest, setup, arms, stored.steps, tuple(stored.caveats), stored.has_other_bots)


def _read_files(folder: Path) -> Stored:
    manifest = read_manifest(folder)
    checkpoints, steps, damages = {}, {}, []
    for name, count in manifest.progress.arms.items():
        path = checkpoint_path(folder, name)
        try:
            if count.games:
                checkpoints[name] = read_checkpoint(path)
                if manifest.progress.finished and checkpoints[name].games != count.planned:
                    raise Damaged(path)
        except Damaged as damage:
            damages.append(damage)
    for name in manifest.progress.steps:
        try:
            steps[name] = read_step(folder, name).value
        except Damaged as damage:
            damages.append(damage)
    if damages:
        raise _damage_error(folder, manifest, damages)
    return Stored(manifest, checkpoints, steps)


def _arm(folder: Path, manifest: Manifest, name: str, checkpoint: Checkpoint) -> Arm:
    try:
        return Arm(Job.from_json(checkpoint.job, folder / WEIGHTS), checkpoint, manifest.progress.arms[name].planned)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise _damage_error(folder, manifest, [Damaged(checkpoint_path(folder, name))]) from error


def how_to_resume(folder: Path, manifest: Manifest) -> str:
    if not manifest.is_of_this_version:
        return f"Another version began it, so play it again into a new folder: {for_shell(manifest.command)}"
    return "To play what is missing: " + for_shell(f"{manifest.command} --out {shlex.quote(str(folder))} --resume")


def name_damages(damages: Sequence[Damaged]) -> str:
    more = f"; and {len(damages) - MOST_NAMED:,} more" if len(damages) > MOST_NAMED else ""
    return "; ".join(map(str, damages[:MOST_NAMED])) + more


def _damage_error(folder: Path, manifest: Manifest, damages: Sequence[Damaged]) -> InputError:
    return InputError(f"{name_damages(damages)}.\n{how_to_resume(folder, manifest)}")

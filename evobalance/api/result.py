"""What every playing function returns."""

import os
import shlex
from functools import cached_property
from pathlib import Path

import pandas as pd

from evobalance.api.kinds import module_of
from evobalance.api.options import as_folder, check_options
from evobalance.config.write import moved
from evobalance.errors import InputError, WorkError
from evobalance.experiments.stories import striking_stories
from evobalance.reports.report import Bot, Report, StrikingGame
from evobalance.running.progress import Progress
from evobalance.running.record import Record, how_to_resume, open_record
from evobalance.running.shell import for_shell
from evobalance.store.atomic import spare_name, write_whole, writing
from evobalance.store.folder import PAGE
from evobalance.store.manifest import MANIFEST

BLIND_BARS = (
    "The traits’ worths here come from an old method, in which a barred bot did not know of its bar and kept a dead "
    "card. They are too high, by about two thirds. The cards’ effects are not affected. Play it again for true worths."
)


class Result:
    """The games and tables of a run or an experiment. Get one from `simulate` and its kin, or from `load`."""

    def __init__(self, record: Record, *, temporary: bool = False) -> None:
        self._record = record
        self._kind = module_of(record)
        self._temporary = temporary

    @property
    def kind(self) -> str:
        """The command that made it: "run", "balance" and so on."""
        return self._record.setup.kind

    @property
    def finished(self) -> bool:
        return self._record.finished

    @property
    def folder(self) -> Path | None:
        """Where it is stored; None if it was made without `out`."""
        return None if self._temporary else self._record.folder

    @property
    def files(self) -> dict[str, Path]:
        """What the command wrote for further use, such as "strategy.toml", by name."""
        return {name: self._record.folder / name for name in self._record.manifest.progress.files}

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each player of each game."""
        return self._record.read_games()

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables of tables/*.csv, by name."""
        return self._tables(self._record.manifest.tolerance)

    def report(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        tolerance: float | None = None,
        title: str | None = None,
        note: str | None = None,
    ) -> Path:
        """Write tables, figures and report.html into `folder`, by default the result's own. Returns the page."""
        return self._write(self._contents(tolerance, title, note), folder)

    def __repr__(self) -> str:
        progress = self._record.manifest.progress
        planned = "" if self.finished else f" of {progress.planned:,}"
        return f"<evobalance {self.kind}: {self._covered():,}{planned} games, in {self.folder or 'a temporary folder'}>"

    def __str__(self) -> str:
        from evobalance.reports.summary import summary_text

        return summary_text(self._contents())

    def _repr_html_(self) -> str:
        from evobalance.reports.summary import summary_html

        return summary_html(self._contents())

    def _covered(self) -> int:
        if hasattr(self._kind, "games_covered"):
            return int(self._kind.games_covered(self._record))
        return sum(arm.games for arm in self._record.arms.values())

    def _tables(self, tolerance: float) -> dict[str, pd.DataFrame]:
        record = self._record
        if not record.arms and not record.steps:
            raise InputError(
                f"{record.folder} is unfinished, and covers 0 of {record.manifest.progress.planned:,} games. "
                + how_to_resume(record.folder, record.manifest)
            )
        tables: dict[str, pd.DataFrame] = self._kind.tables(record, tolerance)
        return tables

    def _contents(self, tolerance: float | None = None, title: str | None = None, note: str | None = None) -> Report:
        record, manifest, setup = self._record, self._record.manifest, self._record.setup
        given = check_options({"tolerance": tolerance, "title": title, "note": note})
        shown = manifest.model_copy(update=given)
        return Report(
            kind=setup.kind,
            tables=self.tables if shown.tolerance == manifest.tolerance else self._tables(shown.tolerance),
            rules=setup.baseline,
            players=setup.players,
            bots=_bots(record),
            seed=manifest.seed,
            games=self._covered(),
            command=for_shell(manifest.command),
            version=manifest.version,
            planned_games=None if record.finished else max(manifest.progress.planned, self._covered()),
            tolerance=shown.tolerance,
            title=shown.title,
            note=shown.note,
            warnings=(BLIND_BARS,) * any(arm.job.blind_bars for arm in record.arms.values()),
            striking_games=tuple(
                StrikingGame(found.reason, found.game, story) for found, story in striking_stories(record)
            ),
            details=self._kind.details(record) if hasattr(self._kind, "details") else {},
        )

    def _write(self, contents: Report, folder: str | os.PathLike[str] | None) -> Path:
        from evobalance.reports.writing import write_report

        target = self.folder if folder is None else as_folder(folder)
        if target is None:
            raise InputError('This result was made without `out`, so name a folder for its report: report("folder").')
        elsewhere = target.resolve() != self._record.folder.resolve()
        if elsewhere and (target / MANIFEST).exists():
            raise InputError(f"{target} holds another result. Choose another folder for this report.")
        self._record.check_parts()
        with writing(target):
            target.mkdir(parents=True, exist_ok=True)
            for path in self.files.values():
                if elsewhere and path.is_file():
                    _copy(path, target)
        try:
            hints = write_report(contents, target)
        except WorkError as error:
            if not elsewhere:
                again = for_shell(shlex.join(["evobalance", "report", str(target)]))
                error.add_note(f"The games are kept. To write the report: {again}")
            raise
        for hint in hints:
            Progress().warn(hint)
        return target / PAGE


def _copy(file: Path, folder: Path) -> None:
    content = moved(file.read_bytes(), file.parent, folder)
    copy = spare_name(folder / file.name, content)
    write_whole(copy, content)
    if copy.name != file.name:
        Progress().warn(f"{folder} has another {file.name}, so this result's is saved as {copy.name}.")


def _bots(record: Record) -> tuple[Bot, ...]:
    """The bots that played the baseline rules, or else those that were asked for."""
    setup = record.setup
    jobs = [arm.job for arm in record.arms.values() if arm.job.rules == setup.baseline]
    seated = [(bot, job.players) for job in jobs for bot in job.bots]
    seated = seated or [(bot, players) for players in setup.players for bot in setup.strategies]
    distinct = {(bot.name, players): bot for bot, players in seated}
    return tuple(
        Bot(bot.name, bot.description, players, bot.tuned_for, bot.is_tuned_for(setup.baseline, players))
        for (_, players), bot in distinct.items()
    )


def load(folder: str | os.PathLike[str]) -> Result:
    """Open a stored result of any kind, finished or not. No code from the folder is run."""
    return Result(open_record(as_folder(folder).absolute()))

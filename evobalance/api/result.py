"""What every playing function returns."""

import importlib
import os
import shlex
from functools import cached_property
from pathlib import Path
from types import ModuleType

import pandas as pd

from evobalance.api.options import as_folder, check_options
from evobalance.config.rulesets.toml_writer import moved
from evobalance.errors import InputError, WorkError
from evobalance.experiments.alerts import stored_alerts, stored_tables
from evobalance.experiments.stories import stored_stories, striking_stories
from evobalance.reports.report import Bot, Report, StrikingGame
from evobalance.running.progress import Progress
from evobalance.shell import for_shell
from evobalance.store.atomic import spare_name, write_whole, writing
from evobalance.store.folder import PAGE
from evobalance.store.manifest import MANIFEST
from evobalance.store.saved import SavedResult, how_to_resume, open_saved

KINDS = {
    "run": "evobalance.experiments.run",
    "balance": "evobalance.experiments.balance",
    "compare": "evobalance.experiments.changes.compare",
    "sweep": "evobalance.experiments.changes.sweep",
    "rebalance": "evobalance.experiments.changes.rebalance",
    "try": "evobalance.experiments.changes.try_tables",
    "tournament": "evobalance.experiments.tournament",
    "tune": "evobalance.experiments.tune",
}


def module_of(saved: SavedResult) -> ModuleType:
    kind = saved.setup.kind
    if kind not in KINDS:
        raise InputError(
            f"{saved.folder} is a result of `{kind}` from evobalance {saved.manifest.version}, "
            "which this version does not know. Upgrade evobalance to open it."
        )
    return importlib.import_module(KINDS[kind])


class Result:
    """The games and tables of a run or an experiment. Get one from `simulate` and its kin, or from `load`."""

    def __init__(self, saved: SavedResult, *, temporary: bool = False) -> None:
        self._saved = saved
        self._kind = module_of(saved)
        self._temporary = temporary

    @property
    def kind(self) -> str:
        """The command that made it: "run", "balance" and so on."""
        return self._saved.setup.kind

    @property
    def finished(self) -> bool:
        return self._saved.finished

    @property
    def folder(self) -> Path | None:
        """Where it is stored; None if it was made without `out`."""
        return None if self._temporary else self._saved.folder

    @property
    def files(self) -> dict[str, Path]:
        """What the command wrote for further use, such as "strategy.toml", by name."""
        return {name: self._saved.folder / name for name in self._saved.manifest.progress.files}

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each player of each game."""
        return self._saved.read_games()

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables of tables/*.csv, by name."""
        return self._tables(self._saved.manifest.tolerance)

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
        progress = self._saved.manifest.progress
        planned = "" if self.finished else f" of {progress.planned:,}"
        return f"<evobalance {self.kind}: {self._covered():,}{planned} games, in {self.folder or 'a temporary folder'}>"

    def __str__(self) -> str:
        from evobalance.reports.output.summary import summary_text

        return summary_text(self._contents())

    def _repr_html_(self) -> str:
        from evobalance.reports.output.summary import summary_html

        return summary_html(self._contents())

    def _covered(self) -> int:
        if hasattr(self._kind, "games_covered"):
            return int(self._kind.games_covered(self._saved))
        return sum(arm.games for arm in self._saved.arms.values())

    def _tables(self, tolerance: float) -> dict[str, pd.DataFrame]:
        saved = self._saved
        if not saved.arms and not saved.steps:
            raise InputError(
                f"{saved.folder} is unfinished, and covers 0 of {saved.manifest.progress.planned:,} games. "
                + how_to_resume(saved.folder, saved.manifest)
            )
        tables: dict[str, pd.DataFrame] = self._kind.tables(saved, tolerance)
        if (alerts := stored_alerts(saved)) is None:
            return tables
        from evobalance.reports.alerts.section import alerts_table

        return tables | {"alerts": alerts_table(alerts)} | stored_tables(saved)

    def _contents(self, tolerance: float | None = None, title: str | None = None, note: str | None = None) -> Report:
        saved, manifest, setup = self._saved, self._saved.manifest, self._saved.setup
        given = check_options({"tolerance": tolerance, "title": title, "note": note})
        shown = manifest.model_copy(update=given)
        return Report(
            kind=setup.kind,
            tables=self.tables if shown.tolerance == manifest.tolerance else self._tables(shown.tolerance),
            rules=setup.baseline,
            players=setup.players,
            bots=_bots(saved),
            seed=manifest.seed,
            games=self._covered(),
            command=for_shell(manifest.command),
            version=manifest.version,
            planned_games=None if saved.finished else max(manifest.progress.planned, self._covered()),
            tolerance=shown.tolerance,
            title=shown.title,
            note=shown.note,
            warnings=saved.caveats,
            striking_games=tuple(
                StrikingGame(found.reason, found.game, story) for found, story in striking_stories(saved)
            ),
            stories=tuple(stored_stories(saved)[1].values()),
            alerts=stored_alerts(saved),
            details=self._kind.details(saved) if hasattr(self._kind, "details") else {},
        )

    def _write(self, contents: Report, folder: str | os.PathLike[str] | None) -> Path:
        from evobalance.reports.output.writing import write_report

        target = self.folder if folder is None else as_folder(folder)
        if target is None:
            raise InputError('This result was made without `out`, so name a folder for its report: report("folder").')
        elsewhere = target.resolve() != self._saved.folder.resolve()
        if elsewhere and (target / MANIFEST).exists():
            raise InputError(f"{target} holds another result. Choose another folder for this report.")
        self._saved.check_parts()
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
    content = moved(file.read_bytes(), file.parent, folder) if file.suffix == ".toml" else file.read_bytes()
    copy = spare_name(folder / file.name, content)
    write_whole(copy, content)
    if copy.name != file.name:
        Progress().warn(f"{folder} has another {file.name}, so this result's is saved as {copy.name}.")


def _bots(saved: SavedResult) -> tuple[Bot, ...]:
    """The bots that played the baseline rules, or else those that were asked for."""
    setup = saved.setup
    jobs = [arm.job for arm in saved.arms.values() if arm.job.rules == setup.baseline]
    seated = [(bot, job.players) for job in jobs for bot in job.bots]
    seated = seated or [(bot, players) for players in setup.players for bot in setup.strategies]
    distinct = {(bot.name, players): bot for bot, players in seated}
    return tuple(
        Bot(bot.name, bot.description, players, bot.tuned_for, bot.is_tuned_for(setup.baseline, players))
        for (_, players), bot in distinct.items()
    )


def load(folder: str | os.PathLike[str]) -> Result:
    """Open a stored result of any kind, finished or not. No code from the folder is run."""
    return Result(open_saved(as_folder(folder).absolute()))

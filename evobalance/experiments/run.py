"""One batch of games, with a row kept for each."""

import pandas as pd

from evobalance.experiments.alerts import Subject, keep_alerts
from evobalance.experiments.stories import keep_stories
from evobalance.running.runner import Runner
from evobalance.stats.changes.compared import widest_interval
from evobalance.stats.tables.run import run_tables
from evobalance.store.job import Job
from evobalance.store.saved import Arm, SavedResult

ARM = "games"


def play(runner: Runner, job: Job) -> None:
    arms = runner.play_all({ARM: job}, width=_width)
    keep_stories(runner, arms)
    keep_alerts(runner, [Subject("", [arms[ARM]])])


def _width(arms: dict[str, Arm]) -> float:
    return widest_interval(arms[ARM].setting, arms[ARM].sums)


def tables(saved: SavedResult, tolerance: float) -> dict[str, pd.DataFrame]:
    arm = saved.arms[ARM]
    return run_tables(arm.setting, arm.sums, tolerance)

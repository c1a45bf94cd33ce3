"""One batch of games, with a row kept for each."""

import pandas as pd

from evobalance.experiments.stories import keep_stories
from evobalance.running.job import Job
from evobalance.running.lab import Lab
from evobalance.running.record import Arm, Record
from evobalance.stats.precision import widest_interval
from evobalance.stats.tables import run_tables

ARM = "games"


def play(lab: Lab, job: Job) -> None:
    keep_stories(lab, lab.play_all({ARM: job}, width=_width))


def _width(arms: dict[str, Arm]) -> float:
    return widest_interval(arms[ARM].setting, arms[ARM].sums)


def tables(record: Record, tolerance: float) -> dict[str, pd.DataFrame]:
    arm = record.arms[ARM]
    return run_tables(arm.setting, arm.sums, tolerance)

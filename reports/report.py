"""What a report is made from: a result's tables, and the facts of how they came about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.stats.alerts.alert import Alert


@dataclass(frozen=True)
class Bot:
    """A strategy, as it played at one table size."""

    name: str
    description: str
    players: int
    tuned_for: str | None = None  # in words; None for a bot that was never tuned
    is_tuned: bool = False  # for these very rules and this table size


@dataclass(frozen=True)
class StrikingGame:
    """A game worth stepping through, with its stored story."""

    reason: str  # as in the table `striking`
    game: int
    story: Mapping[str, Any]


@dataclass(frozen=True)
class Report:
    kind: str  # the command that made the result
    tables: Mapping[str, pd.DataFrame]
    rules: Rules
    players: tuple[int, ...]
    bots: tuple[Bot, ...]
    seed: int
    games: int  # that the tables cover, over all arms
    command: str
    version: str
    planned_games: int | None = None  # set only while the result is unfinished
    tolerance: float = 1.0
    title: str = ""
    note: str = ""
    warnings: tuple[str, ...] = ()
    striking_games: tuple[StrikingGame, ...] = ()
    stories: tuple[Mapping[str, Any], ...] = ()  # all that are stored
    alerts: tuple[Alert, ...] | None = None  # None if nobody has looked for any
    details: Mapping[str, Any] = field(default_factory=dict)  # what one kind of page needs beyond its tables

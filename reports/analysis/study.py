"""A result as one or more studies: the tables of one table size and one set of bots."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from evobalance.reports.parts.charts import Estimate
from evobalance.reports.parts.tables import Row, estimate, rows_of
from evobalance.reports.report import Report
from evobalance.reports.text import words

_OF_THE_WHOLE = ("grid", "alerts", "goals")  # tables that are not cut by study


@dataclass(frozen=True)
class Study:
    tables: Mapping[str, list[Row]]
    players: int
    bots: str
    tolerance: float
    name: str = ""  # what tells it from the other studies of its grid

    @property
    def even_share(self) -> float:
        return 100 / self.players

    @property
    def has_second_bot(self) -> bool:
        return "agreement" in self.tables and bool(self.tables["agreement"])

    @property
    def second_bot(self) -> str:
        """The bot that gave the second opinion."""
        return str(self.tables["agreement"][0]["rival"])

    def has_second_bot_on(self, table: str) -> bool:
        return self.has_second_bot and table in self.by("agreement", "of")

    def titled(self, title: str) -> str:
        """A figure may travel alone, so in a grid it names its own table."""
        return f"{title} ({self.name})" if self.name else title

    def by(self, table: str, column: str) -> dict[str, Row]:
        return {row[column]: row for row in self.tables[table]}

    def metric(self, name: str) -> Estimate:
        return estimate(self.by("game", "metric")[name], "value")


def studies_of(report: Report) -> list[Study]:
    """One, or a grid of them with the main one first."""
    tables = {name: frame for name, frame in report.tables.items() if name not in _OF_THE_WHOLE}
    if "players" not in tables["cards"]:
        bots = words.listing(tables["strategies"]["strategy"])
        return [
            Study({name: rows_of(frame) for name, frame in tables.items()}, report.players[0], bots, report.tolerance)
        ]

    cells = list(dict.fromkeys(zip(tables["cards"]["players"], tables["cards"]["strategy"], strict=True)))
    sizes_differ = len(report.players) > 1  # an unfinished grid may have tables for one size only
    bots_differ = len({bots for _, bots in cells}) > 1

    def study(players: int, bots: str) -> Study:
        name = ", ".join(
            part for part, differs in ((f"{players} players", sizes_differ), (bots, bots_differ)) if differs
        )
        own = {table: _rows_in_cell(frame, players, bots) for table, frame in tables.items()}
        return Study(own, int(players), bots, report.tolerance, name)

    return [study(players, bots) for players, bots in cells]


def _rows_in_cell(frame: pd.DataFrame, players: int, bots: str) -> list[Row]:
    return rows_of(frame[(frame["players"] == players) & (frame["bots" if "bots" in frame else "strategy"] == bots)])

"""Where each card or trait stands, over all the studies and bots of a result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.reports import words
from evobalance.reports.report import Report
from evobalance.reports.study import Study, studies_of
from evobalance.reports.tables import Row, estimate, ranked, rows_of

DEPENDS = "depends"


@dataclass(frozen=True)
class Subject:
    noun: str  # also the name of its table's key
    table: str
    judged: str  # the column that verdicts rest on
    axis: str


CARDS = Subject("card", "cards", "draw_effect", "Change in win chance (pp)")
TRAITS = Subject("trait", "traits", "excess_worth", "Worth per copy, above the average trait (pp)")


@dataclass(frozen=True)
class Standing:
    subject: Subject
    rows: Sequence[Row]  # one for each study
    depends_on: str  # "", "players", "bot" or "players and bot"

    @property
    def label(self) -> str:
        return str(self.rows[0]["label"])

    @property
    def verdict(self) -> str:
        """A verdict only if every study and every bot gives it."""
        found = {finding_of(row) for row in self.rows}
        return DEPENDS if self.depends_on else found.pop() if len(found) == 1 else "unclear"

    @property
    def values(self) -> list[float]:
        found = (estimate(row, self.subject.judged) for row in self.rows)
        return [one.value for one in found if one.is_known]

    @property
    def size(self) -> float:
        return sum(self.values) / len(self.values) if self.values else math.nan

    @property
    def reasons(self) -> list[str]:
        return [reason for row in self.rows for column in ("reason", "rival_reason") if (reason := row.get(column))]

    @property
    def clear_verdicts(self) -> set[str]:
        return {row.get(column, "") for row in self.rows for column in ("verdict", "rival_verdict")} - {"", "unclear"}

    def with_size(self, unit: str = "") -> str:
        low, high = (words.number(end(self.values), signed=True) for end in (min, max))
        size = high if low == high else f"{low} to {high}"
        return f"{self.label} ({size}{unit})"


def finding_of(row: Row) -> str:
    return str(row.get("finding", row["verdict"]))


def standings(report: Report, subject: Subject) -> list[Standing]:
    """Strongest first."""
    studies = studies_of(report)
    by_study = [study.by(subject.table, subject.noun) for study in studies]
    grid = rows_of(report.tables["grid"]) if "grid" in report.tables else []
    depends = {row["name"]: row["depends_on"] for row in grid if row["kind"] == subject.noun}

    def standing(name: str) -> Standing:
        rows = [rows[name] for rows in by_study]
        bots_differ = any(finding_of(row) == "depends on the bot" for row in rows)
        return Standing(subject, rows, depends.get(name) or ("bot" if bots_differ else ""))

    found = [{"standing": (one := standing(name)), "size": one.size} for name in by_study[0]]
    return [row["standing"] for row in ranked(found, "size")]


def with_verdict(everything: Sequence[Standing], verdict: str) -> list[Standing]:
    """The most marked first."""
    found = [standing for standing in everything if standing.verdict == verdict]
    return found[::-1] if verdict == "weak" else found


def ranked_rows(study: Study, subject: Subject) -> list[Row]:
    return ranked(study.tables[subject.table], subject.judged)

"""Where each card or trait stands, over all the studies and bots of a result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.reports.analysis.study import Study, studies_of
from evobalance.reports.parts.tables import DEPENDS, Row, estimate, finding_in_words, finding_of, ranked, rows_of
from evobalance.reports.report import Report
from evobalance.reports.text import answers, words


@dataclass(frozen=True)
class Subject:
    noun: str  # also the column that names a row of its table
    table: str
    judged: str  # the column that verdicts rest on
    axis: str


CARDS = Subject("card", "cards", "draw_effect", "Change in win chance (pp)")
TRAITS = Subject("trait", "traits", "excess_worth", "Worth per copy, above the average trait (pp)")


@dataclass(frozen=True)
class Standing:
    subject: Subject
    rows: Sequence[Row]  # one for each study
    sizes: Sequence[int]  # the players in each
    depends_on: str  # as in the table `grid`

    @property
    def label(self) -> str:
        return str(self.rows[0]["label"])

    @property
    def by_size(self) -> dict[int, str]:
        """A verdict only if every bot at that table size gives it."""
        found: dict[int, set[str]] = {}
        for players, row in zip(self.sizes, self.rows, strict=True):
            found.setdefault(players, set()).add(finding_of(row))
        return {players: _in_common(verdicts) for players, verdicts in found.items()}

    def sizes_with(self, verdict: str) -> tuple[int, ...]:
        """Too strong at one table is worth knowing. The other words need all tables, and yield to that."""
        found = set(self.by_size.values())
        if verdict in ("strong", "weak"):
            return tuple(players for players, own in self.by_size.items() if own == verdict)
        return () if found & {"strong", "weak"} or _in_common(found) != verdict else tuple(self.by_size)

    def sizes_with_answer(self, answer: str) -> tuple[int, ...]:
        rows = zip(self.sizes, self.rows, strict=True)
        return tuple(dict.fromkeys(players for players, row in rows if finding_in_words(row) == answer))

    def values(self, sizes: Sequence[int] = ()) -> list[float]:
        rows = [row for players, row in zip(self.sizes, self.rows, strict=True) if players in (sizes or self.sizes)]
        return [one.value for row in rows if (one := estimate(row, self.subject.judged)).is_known]

    @property
    def size(self) -> float:
        return sum(values) / len(values) if (values := self.values()) else math.nan

    @property
    def reasons(self) -> list[str]:
        return [reason for row in self.rows for column in ("reason", "rival_reason") if (reason := row.get(column))]

    @property
    def is_open(self) -> bool:
        """Whether the bots have not yet given it two different answers."""
        found = {answers.answer_of(row, prefix) for row in self.rows for prefix in ("", "rival_")}
        return len(found.intersection(answers.ANSWERS)) < 2

    def with_size(self, verdict: str, unit: str = "") -> str:
        """With its effect at the tables that give this verdict."""
        low, high = (words.number(end(self.values(self.sizes_with(verdict))), signed=True) for end in (min, max))
        size = high if low == high else f"{low} to {high}"
        return f"{self.label} ({size}{unit})"


def _in_common(verdicts: set[str]) -> str:
    if DEPENDS in verdicts or len(verdicts - {"unclear"}) > 1:
        return DEPENDS
    return next(iter(verdicts)) if len(verdicts) == 1 else "unclear"


def standings(report: Report, subject: Subject) -> list[Standing]:
    """Strongest first."""
    studies = studies_of(report)
    by_study, sizes = [study.by(subject.table, subject.noun) for study in studies], [one.players for one in studies]
    grid = rows_of(report.tables["grid"]) if "grid" in report.tables else []
    depends = {row["name"]: row["depends_on"] for row in grid if row["kind"] == subject.noun}
    found = [Standing(subject, [rows[name] for rows in by_study], sizes, depends.get(name, "")) for name in by_study[0]]
    return [row["standing"] for row in ranked(({"standing": one, "size": one.size} for one in found), "size")]


def with_verdict(everything: Sequence[Standing], verdict: str) -> list[Standing]:
    """The most marked first."""
    found = [standing for standing in everything if standing.sizes_with(verdict)]
    return found[::-1] if verdict == "weak" else found


def ranked_rows(study: Study, subject: Subject) -> list[Row]:
    return ranked(study.tables[subject.table], subject.judged)

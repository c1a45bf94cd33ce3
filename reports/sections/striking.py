"""A few games to step through."""

from evobalance.reports.blocks import Section
from evobalance.reports.report import Report
from evobalance.reports.study import Study
from evobalance.reports.tables import estimate_column, table, text_column

REASONS = {
    "highest_score": "The highest score",
    "largest_comeback": "The largest comeback",
    "biggest_animal": "The biggest animal",
}


def striking_section(report: Report, study: Study) -> Section:
    rows = [{**row, "reason": REASONS.get(row["reason"], row["reason"])} for row in study.tables["striking"]]
    columns = [text_column("Why", "reason"), text_column("Game", "game"), estimate_column("Size", "value", digits=0)]
    return Section("striking", "Striking games", [table("Games", rows, columns, "evobalance replay DIR GAME")])

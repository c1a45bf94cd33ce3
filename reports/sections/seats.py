"""Who wins: by seat, and by bot."""

from evobalance.reports import findings
from evobalance.reports.blocks import Block, Section
from evobalance.reports.charts import Estimate, Intervals, Plot, Series
from evobalance.reports.study import Study
from evobalance.reports.tables import (
    estimate_column,
    judged_estimate,
    ranked,
    series,
    table,
    text_column,
    verdict_column,
    why_unclear,
)

OUTCOMES = [estimate_column("Win rate", "win_rate", "%", 2), estimate_column("Score", "score", "points", 2)]


def seats_section(study: Study) -> Section:
    rows = study.tables["seats"]
    even = study.even_share
    edges = [judged_estimate(row, "advantage") for row in rows]
    rates = [Estimate(even + edge.value, even + edge.low, even + edge.high, edge.verdict) for edge in edges]
    chart = Intervals(
        "seats",
        study.titled("How often each seat wins"),
        f"Seat 1 starts the first round. The band, {findings.tolerance_text(study)} around an even share, is fair; "
        "a line that crosses its edge is unclear.",
        [f"Seat {row['seat']}" for row in rows],
        [Plot("Win rate (%)", [Series("", rates)], even, study.tolerance)],
        [row["verdict"] for row in rows],
    )
    columns = [text_column("Seat", "seat"), *OUTCOMES, verdict_column(why=why_unclear)]
    numbers = table("The seats in numbers", rows, columns, folded=True)
    bots = _bots(study)
    return Section(
        "seats", "Seats and bots" if bots else "Seats", [findings.seats_sentence(study), chart, numbers, *bots]
    )


def _bots(study: Study) -> list[Block]:
    rows = ranked(study.tables["strategies"], "win_rate")
    if len(rows) < 2:
        return []
    chart = Intervals(
        "strategies",
        study.titled("How often each bot wins, for each seat that it holds"),
        "Every bot sits in every seat equally often. The line marks an even share.",
        [row["strategy"] for row in rows],
        [Plot("Win rate (%)", [series(rows, "win_rate")], study.even_share, bars=True)],
    )
    columns = [text_column("Bot", "strategy"), estimate_column("Seats held", "seats"), *OUTCOMES]
    return [chart, table("The bots in numbers", rows, columns, folded=True)]

"""Who wins: by seat, and by bot."""

from collections.abc import Sequence

from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Block, Section
from evobalance.reports.parts.charts import Estimate, Intervals, Plot, Series
from evobalance.reports.parts.tables import (
    essential,
    estimate_column,
    finding_in_words,
    judged_estimate,
    ranked,
    series,
    table,
    text_column,
    verdict_column,
    why_unclear,
)
from evobalance.reports.text import findings

WIN_RATE, SCORE = estimate_column("Win rate", "win_rate", "%", 2), estimate_column("Score", "score", "points", 2)


def seats_section(studies: Sequence[Study]) -> Section:
    """For each table size, with its first bots."""
    each_size = {study.players: study for study in reversed(studies)}
    blocks = [block for study in studies if study is each_size[study.players] for block in _seats(study, studies[0])]
    bots = _bots(studies[0])
    return Section("seats", "Seats and bots" if bots else "Seats", [*blocks, *bots])


def _seats(study: Study, main: Study) -> list[Block]:
    rows, even = study.tables["seats"], study.even_share

    def rates(name: str, prefix: str) -> Series:
        edges = [judged_estimate(row, f"{prefix}advantage", prefix) for row in rows]
        return Series(name, [Estimate(even + one.value, even + one.low, even + one.high, one.verdict) for one in edges])

    lines = [rates(study.bots, ""), *([rates(study.second_bot, "rival_")] if study.has_second_bot else [])]
    chart = Intervals(
        "seats" if study is main else f"seats_{study.players}",
        study.titled("How often each seat wins"),
        f"Seat 1 starts the first round. The band, {findings.tolerance_text(study)} around an even share, is fair, "
        "and lines are 95% intervals.",
        [f"Seat {row['seat']}" for row in rows],
        [Plot("Win rate (%)", lines, even, study.tolerance)],
        list(map(finding_in_words, rows)),
    )
    verdict = verdict_column(column="finding", why=why_unclear)
    own = [essential(WIN_RATE), SCORE]
    if study.has_second_bot:
        own = [
            essential(estimate_column(f"Win rate, {study.bots}", "win_rate", "%", 2)),
            essential(estimate_column(f"Win rate, {study.second_bot}", "rival_win_rate", "%", 2)),
            estimate_column(f"Score, {study.bots}", "score", "points", 2),
        ]
    columns = [text_column("Seat", "seat"), *own, essential(verdict)]
    numbers = table(study.titled("The seats in numbers"), rows, columns, folded=True)
    return [findings.seats_sentence(study) + findings.seat_habits(study), chart, numbers]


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
    columns = [text_column("Bot", "strategy"), estimate_column("Seats held", "seats"), WIN_RATE, SCORE]
    return [chart, table("The bots in numbers", rows, columns, folded=True)]

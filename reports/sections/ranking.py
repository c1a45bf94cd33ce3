"""The ranked figure of verdicts, and the figure that sets the naive number beside it."""

from collections.abc import Sequence
from typing import TypeVar

from evobalance.reports.analysis.standings import CARDS, Standing, Subject, ranked_rows
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Block
from evobalance.reports.parts.charts import Intervals, Plot, Series
from evobalance.reports.parts.tables import (
    Column,
    effect_column,
    essential,
    finding_in_words,
    finding_of,
    judged_estimate,
    series,
    verdict_column,
    why_unclear,
    worded,
)
from evobalance.reports.text import findings, words
from evobalance.stats.tables.traits import ONLY_TRAIT, UNUSED

T = TypeVar("T")

MOST_ON_FIRST_PAGE = 30
SHOWN_AT_EACH_END = 12  # of a longer list


def ranking(everything: Sequence[Standing], study: Study, *, short: bool = False) -> Intervals:
    """Of the first study. `short` keeps the two ends of a list that would not fit on the first page."""
    subject = everything[0].subject
    name, rows = subject.table, ranked_rows(study, subject)
    if subject is CARDS:
        title = "What one copy of each card does to the chance to win"
        reading = "Drawn in place of an average card, in percentage points (pp) of win chance."
        reading += f" The band, {findings.tolerance_text(study)}, is fair, and lines are 95% intervals."
    else:
        title = "What each trait is worth, against the average trait"
        reading = "The win chance lost by a player who may not use it, for each copy held, in percentage points (pp)."
        reading += f" The band, {findings.tolerance_text(study)}, is about average."
        if any(row["reason"] in (ONLY_TRAIT, UNUSED) for row in rows):
            reading += " Some traits cannot be judged, wherever their lines lie: the table says why."
    if short and len(rows) > MOST_ON_FIRST_PAGE:
        name, title, rows = f"{name}_extremes", extremes_title(everything), extremes(rows)
    lines = [Series(study.bots, [judged_estimate(row, subject.judged) for row in rows])]
    if study.has_second_bot_on(subject.table):
        lines.append(
            Series(study.second_bot, [judged_estimate(row, f"rival_{subject.judged}", "rival_") for row in rows])
        )
        reading += f" The number is for {study.bots}, and the word needs both bots."
    plot = Plot(subject.axis, lines, reference=0, tolerance=study.tolerance, signed=True)
    found = list(map(finding_in_words, rows))
    return Intervals(name, study.titled(title), reading, [row["label"] for row in rows], [plot], found)


def extremes(ranking: Sequence[T]) -> list[T]:
    return [*ranking[:SHOWN_AT_EACH_END], *ranking[-SHOWN_AT_EACH_END:]]


def extremes_title(everything: Sequence[Standing]) -> str:
    end = SHOWN_AT_EACH_END
    return f"The top {end} and the bottom {end} of {len(everything)} {everything[0].subject.table}"


def rest_of_ranking(everything: Sequence[Standing], study: Study) -> list[Block]:
    """The whole ranking, if the first page had room for its ends only."""
    return [ranking(everything, study)] if len(everything) > MOST_ON_FIRST_PAGE else []


def naive_blocks(study: Study, subject: Subject) -> list[Block]:
    return [*_misleading_example(study, subject), _naive_against_causal(study, subject)]


def _naive_against_causal(study: Study, subject: Subject) -> Intervals:
    rows = ranked_rows(study, subject)
    rates = series(rows, "win_rate_when_played", verdict="verdict")
    naive = Plot("Naive: win rate when played (%)", [rates], study.even_share)
    causes = Series("", [judged_estimate(row, subject.judged) for row in rows])
    what = "draw effect" if subject is CARDS else "worth above average"
    causal = Plot(f"Causal: {what} (pp)", [causes], 0, study.tolerance, signed=True)
    return Intervals(
        "naive_against_causal",
        study.titled(f"Win rate when played, against what each {subject.noun} really causes"),
        "If the naive number could be trusted, its marks would fall in the same order as those beside it, and on the "
        "same side of the line. It is mostly a description: leaders are dealt the most cards, and so play the most of "
        "everything.",
        [row["label"] for row in rows],
        [naive, causal],
        list(map(finding_in_words, rows)),
    )


def _misleading_example(study: Study, subject: Subject) -> list[str]:
    """Of those that are known not to be strong, the one that looks best by the naive number, if it looks strong."""
    flattered = [
        row
        for row in study.tables[subject.table]
        if finding_of(row) in ("weak", "fair") and row["win_rate_when_played_low"] > study.even_share + study.tolerance
    ]
    if not flattered:
        return []
    row = max(flattered, key=lambda row: row["win_rate_when_played"])
    return [
        f"The win rate when played misleads. Players who play {row['label']} win "
        f"{words.percent(row['win_rate_when_played'], 1)} of their games, where {words.percent(study.even_share)} is "
        f"even, so it looks strong. Yet it is {worded(row['verdict'], row)}: a copy causes "
        f"{words.effect(row[subject.judged])}, against the average {subject.noun}."
    ]


def judged_columns(study: Study, subject: Subject, title: str) -> list[Column]:
    """The number that is judged and its verdict. With two bots, what both find comes first."""
    first = essential(effect_column(title, subject.judged))
    if not study.has_second_bot_on(subject.table):
        return [first, essential(verdict_column(why=why_unclear))]
    return [
        essential(verdict_column("Verdict", "finding")),
        first,
        verdict_column(f"For {study.bots} alone", why=why_unclear),
        effect_column(f"For {study.second_bot}", f"rival_{subject.judged}"),
        verdict_column(f"For {study.second_bot} alone", "rival_verdict", lambda row: why_unclear(row, "rival_")),
    ]

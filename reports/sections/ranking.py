"""The ranked figure of verdicts, and the figure that sets the naive number beside it."""

from collections.abc import Sequence

from evobalance.reports import findings, words
from evobalance.reports.blocks import Block
from evobalance.reports.charts import Intervals, Plot, Series
from evobalance.reports.standings import CARDS, Standing, Subject, finding_of, ranked_rows
from evobalance.reports.study import RIVAL, Study
from evobalance.reports.tables import judged_estimate, series

MOST_ON_FIRST_PAGE = 30
SHOWN_AT_EACH_END = 12  # of a longer list
MOST_SERIES = 4


def ranking(everything: Sequence[Standing], studies: Sequence[Study], *, short: bool = False) -> Intervals:
    """`short` keeps the two ends of a list that would not fit on the first page."""
    subject, main = everything[0].subject, studies[0]
    name, end = subject.table, SHOWN_AT_EACH_END
    if subject is CARDS:
        title = "What one copy of each card does to the chance to win"
        reading = "Drawn in place of an average card, in percentage points (pp) of win chance."
    else:
        title = "What each trait is worth, against the average trait"
        reading = "The win chance lost by a player who may not use it, for each copy held, in percentage points (pp)."
    reading += f" The band, {findings.tolerance_text(main)}, is fair; a line that crosses its edge is unclear."
    if short and len(everything) > MOST_ON_FIRST_PAGE:
        name, title = f"{name}_extremes", f"The top {end} and the bottom {end} of {len(everything)} {name}"
        everything = [*everything[:end], *everything[-end:]]
    if len(studies) > MOST_SERIES:
        reading += f" The marks are for {main.name}; the words hold for the whole grid."
    elif len(studies) > 1:
        reading += " The number is the mean of the marks."

    lines = [
        Series(study.name or study.bots, [judged_estimate(one.rows[index], subject.judged) for one in everything])
        for index, study in enumerate(studies if len(studies) <= MOST_SERIES else [main])
    ]
    means = [one.size for one in everything] if len(lines) > 1 else ()
    if len(studies) == 1 and main.has_rival:
        lines.append(Series(RIVAL, [judged_estimate(one.rows[0], subject.judged, "rival_") for one in everything]))
    plot = Plot(subject.axis, lines, reference=0, tolerance=main.tolerance, signed=True, values=means)
    return Intervals(
        name, title, reading, [one.label for one in everything], [plot], [one.verdict for one in everything]
    )


def rest_of_ranking(everything: Sequence[Standing], studies: Sequence[Study]) -> list[Block]:
    """The whole ranking, if the first page had room for its ends only."""
    return [ranking(everything, studies)] if len(everything) > MOST_ON_FIRST_PAGE else []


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
        [row["verdict"] for row in rows],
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
        f"even, so it looks strong. Yet it is {row['verdict']}: a copy causes {words.effect(row[subject.judged])}, "
        f"against the average {subject.noun}."
    ]

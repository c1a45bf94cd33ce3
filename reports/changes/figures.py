"""Charts that set changed rules beside the baseline."""

from collections.abc import Sequence
from dataclasses import replace

from evobalance.reports import words
from evobalance.reports.changes.variants import (
    CARD,
    TRAIT,
    Variant,
    after,
    baseline_name,
    before,
    change_unit,
    digits_of,
)
from evobalance.reports.charts import Curves, Estimate, Intervals, Plot, Series
from evobalance.reports.report import Report
from evobalance.reports.tables import Row, estimate, ranked, rows_of, series
from evobalance.stats.changes import NOISE_FACTOR

MOST_ROWS = 16  # so that the summary prints on one sheet
MOST_SERIES = 6
CHANGED = "• "


def band_text(report: Report) -> str:
    return f"The band, ±{report.tolerance:g}\N{NO-BREAK SPACE}pp, is fair."


def card_label(row: Row) -> str:
    return f"{CHANGED if row['touched'] else ''}{row['label']}"


def before_and_after(report: Report, variant: Variant, old: str, new: str) -> Intervals:
    """What was changed comes first, then the cards that moved most. `old` and `new` name the two sides."""
    changed = [row for kind in (TRAIT, CARD) for row in ranked(variant.of(kind, touched=True), "value")]
    others = ranked([{**row, "size": abs(row["change"])} for row in variant.of(CARD, touched=False)], "size")
    shown = changed[:MOST_ROWS] + ranked(others[: max(MOST_ROWS - len(changed), 0)], "value")
    lines = [
        Series(new, [after(row) for row in shown]),
        Series(old, [replace(before(row), verdict="before") for row in shown]),  # no verdict has that name: it is grey
    ]
    reading = f"In percentage points (pp), against the average card, with 95% intervals. {band_text(report)}"
    reading += f" The numbers and words are for {new}."
    if any(row["touched"] for row in shown):
        reading += f" {CHANGED}marks what was changed; a trait stands against the average trait."
    if rest := len(changed) + len(others) - len(shown):
        reading += f" The tables have {words.spelled(rest)} more."
    return Intervals(
        "before_and_after",
        "What one copy does to the chance to win, before and after",
        reading,
        [card_label(row) + " (trait)" * row["metric"].startswith(TRAIT) for row in shown],
        [Plot("Effect on the chance to win (pp)", lines, 0, report.tolerance, signed=True)],
        [row["verdict"] for row in shown],
    )


def one_metric(rows: Sequence[Row], noun: str, reading: str) -> Intervals:
    """The change in one metric, for each row's `name`."""
    metric, unit = rows[0]["label"].lower(), change_unit(rows[0])
    axis = f"Change in {metric}" + (f" ({unit})" if unit else "")
    return Intervals(
        f"{noun}s",
        f"What each {noun} does to {metric}",
        reading,
        [row["name"] for row in rows],
        [Plot(axis, [series(rows, "change")], 0, digits=digits_of(rows[0]), signed=True)],
        [row["change_verdict"] for row in rows],
    )


def card_changes(variant: Variant, name: str) -> list[Intervals]:
    rows = ranked([row for row in variant.of(CARD) if words.is_known(row["change"])], "change")
    lines = [series(rows, "change", "Change")]
    reading = "The card’s draw effect after the change, minus that before, with its 95% interval."
    reading += " The words rest on wider intervals, which hold for all rows at once."
    if any(words.is_known(row["tuning_noise"]) for row in rows):
        reaches = [NOISE_FACTOR * row["tuning_noise"] for row in rows]
        lines.append(Series("Twice the tuning noise", [Estimate(0, -reach, reach) for reach in reaches]))
        reading += " A change within twice the tuning noise is unclear."
    chart = Intervals(
        name,
        "How far each card moves",
        reading,
        [card_label(row) for row in rows],
        [Plot("Change in draw effect (pp)", lines, 0, digits=2, signed=True)],
        [row["change_verdict"] for row in rows],
    )
    return [chart] if rows else []


def timing(report: Report, variants: Sequence[Variant]) -> Curves:
    variants = variants[: MOST_SERIES - 1]
    labels = [report.details["baseline"], *(variant.label for variant in variants)]
    rows = {(row["variant"], row["rounds_left"]): row for row in rows_of(report.tables["timing"])}
    longest = max(left for label, left in rows if label in labels)
    left = range(longest, 0, -1)
    names = [baseline_name(report), *(variant.name for variant in variants)]
    lines = [
        Series(name, [estimate(rows.get((label, n), {}), "play_share") for n in left])
        for label, name in zip(labels, names, strict=True)
    ]
    return Curves(
        "timing",
        "When the cards get played",
        "Each round’s share of all the cards that are played, as animals or as traits. The game ends on the right.",
        "Rounds left",
        ["last" if n == 1 else str(n) for n in left],
        Plot("Share of the cards played (%)", lines, 0),
    )

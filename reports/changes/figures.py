"""Charts that set changed rules beside the baseline. A line is always the interval that its word rests on."""

from collections.abc import Sequence
from dataclasses import replace

from evobalance.reports.changes.variants import (
    Sizes,
    Variant,
    after,
    baseline_name,
    before,
    change_unit,
    digits_of,
    direction,
    judged_change,
)
from evobalance.reports.figures.look import CARD_SIGNS, EARLIER
from evobalance.reports.parts.charts import Chart, Curves, HeatMap, Intervals, Plot, Series
from evobalance.reports.parts.tables import Row, estimate, ranked, rows_of
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.stats.changes.rows import CARD

MOST_ROWS = 16  # so that the summary prints on one sheet
MOST_SERIES = 6
CHANGED = "• "
BEFORE_AND_AFTER = "What one copy does to the chance to win, before and after"


def band_text(report: Report) -> str:
    return f"The band, ±{report.tolerance:g}\N{NO-BREAK SPACE}pp, is fair."


def card_label(row: Row) -> str:
    return f"{CHANGED if row['touched'] else ''}{row['label']}"


def before_and_after(report: Report, sizes: Sizes, old: str, new: str) -> Chart:
    """The changed cards come first, then those that moved most. `old` and `new` name the two sides."""
    changed = ranked(sizes[0].of(CARD, touched=True), "value")[:MOST_ROWS]
    others = [
        {**row, "size": max(abs(variant.rows[row["metric"]]["change"]) for variant in sizes)}
        for row in sizes[0].of(CARD, touched=False)
    ]
    shown = changed + ranked(ranked(others, "size")[: MOST_ROWS - len(changed)], "value")
    labels, remarks = [card_label(row) for row in shown], f" {CHANGED}marks what was changed." if changed else ""
    if rest := len(sizes[0].of(CARD)) - len(shown):
        remarks += f" The tables have {words.spelled(rest)} more."
    unit = "In percentage points (pp), against the average card."
    if sizes[0].size_name:
        columns = [f"{variant.size_name}, {side}" for variant in sizes for side in ("before", "after")]
        cells = [[side(one.rows[row["metric"]]) for one in sizes for side in (before, after)] for row in shown]
        reading = f"{unit} {CARD_SIGNS}.{remarks}"
        return HeatMap(
            "before_and_after", BEFORE_AND_AFTER, reading, "", "", labels, columns, cells, digits=1, signed=True
        )
    lines = [
        Series(new, [after(row) for row in shown]),
        Series(old, [replace(before(row), verdict=EARLIER) for row in shown]),
    ]
    return Intervals(
        "before_and_after",
        BEFORE_AND_AFTER,
        f"{unit} {band_text(report)} The numbers and words are for {new}, not the pale lines.{remarks}",
        labels,
        [Plot("Effect on the chance to win (pp)", lines, 0, report.tolerance, signed=True)],
        [after(row).verdict for row in shown],
    )


def one_metric(rows: Sequence[Row], noun: str, reading: str) -> Intervals:
    """The change in one metric, for each row's `name`."""
    metric, unit = rows[0]["label"].lower(), change_unit(rows[0])
    axis = f"Change in {metric}" + (f" ({unit})" if unit else "")
    return Intervals(
        f"{noun}s",
        f"What each {noun} does to {metric}",
        f"{reading} A change whose line crosses zero could be luck.",
        [row["name"] for row in rows],
        [Plot(axis, [Series("", list(map(judged_change, rows)))], 0, digits=digits_of(rows[0]), signed=True)],
        list(map(direction, rows)),
    )


def card_changes(variant: Variant, name: str) -> list[Intervals]:
    rows = ranked([row for row in variant.of(CARD) if words.is_known(row["change"])], "change")
    chart = Intervals(
        name,
        variant.titled("How far each card moves"),
        "The card’s draw effect after the change, minus that before. The lines hold for all measures at once, and a "
        "change whose line crosses zero could be luck.",
        [card_label(row) for row in rows],
        [Plot("Change in draw effect (pp)", [Series("", list(map(judged_change, rows)))], 0, digits=2, signed=True)],
        list(map(direction, rows)),
    )
    return [chart] if rows else []


def timing(report: Report, variants: Sequence[Variant]) -> Curves:
    """Of variants at one table size."""
    variants, players = variants[: MOST_SERIES - 1], variants[0].players
    labels = [report.details["baseline"], *(variant.label for variant in variants)]
    at_size = [row for row in rows_of(report.tables["timing"]) if row.get("players", players) == players]
    rows = {(row["variant"], row["rounds_left"]): row for row in at_size}
    longest = max(left for label, left in rows if label in labels)
    left = range(longest, 0, -1)
    names = [baseline_name(report), *(variant.name for variant in variants)]
    lines = [
        Series(name, [estimate(rows.get((label, n), {}), "play_share") for n in left])
        for label, name in zip(labels, names, strict=True)
    ]
    return Curves(
        variants[0].figure_name("timing"),
        variants[0].titled("When the cards get played"),
        "Each round’s share of all the cards that are played, as animals or as traits. The game ends on the right.",
        "Rounds left",
        ["last" if n == 1 else str(n) for n in left],
        Plot("Share of the cards played (%)", lines, 0),
    )

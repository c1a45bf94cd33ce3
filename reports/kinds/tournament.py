"""Which style of play wins? Does one dominate?"""

import math

from evobalance.reports.analysis.pecking_order import against_all, circles, opponents
from evobalance.reports.parts.blocks import Block, Cell, Finding, Header, Page, Section
from evobalance.reports.parts.charts import HeatMap, Intervals, Plot
from evobalance.reports.parts.tables import (
    Column,
    Row,
    essential,
    estimate,
    estimate_column,
    rows_of,
    series,
    table,
    text_column,
    why_unclear,
)
from evobalance.reports.report import Report
from evobalance.reports.text import words

MOST_CIRCLES = 3


def findings(report: Report) -> list[Finding]:
    rows = rows_of(report.tables["pairings"])
    found = [
        _dominance(rows, report.tolerance),
        *_circles(rows),
        *_weakest(rows),
        *_even(rows, report.tolerance),
        *_unclear(rows),
    ]
    return [*found, *_ratings(rows_of(report.tables["strategies"]))]


def _dominance(rows: list[Row], tolerance: float) -> Finding:
    beats = opponents(rows, "wins")
    if best := against_all(beats):
        closest = min((row for row in rows if row["strategy"] == best), key=lambda row: row["win_share"])
        share, opponent = words.percent(closest["win_share"], 1), closest["opponent"]
        text = f"{best} beats every other strategy. Its closest pairing is with {opponent}: {share} of the wins."
        if len(beats) == 2:
            text = f"{best} beats {opponent}, and takes {share} of the wins."
        return Finding("Dominates", text, [best], "strong")
    if contenders := _contenders(rows, tolerance):
        text = "These games do not show whether one strategy beats all the others."
        if len(contenders) < len(beats):
            text += f" Only {words.listing(contenders, joiner='or')} still might."
        return Finding("Unclear", text, contenders if len(contenders) < len(beats) else ())
    unbeaten = [name for name, winners in opponents(rows, "loses").items() if not winners]
    text = "No strategy dominates: each has an opponent against which it is even at best."
    if unbeaten and len(beats) > 2:
        text += f" None is shown to beat {words.listing(unbeaten, joiner='or')}."
    return Finding("Dominance", text, unbeaten, "fair")


def _contenders(rows: list[Row], tolerance: float) -> list[str]:
    """Those whose every interval leaves room for a win."""
    held = {row["strategy"] for row in rows if row["verdict_high"] < 50 + tolerance}
    return [name for name in opponents(rows) if name not in held]


def _circles(rows: list[Row]) -> list[Finding]:
    if len(opponents(rows)) < 3:
        return []
    if found := circles(opponents(rows, "wins")):
        return [Finding("A circle", _circle_text(circle), circle) for circle in found[:MOST_CIRCLES]]
    if any(opponents(rows, "unclear").values()):
        is_some_order = any(opponents(rows, "wins").values())
        return [Finding("Circles", "The settled pairings form no circle.")] if is_some_order else []
    return [Finding("No circle", "The strategies do not beat each other in a circle.")]


def _circle_text(circle: list[str]) -> str:
    steps = [f"{one} beats {other}" for one, other in zip(circle, [*circle[1:], circle[0]], strict=True)]
    return f"{words.listing(steps, limit=len(steps))}. Which of them is best depends on the company."


def _weakest(rows: list[Row]) -> list[Finding]:
    worst = against_all(opponents(rows, "loses"))
    if worst is None or len(opponents(rows)) < 3:
        return []
    return [Finding("Weakest", f"{worst} loses to every other strategy.", [worst], "weak")]


def _once(rows: list[Row]) -> list[Row]:
    """Each pairing, from the side of the one that is ranked higher."""
    order = list(opponents(rows))
    return [row for row in rows if order.index(row["strategy"]) < order.index(row["opponent"])]


def _pairs(rows: list[Row]) -> str:
    return words.listing((f"{row['strategy']} against {row['opponent']}" for row in rows), limit=3)


def _even(rows: list[Row], tolerance: float) -> list[Finding]:
    even = [row for row in _once(rows) if row["verdict"] == "even"]
    text = f"Within {tolerance:g} pp of an even split: {_pairs(even)}."
    return [Finding("Even", text, verdict="fair")] if even else []


def _unclear(rows: list[Row]) -> list[Finding]:
    unclear = [row for row in _once(rows) if row["verdict"] == "unclear"]
    return [Finding("Unsettled", f"More games are needed for {_pairs(unclear)}.")] if unclear else []


def _ratings(rows: list[Row]) -> list[Finding]:
    rated = [row for row in rows if estimate(row, "rating").has_interval]
    listed = words.listing(
        f"{row['strategy']} {words.number(row['rating'], 0, signed=True)} "
        f"±{math.ceil(row['rating_high'] - row['rating'])}"
        for row in rated
    )
    return [Finding("Ratings", f"{listed}.")] if rated else []


def _title(rows: list[Row], tolerance: float) -> str:
    beats = opponents(rows, "wins")
    if best := against_all(beats):
        return f"{best} beats {'every other strategy' if len(beats) > 2 else beats[best][0]}"
    if _contenders(rows, tolerance):
        return "No strategy is shown to beat all the others"
    return "No strategy dominates" + (", and some beat each other in a circle" if circles(beats) else "")


def page(report: Report) -> Page:
    pairings, strategies = rows_of(report.tables["pairings"]), rows_of(report.tables["strategies"])
    sections = [
        Section("ratings", "Ratings", _rating_blocks(strategies, report)),
        Section("pairings", "Pairings", _pairing_blocks(pairings, report)),
    ]
    return Page(_title(pairings, report.tolerance), _matrix(pairings), sections)


def _matrix(rows: list[Row]) -> HeatMap:
    names = list(opponents(rows))
    cells = {(row["strategy"], row["opponent"]): row for row in rows}
    return HeatMap(
        "win_matrix",
        "Each strategy’s share of the wins against each opponent",
        "Read along a row. The two share a table equally, so 50% is even.",
        "Strategy",
        "Opponent",
        names,
        names,
        [[estimate(cells.get((one, other), {}), "win_share") for other in names] for one in names],
        centre=50,
        unit="%",
    )


def _rating_blocks(rows: list[Row], report: Report) -> list[Block]:
    chart: Block = Intervals(
        "ratings",
        "Each strategy’s rating, from all its pairings",
        "0 is the mean of this field, and a lead of 100 stands for 64% of the wins. Lines are 95% intervals. "
        "One number cannot show a circle: the win matrix does.",
        [row["strategy"] for row in rows],
        [Plot("Rating (Elo points)", [series(rows, "rating")], 0, digits=0, signed=True)],
    )
    if not any(words.is_known(row["rating"]) for row in rows):
        chart = "Ratings need games from every pairing, and no strategy or group that never wins against the rest."
    columns = [
        text_column("Strategy", "strategy"),
        estimate_column("Rating", "rating", digits=0, signed=True),
        estimate_column("Share of wins", "win_share", "%"),
        estimate_column("Win rate", "win_rate", "% a seat"),
        estimate_column("Score", "score", "points"),
    ]
    note = f"Over all opponents, with 95% intervals. An even win rate is {words.percent(100 / report.players[0], 1)}."
    return [chart, table("The strategies in numbers", rows, columns, note)]


def _pairing_blocks(rows: list[Row], report: Report) -> list[Block]:
    half, odd = divmod(report.players[0], 2)
    seats = f"Each strategy holds {words.counted(half, 'seat')}"
    seats += " and then, on the same deals, one more" if odd else ""
    method = (
        f"{seats}, and sits in every place equally often. All pairings play the same deals. One strategy beats another "
        f"if its share of the wins is more than {report.tolerance:g} pp above 50%, by an interval that is widened to "
        "hold for all pairings at once."
    )
    columns = [
        text_column("Strategy", "strategy"),
        essential(text_column("Opponent", "opponent")),
        essential(estimate_column("Share of wins", "win_share", "%")),
        Column(Header("Widened interval"), _widened_cell),
        essential(text_column("Verdict", "verdict", detail="why")),
        estimate_column("Games", "games", digits=0),
    ]
    shown = [{**row, "why": why_unclear(row)} for row in _once(rows)]
    return [method, table("Every pairing", shown, columns, "With 95% intervals.")]


def _widened_cell(row: Row) -> Cell:
    text = words.interval(row["verdict_low"], row["verdict_high"])
    return Cell(text, order=row["verdict_low"]) if text else Cell(words.BLANK)

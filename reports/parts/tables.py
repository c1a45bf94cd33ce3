"""From the result's data frames to the page's tables and the charts' series."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from evobalance.reports.parts.blocks import Cell, Header, Table
from evobalance.reports.parts.charts import Estimate, Series
from evobalance.reports.text import answers, words
from evobalance.stats.changes import opinions
from evobalance.stats.changes.rows import TRAIT
from evobalance.stats.inference.verdicts import BORDERLINE, UNCLEAR

Row = Mapping[Any, Any]
NARROW = 3  # steps of the last digit, either side
DEPENDS = "depends"
# Only a card is called too strong or too weak. A trait is set against the other traits, and explains its cards.
TRAIT_WORDS = {"strong": "above average", "weak": "below average", "fair": "about average", DEPENDS: "bots differ"}
_AS_A_TRAIT = {answers.STRONG_EDGE: "on the upper edge", answers.WEAK_EDGE: "on the lower edge"}
# Any other word leaves the question open, and sorts as 0.
VERDICT_ORDER = {
    **dict.fromkeys((answers.TOO_STRONG, "above average", "higher", "better together"), 3),
    **dict.fromkeys((answers.STRONG_EDGE, "on the upper edge"), 2),
    **dict.fromkeys((answers.FAIR, "about average", "same"), 1),
    **dict.fromkeys((DEPENDS, "bots differ"), -1),
    **dict.fromkeys((answers.WEAK_EDGE, "on the lower edge"), -2),
    **dict.fromkeys((answers.TOO_WEAK, "below average", "lower", "worse together"), -3),
}


def rows_of(frame: pd.DataFrame) -> list[Row]:
    return list(frame.to_dict("records"))


def ranked(rows: Iterable[Row], column: str) -> list[Row]:
    """Largest first, and blanks last."""
    return sorted(rows, key=lambda row: -row[column] if words.is_known(row[column]) else math.inf)


def estimate(row: Row, column: str, verdict: str = "") -> Estimate:
    """`column` with its interval. A row that is not there gives a blank."""
    return _estimate(row, column, f"{column}_low", f"{column}_high", verdict)


def judged_estimate(row: Row, column: str, prefix: str = "") -> Estimate:
    """`column` with the interval that its verdict rests on. The columns of that verdict have the `prefix`."""
    found = _estimate(row, column, *(prefix + name for name in ("verdict_low", "verdict_high", "verdict")))
    plain = estimate(row, column)
    return replace(found, is_widened=found.high - found.low > 1.001 * (plain.high - plain.low))


def _estimate(row: Row, value: str, low: str, high: str, verdict: str) -> Estimate:
    """A value whose interval could not be found is a blank too: shown alone, it would look exact."""
    word = worded(row.get(verdict, ""), row, verdict.removesuffix("verdict"))
    found = Estimate(row.get(value, math.nan), row.get(low, math.nan), row.get(high, math.nan), word)
    return found if found.has_interval or low not in row else Estimate(math.nan, verdict=found.verdict)


def finding_of(row: Row) -> str:
    """The verdict of all the bots that were asked."""
    return DEPENDS if row.get("finding") == opinions.DEPENDS else str(row.get("finding", row["verdict"]))


def worded(verdict: str, row: Row, prefix: str = "") -> str:
    """As the page has it for the card or the trait of this row. The columns of that verdict have the `prefix`."""
    word = answers.answer_of({**row, f"{prefix}verdict": verdict}, prefix)
    is_trait = ("trait" in row and "card" not in row) or row.get("metric", "").startswith(f"{TRAIT}:")
    return TRAIT_WORDS.get(verdict, _AS_A_TRAIT.get(word, word)) if is_trait else word


def finding_in_words(row: Row) -> str:
    """What all the bots that were asked find. An edge is an answer only if each of them puts it on the same one."""
    verdict = finding_of(row)
    if verdict != UNCLEAR or not row.get("rival_verdict"):
        return worded(verdict, row)
    both = {worded(row["verdict"], row), worded(row["rival_verdict"], row, "rival_")}
    if len(both) == 1:
        return both.pop()
    return next((word for word in (answers.NO_VERDICT, answers.NOT_SETTLED) if word in both), worded(DEPENDS, row))


def series(rows: Iterable[Row], column: str, name: str = "", verdict: str = "") -> Series:
    return Series(name, [estimate(row, column, verdict) for row in rows])


def estimate_cell(found: Estimate, digits: int = 1, unit: str = "", *, signed: bool = False) -> Cell:
    """An interval that is lost in the rounding is left out."""
    is_exact = words.number(found.low, digits) == words.number(found.high, digits)
    return Cell(
        words.number(found.value, digits, unit, signed=signed),
        "" if is_exact else words.interval(found.low, found.high, digits, signed=signed),
        found.value if found.is_known else None,
        number=found,
        unit=unit,
    )


@dataclass(frozen=True)
class Column:
    header: Header
    cell: Callable[[Row], Cell]
    margin: Callable[[Sequence[Row]], str] = lambda rows: ""  # one margin of error that serves all its cells


def essential(column: Column) -> Column:
    return replace(column, header=replace(column.header, is_essential=True))


def text_column(title: str, column: str, detail: str = "") -> Column:
    return Column(Header(title), lambda row: Cell(str(row[column]) or words.BLANK, row.get(detail, "")))


def scale_column(title: str, column: str, rising: Sequence[str]) -> Column:
    """Words that stand for amounts, and sort as those do. Any other word sorts as a blank."""
    order = {word: place for place, word in enumerate(rising)}
    return Column(Header(title), lambda row: Cell(row[column], order=order.get(row[column])))


def estimate_column(title: str, column: str, unit: str = "", digits: int = 1, *, signed: bool = False) -> Column:
    """A number, with its interval below it if the table has one."""
    return found_column(title, lambda row: estimate(row, column), unit, digits, signed=signed)


def found_column(
    title: str, find: Callable[[Row], Estimate], unit: str = "", digits: int = 1, *, signed: bool = False
) -> Column:
    def margin(rows: Sequence[Row]) -> str:
        """Intervals that all barely touch the last digit would be clutter in every row."""
        known = [found for found in map(find, rows) if found.is_known]
        if signed or not known or not all(found.has_interval for found in known):
            return ""
        steps = max(max(found.high - found.value, found.value - found.low) for found in known) * 10**digits
        return f"±{words.number(max(math.ceil(steps), 1) / 10**digits, digits)}" if steps <= NARROW else ""

    header = Header(title, unit, is_numeric=True)
    return Column(header, lambda row: estimate_cell(find(row), digits, signed=signed), margin)


def effect_column(title: str, column: str) -> Column:
    return estimate_column(title, column, "pp", 2, signed=True)


def verdict_column(title: str = "Verdict", column: str = "verdict", why: Callable[[Row], str] | None = None) -> Column:
    def cell(row: Row) -> Cell:
        detail = why(row) if why else ""
        if column == "finding":
            return finding_cell(row, detail)
        return verdict_cell(row[column], row, detail, column.removesuffix("verdict"))

    return Column(Header(title), cell)


def verdict_cell(verdict: str, row: Row, detail: str = "", prefix: str = "") -> Cell:
    word = worded(verdict, row, prefix)
    return Cell(word or words.BLANK, detail, VERDICT_ORDER.get(word, 0), word)


def finding_cell(row: Row, detail: str = "") -> Cell:
    word = finding_in_words(row)
    return Cell(word or words.BLANK, detail, VERDICT_ORDER.get(word, 0), word)


def why_unclear(row: Row, prefix: str = "") -> str:
    reason, games = row[f"{prefix}reason"], row.get(f"{prefix}more_games", math.nan)
    more = f"about {words.roughly(games)} more games" if words.is_known(games) else ""
    return "; ".join(filter(None, ["" if reason == BORDERLINE else reason, more]))


def table(title: str, rows: Iterable[Row], columns: Sequence[Column], note: str = "", *, folded: bool = False) -> Table:
    rows = list(rows)
    headers, cells = [], []
    for column in columns:
        margin = column.margin(rows)
        headers.append(replace(column.header, margin=margin))
        cells.append([replace(cell, detail="") if margin else cell for cell in map(column.cell, rows)])
    return Table(title, headers, list(zip(*cells, strict=True)), note, folded)

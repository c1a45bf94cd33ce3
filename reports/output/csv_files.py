"""CSV files: of a result's tables, and of each table and figure as the page shows it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import product

import pandas as pd

from evobalance.reports.figures.look import EARLIER
from evobalance.reports.parts.blocks import Cell, Header, Table
from evobalance.reports.parts.charts import Chart, Curves, Estimate, HeatMap, Intervals, Plot
from evobalance.reports.text.words import BLANK, is_known

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Column = tuple[str, Sequence[str | float]]  # a heading and its cells


def frame_csv(frame: pd.DataFrame) -> bytes:
    guarded = frame.copy()
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        guarded[column] = frame[column].map(_as_text)
    return guarded.to_csv(index=False, lineterminator="\n").encode()


def block_csv(block: Table | Chart) -> bytes:
    """With a byte-order mark, without which Excel garbles the page's dashes and quotation marks."""
    text = io.StringIO()
    columns = ([_as_text(heading), *map(_written, cells)] for heading, cells in _columns(block))
    csv.writer(text).writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def file_name(block: Table | Chart) -> str:
    stem = (
        block.name if isinstance(block, Chart) else "_".join(re.findall(r"\w+", block.title.lower().replace("’", "")))
    )
    return f"{stem[:80]}.csv"


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def _written(cell: str | float) -> object:
    if isinstance(cell, str):
        return _as_text(cell)
    return f"{round(cell, 5):.12g}" if is_known(cell) else ""


def _columns(block: Table | Chart) -> Iterator[Column]:
    match block:
        case Table():
            for place, header in enumerate(block.headers):
                yield from _table_columns(header, [row[place] for row in block.rows])
        case Intervals():
            yield "Name", block.rows
            for plot in block.plots:
                yield from _plot_columns(plot)
            yield from _unless_empty(("Verdict", block.verdicts))
        case Curves():
            yield block.x_axis, block.x
            yield from _plot_columns(block.plot)
        case HeatMap():
            places = list(product(block.rows, block.columns))
            yield block.row_axis or "Row", [row for row, _ in places]
            yield block.column_axis or "Column", [column for _, column in places]
            yield from _estimate_columns("Value", block.unit, [cell for row in block.cells for cell in row])


def _table_columns(header: Header, cells: Sequence[Cell]) -> Iterator[Column]:
    if numbers := [cell.number for cell in cells if cell.number]:
        yield from _estimate_columns(header.text, header.unit, numbers)
        yield from _unless_empty((f"{header.text}: unit", [cell.unit for cell in cells]))
    else:
        yield header.text, ["" if cell.text == BLANK else cell.text for cell in cells]
        yield from _unless_empty((f"{header.text}: note", [cell.detail for cell in cells]))


def _plot_columns(plot: Plot) -> Iterator[Column]:
    for series in plot.series:
        heading = f"{plot.axis}, {series.name}" if len(plot.series) > 1 else plot.axis
        yield from _estimate_columns(heading, "", series.estimates)


def _estimate_columns(heading: str, unit: str, estimates: Sequence[Estimate]) -> Iterator[Column]:
    yield f"{heading} ({unit})" if unit else heading, [found.value for found in estimates]
    widened = "widened " if any(found.is_widened for found in estimates) else ""
    yield from _unless_empty(
        (f"{heading}: {widened}low", [found.low for found in estimates]),
        (f"{heading}: {widened}high", [found.high for found in estimates]),
        (f"{heading}: verdict", ["" if found.verdict == EARLIER else found.verdict for found in estimates]),
    )


def _unless_empty(*columns: Column) -> Iterator[Column]:
    return (column for column in columns if any(map(_written, column[1])))

"""Writes a report into a folder: tables/*.csv, figures/*.png and report.html."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from evobalance.reports.report import Report
from evobalance.store.atomic import write_whole, writing

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_report(report: Report, folder: Path) -> list[str]:
    """Returns hints for the user, such as a font to install."""
    from evobalance.reports.page import render_page  # tables alone have no need of matplotlib

    write_tables(report.tables, folder)
    rendered = render_page(report)
    for name, png in rendered.slides.items():
        _write(folder / "figures" / f"{name}.png", png)
    _write(folder / "report.html", rendered.html.encode(errors="replace"))
    return rendered.hints


def write_tables(tables: Mapping[str, pd.DataFrame], folder: Path) -> None:
    for name, frame in tables.items():
        guarded = frame.copy()
        for column in frame.select_dtypes(exclude=["number", "bool"]):
            guarded[column] = frame[column].map(_as_text)
        _write(folder / "tables" / f"{name}.csv", guarded.to_csv(index=False, lineterminator="\n").encode())


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def _write(path: Path, content: bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)

"""Writes a report into a folder: tables/*.csv, figures/*.png, report.html and perhaps changes.html."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from evobalance.reports.output.csv_files import frame_csv
from evobalance.reports.report import Report
from evobalance.store.folder import PAGE, SHEET
from evobalance.store.report_files import write_report_files


def write_report(report: Report, folder: Path) -> list[str]:
    """Returns hints for the user, such as a font to install."""
    from evobalance.reports.output.page import render_page  # tables alone have no need of matplotlib

    hints = write_tables(report.tables, folder)
    rendered = render_page(report)
    files = {f"figures/{name}.png": png for name, png in rendered.slides.items()}
    files |= {SHEET: rendered.handouts.encode(errors="replace")} if rendered.handouts else {}
    files[PAGE] = rendered.html.encode(errors="replace")  # last, as it marks the report complete
    return [*hints, *write_report_files(folder, files), *rendered.hints]


def write_tables(tables: Mapping[str, pd.DataFrame], folder: Path) -> list[str]:
    return write_report_files(folder, {f"tables/{name}.csv": frame_csv(frame) for name, frame in tables.items()})

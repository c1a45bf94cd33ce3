"""The cells of a CSV file or an XLSX workbook, as text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evobalance.config import limits
from evobalance.config.names import printable
from evobalance.config.text_files import decode, read_bytes, shown_path
from evobalance.errors import InputError

UNSAVED = "=(no result)"  # stands for a formula that was saved without its result

_DELIMITERS = ",;\t|，"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_LAST_EXCEL_ROW = 1_048_576


@dataclass(frozen=True)
class Sheet:
    where: str
    rows: dict[int, list[str]]  # those that hold anything, by the number that a spreadsheet shows
    is_text: bool = False
    hidden: bool = False
    title: str = ""

    def cell(self, row: int, column: int) -> str:
        cells = self.rows.get(row, ())
        return cells[column] if column < len(cells) else ""

    def named(self, header: int, columns: Iterable[int]) -> str:
        """The columns, by their letters and their headings."""

        def named(column: int) -> str:
            title, (first, last) = self.cell(header, column), divmod(column, 26)
            letters = chr(ord("A") + first - 1) * (first > 0) + chr(ord("A") + last)
            return f"column {letters}" + (f' ("{printable(title)}")' if title else "")

        return " and ".join(map(named, columns))


def read_sheets(path: Path) -> list[Sheet]:
    """A workbook's sheets, or a text file's readings under each delimiter."""
    data, source = read_bytes(path), shown_path(path)
    if not data:
        raise InputError(f"{source}: the file is empty.")
    if data.startswith(_OLD_OFFICE_MARK):
        raise InputError(f"{source}: this is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheets(data, source)
    text = decode(data, source).text
    return [_text_sheet(text, mark, source) for mark in [mark for mark in _DELIMITERS if mark in text] or ","]


def _text_sheet(text: str, delimiter: str, source: str) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return Sheet(source, _filled_rows(reader, source), is_text=True)
    except csv.Error as error:
        raise InputError(f"{source}: line {reader.line_num}: cannot be read as CSV ({error}).") from None


def _workbook_sheets(data: bytes, source: str) -> list[Sheet]:
    import openpyxl  # slow to import, and seldom needed

    try:
        _check_unpacked_size(data, source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            workbook, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
                for results in (True, False)
            )
            sheets = []
            for sheet, as_typed in zip(workbook.worksheets, formulas.worksheets, strict=True):
                where = f'{source}: sheet "{printable(sheet.title)}"'
                rows = _filled_rows(_values(sheet, as_typed), where)
                sheets.append(Sheet(where, rows, hidden=sheet.sheet_state != "visible", title=sheet.title))
            return sheets
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything, from zip, zlib, XML or openpyxl
        raise InputError(f"{source}: this is no .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.") from None


def _values(results: Any, as_typed: Any) -> Iterator[list[object]]:
    """openpyxl gives a sheet's results or its formulas, never both. A formula whose result is "" has the type str."""
    for sheet in (results, as_typed):
        sheet.reset_dimensions()  # some programs state them wrongly
    for cells, typed in zip(results.iter_rows(), as_typed.iter_rows(), strict=True):
        yield [
            UNSAVED if source.data_type == "f" and cell.value is None and cell.data_type != "str" else cell.value
            for cell, source in zip(cells[: limits.MAX_SHEET_COLUMNS], typed, strict=False)
        ]


def _check_unpacked_size(data: bytes, source: str) -> None:
    # zipfile never gives more of a member than the size that is declared here.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            limit = f"{limits.MAX_UNPACKED_BYTES // 10**6} MB"
            raise InputError(f"{source}: unpacked, it is past the limit of {limit}. Save the deck list by itself.")


def _filled_rows(rows: Iterable[Sequence[object]], where: str) -> dict[int, list[str]]:
    filled = {}
    for number, row in enumerate(rows, start=1):
        cells = ["" if cell is None else str(cell).strip() for cell in row[: limits.MAX_SHEET_COLUMNS]]
        if any(cells):
            filled[number] = cells
        if len(filled) > limits.MAX_SHEET_ROWS or number > _LAST_EXCEL_ROW:
            limit = f"{limits.MAX_SHEET_ROWS:,} rows"
            raise InputError(f"{where}: it is past the limit of {limit}. Save the deck list by itself.")
    return filled

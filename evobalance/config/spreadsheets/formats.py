"""The kinds of file that spreadsheets save, and the worksheets in those that we read."""

import csv
import io
from pathlib import Path

from evobalance.config.files.reading import Decoded, decode, read_bytes, shown_path
from evobalance.config.spreadsheets.worksheet import Worksheet, filled_rows
from evobalance.errors import InputError

_READ = (".xlsx", ".xlsm", ".xltx", ".xltm", ".csv", ".tsv", ".tab")
_NOT_READ = {
    **dict.fromkeys((".xls", ".xlsb"), "In Excel, choose File > Save As"),
    **dict.fromkeys((".ods", ".fods"), "In LibreOffice, choose File > Save As"),
    ".numbers": "In Numbers, choose File > Export To > Excel",
    ".gsheet": "In Google Sheets, choose File > Download",
}
_DELIMITERS = ",;\t|，"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_ZIP_MARK = b"PK\x03\x04"


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in (*_READ, *_NOT_READ)


def read_worksheets(path: Path) -> list[Worksheet]:
    """A workbook's sheets, or a text file's readings under each delimiter."""
    source, suffix = shown_path(path), path.suffix.lower()
    if suffix in _NOT_READ:
        raise InputError(f"{source}: {suffix} files are not read. {_NOT_READ[suffix]}, and save it as .xlsx.")
    data = read_bytes(path)
    if not data:
        raise InputError(f"{source}: the file is empty.")
    if data.startswith(_OLD_OFFICE_MARK):
        raise InputError(f"{source}: this is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.")
    if data.startswith(_ZIP_MARK):
        from evobalance.config.spreadsheets.xlsx_reader import (
            read_xlsx,  # openpyxl is slow to import, and seldom needed
        )

        return read_xlsx(data, source)
    file = decode(data, source)
    return [_split(file, mark) for mark in [mark for mark in _DELIMITERS if mark in file.text] or ","]


def _split(file: Decoded, delimiter: str) -> Worksheet:
    reader = csv.reader(io.StringIO(file.text), delimiter=delimiter, skipinitialspace=True)
    try:
        return Worksheet(file.source, filled_rows(reader, file.source), text_file=file, delimiter=delimiter)
    except csv.Error as error:
        raise InputError(f"{file.source}: line {reader.line_num}: cannot be read as CSV ({error}).") from None

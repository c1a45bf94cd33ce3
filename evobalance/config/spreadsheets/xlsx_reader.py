"""The sheets of an XLSX workbook, as a spreadsheet shows them."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

import openpyxl
from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from evobalance.config import limits
from evobalance.config.names import printable
from evobalance.config.spreadsheets.worksheet import UNSAVED, Worksheet, filled_rows, too_many_rows
from evobalance.errors import InputError


def read_xlsx(data: bytes, source: str) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(archive, source)
            is_calculated = _is_calculated(archive)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            # openpyxl gives a sheet's results or its formulas, never both.
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False).worksheets
                for only in (True, False)
            )
            pairs = zip(results, formulas, strict=True)
            return [_worksheet(*pair, source, is_calculated=is_calculated) for pair in pairs]
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything, from zip, zlib, XML or openpyxl
        raise InputError(f"{source}: this is no .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.") from None


def _check_unpacked_size(archive: zipfile.ZipFile, source: str) -> None:
    # zipfile never gives more of a member than the size that is declared here.
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        limit = f"{limits.MAX_UNPACKED_BYTES // 10**6} MB"
        raise InputError(f"{source}: unpacked, it is past the limit of {limit}. Save the deck list by itself.")


def _is_calculated(archive: zipfile.ZipFile) -> bool:
    """A program that cannot calculate asks the next one to. openpyxl reports that request even where there is none."""
    books = [io.BytesIO(archive.read(name)) for name in archive.namelist() if name.endswith("workbook.xml")]
    return not any(flag in ("1", "true") for book in books for flag in _attributes(book, "calcPr", "fullCalcOnLoad"))


def _attributes(xml: IO[bytes], tag: str, attribute: str) -> Iterator[str]:
    for _, element in iterparse(xml):
        if element.tag.rpartition("}")[2] == tag:
            yield element.get(attribute, "")
        element.clear()


def _worksheet(results: Any, formulas: Any, source: str, *, is_calculated: bool) -> Worksheet:
    where = f'{source}: sheet "{printable(results.title)}"'
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    values = (
        [
            _value(*pair, is_calculated=is_calculated)
            for pair in zip(cells[: limits.MAX_SHEET_COLUMNS], typed, strict=False)
        ]
        for cells, typed in zip(results.iter_rows(), formulas.iter_rows(), strict=True)
    )
    rows = filled_rows(values, where)
    # openpyxl lists merged cells only if it makes an object for each, and a merged column has a million.
    with results._get_source() as xml:
        merged = _fill_merged(rows, map(CellRange, _attributes(xml, "mergeCell", "ref")), where)
    rows = {number: cells for number, cells in sorted(rows.items()) if any(cells)}
    return Worksheet(where, rows, hidden=results.sheet_state != "visible", title=results.title, merged=merged)


def _value(result: Any, typed: Any, *, is_calculated: bool) -> object:
    if typed.data_type == "f":
        is_missing = result.value is None and result.data_type != "str"  # a result of "" has the type str
        if is_missing or (not is_calculated and result.value in (0, "0")):
            return UNSAVED
    if isinstance(result.value, str):
        return unescape(result.value).replace("\r\n", "\n")  # a carriage return is stored as _x000D_
    return result.value


def _fill_merged(rows: dict[int, list[str]], areas: Iterable[CellRange], where: str) -> set[tuple[int, int]]:
    """Each row of a merged cell gets its value, in its first column. What the cell covers is not shown, and goes."""
    merged: set[tuple[int, int]] = set()
    for area in areas:
        top, left, right = area.min_row, area.min_col - 1, min(area.max_col, limits.MAX_SHEET_COLUMNS)
        value = "".join(rows.get(top, [])[left : left + 1])
        if not value:
            continue
        if area.max_row - top > limits.MAX_SHEET_ROWS or len(rows) > limits.MAX_SHEET_ROWS:
            raise too_many_rows(where)
        for number in range(top, area.max_row + 1):
            cells = rows.setdefault(number, [])
            cells += [""] * (right - len(cells))
            cells[left:right] = [value] + [""] * (right - left - 1)
        merged.update((number, left) for number in range(top + 1, area.max_row + 1))
    return merged

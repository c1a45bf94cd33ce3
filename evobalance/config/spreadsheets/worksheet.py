"""The cells of a CSV file, or of one sheet of a workbook, as text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from evobalance.config import limits
from evobalance.config.files.reading import Decoded
from evobalance.config.names import printable
from evobalance.errors import InputError

UNSAVED = "=(no result)"  # stands for a formula that was saved without its result

_LAST_EXCEL_ROW = 1_048_576


@dataclass(frozen=True)
class Worksheet:
    where: str
    rows: dict[int, list[str]]  # those that hold anything, by the number that a spreadsheet shows
    text_file: Decoded | None = None  # None in a workbook
    hidden: bool = False
    title: str = ""
    delimiter: str = ""  # of a text file
    merged: Collection[tuple[int, int]] = ()  # the row and column of each cell that is one with the cell above it

    def cell(self, row: int, column: int) -> str:
        cells = self.rows.get(row, ())
        return cells[column] if column < len(cells) else ""

    def named(self, header: int, columns: Iterable[int]) -> str:
        """The columns, by their letters and their headings."""

        def named(column: int) -> str:
            title, (first, last) = self.cell(header, column), divmod(column, 26)
            letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)
            return f"column {letters}" + (f' ("{printable(title)}")' if title else "")

        return " and ".join(map(named, columns))


def filled_rows(rows: Iterable[Sequence[object]], where: str) -> dict[int, list[str]]:
    filled = {}
    for number, row in enumerate(rows, start=1):
        cells = ["" if cell is None else str(cell).strip() for cell in row[: limits.MAX_SHEET_COLUMNS]]
        if any(cells):
            filled[number] = cells
        if len(filled) > limits.MAX_SHEET_ROWS or number > _LAST_EXCEL_ROW:
            raise too_many_rows(where)
    return filled


def too_many_rows(where: str) -> InputError:
    return InputError(f"{where}: it is past the limit of {limits.MAX_SHEET_ROWS:,} rows. Save the deck list by itself.")

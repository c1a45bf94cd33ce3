"""A designer's spreadsheet as a form to fill in: the cell for each card's copies, and for each key of a trait."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from evobalance.config.files.reading import read_bytes
from evobalance.config.names import default_label
from evobalance.config.spreadsheets.cell_writer import Result, csv_with, xlsx_with
from evobalance.config.spreadsheets.deck_cells import is_total_word, whole_number
from evobalance.config.spreadsheets.deck_list import find_tables
from evobalance.config.spreadsheets.trait_cells import TraitCells
from evobalance.config.spreadsheets.trait_tables import TraitTable, defines
from evobalance.config.spreadsheets.worksheet import Worksheet


class Form:
    """A row or a column that is missing is added after the last."""

    def __init__(self, path: Path, labels: Mapping[str, str]) -> None:
        self._path = path
        self._layout, self._tables, _ = find_tables(path, labels)
        self._deck, self._traits = self._tables[-1], TraitCells(self._tables, labels)
        self._cells: dict[str, dict[tuple[int, int], str | int | Result]] = {}  # by the title of the sheet
        self._columns = {id(table): dict(table.columns) for table in self._tables}
        self._new_rows: dict[str, int] = {}  # of the deck list, by card

    def has(self, trait: str, key: str) -> bool:
        return key in self._traits.values.get(trait, {})

    def set_copies(self, card: str, copies: int) -> None:
        sheet, column = self._layout.sheet, self._layout.copies
        rows = [row for row, typed in self._deck.cards.items() if self._card(typed) == card]
        if column is None:
            for _ in range(copies - len(rows)):
                self._add_row(card)
        elif not rows:
            self._put(sheet, self._add_row(card), column, copies)
        else:
            counts = {row: whole_number(sheet.cell(row, column)) or 0 for row in rows}
            for row in reversed(rows):
                change = max(copies - sum(counts.values()), -counts[row])
                counts[row] += change
                if change:
                    self._put(sheet, row, column, counts[row])
                    self._add_to_totals(row, column, change)

    def set_key(self, trait: str, key: str, value: str | int) -> None:
        places = list(self._rows_of(trait, key))
        filled = [(table, row) for table, row in places if key in self._keys_in(table, row)]
        places.sort(key=lambda at: (key not in at[0].columns.values(), not self._keys_in(*at)))
        for table, row in filled or places[:1] or [(self._deck, self._row_for(trait))]:
            self._put(table.sheet, row, self._column(table, key), value)

    def content(self) -> bytes:
        data, sheet = read_bytes(self._path), self._layout.sheet
        if sheet.text_file:
            return csv_with(data, sheet.text_file.encoding, sheet.delimiter, self._cells.get(sheet.title, {}))
        return xlsx_with(data, self._cells)

    def _card(self, typed: str) -> str:
        with suppress(ValueError):
            return self._traits.names.card_name(typed)
        return ""

    def _rows_of(self, trait: str, key: str) -> Iterator[tuple[TraitTable, int]]:
        for table in self._tables:
            for row, card in table.cards.items():
                with suppress(ValueError):
                    if self._traits.trait_of_row(card, {key, *self._keys_in(table, row)}) == trait:
                        yield table, row

    def _keys_in(self, table: TraitTable, row: int) -> set[str]:
        return {key for column, key in table.columns.items() if table.sheet.cell(row, column).strip("-–—")}

    def _row_for(self, trait: str) -> int:
        """Of the trait alone, with no copies unless it is a card."""
        if trait not in self._new_rows:
            row = self._add_row(trait)
            if self._layout.copies is not None:
                self._put(self._layout.sheet, row, self._layout.copies, 0)
        return self._new_rows[trait]

    def _add_row(self, card: str) -> int:
        sheet = self._layout.sheet
        row = self._new_rows[card] = 1 + max(*sheet.rows, *(row for row, _ in self._cells.get(sheet.title, {})), 0)
        self._put(sheet, row, self._layout.traits[0], " / ".join(map(default_label, card.split("/"))))
        return row

    def _column(self, table: TraitTable, key: str) -> int:
        columns = self._columns[id(table)]
        is_read = self._layout.is_design or any(defines(one.values()) for one in self._columns.values())
        for needed in [key] if is_read else ["text", key]:  # with no column of text, the others are notes
            if needed not in columns.values():
                column = max(*map(len, table.sheet.rows.values()), *(one + 1 for one in columns), 0)
                columns[column] = needed
                self._put(table.sheet, max(table.header, 1), column, needed.replace("_", " "))
        return next(column for column, own in columns.items() if own == key)

    def _add_to_totals(self, row: int, column: int, change: int) -> None:
        """The next one below the row, and the last."""
        sheet = self._layout.sheet
        below = [one for one, card in self._deck.cards.items() if one > row and (not card or is_total_word(card))]
        totals = {one: total for one in below if (total := whole_number(sheet.cell(one, column))) is not None}
        for one in {min(totals), max(totals)} if totals else ():
            now = self._cells[sheet.title].get((one, column))
            self._put(sheet, one, column, Result((now.value if isinstance(now, Result) else totals[one]) + change))

    def _put(self, sheet: Worksheet, row: int, column: int, value: str | int | Result) -> None:
        self._cells.setdefault(sheet.title, {})[row, column] = value

"""Deck lists from spreadsheets: from their rows to cards and copies, and to the traits that they describe."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from evobalance.config import limits, schema
from evobalance.config.files.reading import shown_path
from evobalance.config.mistakes import Mistakes, warn
from evobalance.config.names import printable
from evobalance.config.spreadsheets.deck_cells import (
    SAVE_FORMULAS,
    TOTAL_WORDS,
    CardNames,
    heading,
    heading_words,
    is_error,
    is_total_word,
    whole_number,
)
from evobalance.config.spreadsheets.deck_layout import DeckLayout, find_layout, is_titled, says_copies
from evobalance.config.spreadsheets.formats import read_worksheets
from evobalance.config.spreadsheets.trait_rules import SpreadsheetTraits, read_traits
from evobalance.config.spreadsheets.trait_tables import TraitTable, find_table, is_called_traits
from evobalance.config.spreadsheets.worksheet import UNSAVED, Worksheet
from evobalance.errors import InputError

_NO_TRAIT = {"", "none", "no", "n/a", "0", "нет", "無", "无", "なし"}


@dataclass(frozen=True)
class _Row:
    number: int
    part: int  # how many times the header has been repeated above it
    card: str  # as typed
    copies: str | None  # None where each row is one card
    is_continued: bool  # it is one entry with the row above, by merged cells

    @property
    def is_shelved(self) -> bool:
        return whole_number(self.copies or "") == 0 and self.card != UNSAVED and not is_total_word(self.card)


def read_deck_list(
    path: Path, labels: Mapping[str, str], mistakes: Mistakes
) -> tuple[list[tuple[str, int, str]], SpreadsheetTraits]:
    """Each card, its copies and its first place. `labels` are the traits', by name. Raises where there is no list."""
    layout, tables, shelved = find_tables(path, labels)
    _warn_of_guessed_words(tables[-1], CardNames(labels))
    traits = read_traits(tables, layout, shelved, labels, mistakes)
    for table in tables:
        table.check_unread_columns({**labels, **{name: name for name in traits.introduced}}, mistakes)
    return _cards(layout, traits.names, mistakes), traits


def find_tables(path: Path, labels: Mapping[str, str]) -> tuple[DeckLayout, list[TraitTable], list[int]]:
    """The deck list, the tables of traits with that list last, and its rows that have 0 copies."""
    names = CardNames(labels)
    sheets = read_worksheets(path)
    tables = [table for sheet in sheets if not sheet.hidden and (table := find_table(sheet, names))]
    unrelated = [table.sheet for table in tables if _is_unrelated(table, labels, names)]
    for name in [name for table in tables for name in islice(table.new_traits(names), limits.MAX_TRAITS)]:
        names.learn(name, name)  # a list of new traits must be found too
    layout = find_layout([sheet for sheet in sheets if sheet not in unrelated] or sheets, names, shown_path(path))
    if max(layout.sheet.rows) == layout.header:
        raise InputError(f"{layout.sheet.where}: no card is listed below the header in row {layout.header}.")
    tables = [table for table in tables if table.sheet is not layout.sheet and not table.sheet.text_file]
    rows = list(_rows(layout, names))
    deck = _as_table(layout, rows)
    in_use = {*labels, *(trait for card in deck.cards.values() for trait in names.known(card))}
    tables = [*(table for table in tables if table.is_of_traits(in_use, names)), deck]
    _warn_of_unread_sheets(sheets, tables)
    return layout, tables, [row.number for row in rows if row.is_shelved and row.card]


def _is_unrelated(table: TraitTable, labels: Mapping[str, str], names: CardNames) -> bool:
    """A sheet of tasks may have titles, descriptions and numbers too."""
    counts_copies = any(map(says_copies, table.sheet.rows[table.header]))
    return not (table.sheet.text_file or counts_copies or table.is_of_traits(labels, names))


def _as_table(layout: DeckLayout, rows: list[_Row]) -> TraitTable:
    """With the rows that name no card, where a text must not be lost unseen."""
    sheet = layout.sheet
    blank = {row: "" for row in sheet.rows if row > layout.header and not sheet.cell(row, layout.traits[0])}
    cards = blank | {row.number: row.card for row in rows}
    nameless_ideas = {row.number for row in rows if row.is_shelved and not row.card}
    return TraitTable(
        sheet, layout.header, layout.traits, {row: cards[row] for row in sorted(cards.keys() - nameless_ideas)}
    )


def _warn_of_guessed_words(deck: TraitTable, known: CardNames) -> None:
    """A name that is known already was read rightly, and headings and notes do no harm."""
    if deck.sheet.text_file:
        new_names = (card for card in deck.cards.values() if known.unknown(card) and not is_total_word(card))
        values = (cell for _, _, cells in deck.rows() for cell in cells.values())
        deck.sheet.text_file.warn_if_guessed("\n".join([*new_names, *values]))


def _warn_of_unread_sheets(sheets: list[Worksheet], tables: list[TraitTable]) -> None:
    for sheet in sheets:
        if is_called_traits(sheet) and sheet.rows and not sheet.hidden and all(sheet is not t.sheet for t in tables):
            warn(sheet.where, 'is not read. To set traits by it, head its columns "trait", "text", "points" and so on.')


def _cards(layout: DeckLayout, names: CardNames, mistakes: Mistakes) -> list[tuple[str, int, str]]:
    sheet = layout.sheet
    rows = [row for row in _rows(layout, names) if not row.is_continued]
    rows = [row for row in rows if not row.is_shelved or names.is_card(row.card) or _swallows_rows(sheet, row, names)]
    listed: dict[str, list[tuple[_Row, int]]] = {}
    totals = _Totals(names, rows[-1] if rows else None)
    for row in rows:
        where = f"{sheet.where}: row {row.number}"
        try:
            if _swallows_rows(sheet, row, names):
                raise ValueError("a cell runs on over the next rows. Is a quote not closed?")
            if totals.is_total(row, where):
                continue
            if row.copies == "" and not (names.known(row.card) or row.card.startswith("#") or row.card == UNSAVED):
                remedy = 'Give a number, or 0. If it is a heading, put "# " before it.'
                raise ValueError(f'"{printable(row.card)}" has no copies. {remedy}')
            same = listed.setdefault(_card(row, names), [])
            same.append((row, 0))  # with bad copies, its traits are still checked
            if (first := same[0][0]).part != row.part:
                raise ValueError(f"the list above has this card too, in row {first.number}. Keep one of the lists.")
            same[-1] = (row, totals.count(_copies(row)))
        except ValueError as error:
            problem = str(error)
        else:
            continue
        mistakes.add(where, problem)
    _warn_of_sums(listed, sheet.where)
    return [
        (card, sum(copies for _, copies in same), f"{sheet.where}: row {same[0][0].number}")
        for card, same in listed.items()
    ]


def _rows(layout: DeckLayout, names: CardNames) -> Iterator[_Row]:
    """Without the empty ones, the comments and the repeated headers."""
    sheet, part, above = layout.sheet, 0, ""
    columns = [column for column in (*layout.traits, layout.copies) if column is not None]
    titles = [heading(sheet.cell(layout.header, column)) for column in columns]
    for number, cells in sheet.rows.items():
        if number <= layout.header:
            continue
        if is_titled(cells, layout.titles) or (
            any(titles) and titles == [heading(sheet.cell(number, place)) for place in columns]
        ):
            part += 1
            continue
        first, *more = (sheet.cell(number, column) for column in layout.traits)
        copies = None if layout.copies is None else sheet.cell(number, layout.copies)
        is_fault = is_error(first, has_copies=copies != "", names=names)
        if first.startswith("#") and not is_fault and not names.is_card(first):
            continue
        more = [cell for cell in more if heading(cell) not in _NO_TRAIT and not is_fault]
        card = UNSAVED if UNSAVED in (first, *more) else "/".join(filter(None, (first, *more)))
        is_merged = (number, layout.copies) in sheet.merged or (
            copies == "" and (number, layout.traits[0]) in sheet.merged
        )
        if card or copies:
            yield _Row(number, part, card, copies, is_continued=is_merged and card in (above, ""))
        above = card


class _Totals:
    """Adds up the rows, to tell a total from a card."""

    def __init__(self, names: CardNames, last: _Row | None) -> None:
        self._names, self._last = names, last
        self._rows = self._all = self._since_total = 0

    def count(self, copies: int) -> int:
        self._rows += 1
        self._all += copies
        self._since_total += copies
        return copies

    def is_total(self, row: _Row, where: str) -> bool:
        if self._names.is_card(row.card) or row.card.startswith("#") or row.card == UNSAVED:
            return False
        adds_up = whole_number(row.copies or "") in (self._all, self._since_total)
        if heading_words(row.card) & TOTAL_WORDS and (adds_up or len(heading_words(row.card)) == 1 or not row.copies):
            if not adds_up and row.copies not in (None, "", UNSAVED):
                raise ValueError(
                    f"the total is {printable(row.copies or '')}, but the rows above it add up to {self._all}."
                )
        elif not row.card:
            if self._rows < 2 or not (adds_up or row.copies == UNSAVED):
                return False
        elif adds_up and row is self._last and self._rows > 1 and not self._names.resembles_card(row.card):
            warn(where, f'"{printable(row.card)}" is taken for the total, as it is no card and the rows add up to it.')
        else:
            return False
        self._since_total = 0
        return True


def _card(row: _Row, names: CardNames) -> str:
    if row.card == UNSAVED or (not row.card and row.copies == UNSAVED):
        raise ValueError(f"a formula has no result. {SAVE_FORMULAS}")
    if not row.card:
        raise ValueError(f"the card is missing beside {printable(row.copies or '')} copies.")
    if row.card.startswith("#") and not names.is_card(row.card):
        remedy = "Mend its formula. If the row is a comment, put a space after the #."
        raise ValueError(f'"{printable(row.card)}" is a spreadsheet\'s error, where a card should be. {remedy}')
    return names.card_name(row.card)


def _copies(row: _Row) -> int:
    if row.copies is None:
        return 1
    if row.copies in ("", UNSAVED):
        remedy = f"A formula has no result. {SAVE_FORMULAS}" if row.copies else "Give a number, or 0."
        raise ValueError(f'"{printable(row.card)}" has no copies. {remedy}')
    number = whole_number(row.copies)
    try:
        return int(schema.COUNT.validate(row.copies if number is None else number))
    except ValueError as error:
        raise ValueError(f"the copies {error}") from None


def _warn_of_sums(listed: Mapping[str, list[tuple[_Row, int]]], where: str) -> None:
    """A row may have been pasted twice. Rows of one card each are plainly meant."""
    for card, same in listed.items():
        counted = [(row.number, copies) for row, copies in same if copies]
        if len(counted) > 1 and (total := sum(copies for _, copies in counted)) > len(counted):
            rows = printable(", ".join(str(number) for number, _ in counted))
            warn(f"{where}: rows {rows}", f"{printable(card)} is on each. They are added up, to {total} copies.")


def _swallows_rows(sheet: Worksheet, row: _Row, names: CardNames) -> bool:
    """Whether a later line of some cell reads as a row of the list, as it does after a stray quote in a note."""
    starts = re.findall(r"\n([^,;\t|\n]+)[,;\t|] *[0-9]", "\0".join(sheet.rows[row.number]))
    return bool(sheet.text_file) and any(names.is_card(start.split("/")[0]) for start in starts)

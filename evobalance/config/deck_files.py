"""Deck lists from spreadsheets: the columns `card` and `copies`, wherever they stand."""

import re
from collections.abc import Collection
from pathlib import Path

from evobalance.config.mistakes import Mistakes
from evobalance.config.names import nearest, normal, printable
from evobalance.config.sheets import Sheet, read_sheets
from evobalance.config.text_files import shown_path
from evobalance.errors import InputError

_COLUMNS = ("card", "copies")
_TOTALS = ("", "total", "totals", "sum", "grand_total")
# 4, 4.0, 4,00 and 4.0E+00, and the '4 and ="4" that keep a cell as text.
_NUMBER = re.compile(r"""(?:'|=")?(\d{1,9}(?:[.,]\d*)?(?:[eE][+-]?0?\d)?)"?""")


def read_deck_list(path: Path, traits: Collection[str], mistakes: Mistakes) -> list[tuple[str, int | str, str]]:
    """Each row's card and copies, not yet validated, and its place. Raises where there is no list to read."""
    sheet, header = _find_list(read_sheets(path, traits), shown_path(path))
    columns = [_column(sheet, header, title) for title in _COLUMNS]
    listed: list[tuple[str, int | str, str]] = []
    total = 0
    for number, cells in sheet.rows.items():
        card, written = (cells[column] if column < len(cells) else "" for column in columns)
        if number <= header or not (card or written) or card.startswith("#") or _is_header(cells):
            continue
        copies = _copies(written)
        where = f"{sheet.where}: row {number}"
        if sheet.is_text and _swallows_rows(cells, traits):
            mistakes.add(where, "a cell runs on over the next rows. Is a quote not closed?")
        elif _is_total(card, traits) and copies in (total, "") and (card or len(listed) > 1):
            continue
        elif not card:
            mistakes.add(where, f"the card is missing beside {printable(written)} copies.")
        elif _is_total(card, traits):
            mistakes.add(where, f"the total is {printable(written)}, but the rows above it add up to {total}.")
        elif not written:
            remedy = "Give a number, or 0. A formula must have been saved with its result."
            mistakes.add(where, f'"{printable(card)}" has no copies. {remedy}')
        else:
            listed.append((card, copies, where))
            total += copies if isinstance(copies, int) else 0
    if max(sheet.rows) == header:
        raise InputError(f"{sheet.where}: no card is listed below the header in row {header}.")
    return listed


def _copies(written: str) -> int | str:
    """A whole number, or else the text, for validation to refuse."""
    number = _NUMBER.fullmatch(written)
    if number and (value := float(number[1].replace(",", "."))).is_integer():
        return int(value)
    return written


def _is_total(card: str, traits: Collection[str]) -> bool:
    return normal(card).removesuffix(":") in _TOTALS and normal(card) not in traits


def _swallows_rows(cells: list[str], traits: Collection[str]) -> bool:
    """Whether a later line of some cell reads as a row of the list, as it does after a stray quote in a note."""
    starts = re.findall(r"\n([^,;\t|\n]+)[,;\t|] *[0-9]", "\0".join(cells))
    return any(normal(start.split("/")[0]) in traits for start in starts)


def _titles(cells: list[str]) -> list[str]:
    return [normal(cell[:100]).strip("#:*_") for cell in cells]


def _is_header(cells: list[str]) -> bool:
    return set(_COLUMNS) <= set(_titles(cells))


def _find_list(sheets: list[Sheet], source: str) -> tuple[Sheet, int]:
    """The one sheet that has the two columns, and the row of its header."""
    found = []
    for sheet in sheets:
        header = next((number for number, cells in sheet.rows.items() if _is_header(cells)), None)
        if header is not None:
            found.append((sheet, header))
    found = [(sheet, header) for sheet, header in found if not sheet.hidden] or found
    if not found:
        raise InputError(f'{source}: no row names the columns "card" and "copies". {_header_hint(sheets)}')
    if len(found) > 1:
        places = " and ".join(sheet.where for sheet, _ in found[:2])
        raise InputError(f"{places} both hold a deck list. Keep one, or hide the others.")
    return found[0]


def _header_hint(sheets: list[Sheet]) -> str:
    for sheet in sheets:
        for number, cells in list(sheet.rows.items())[:20]:
            if len(cells) > 1 and any(nearest(cell, _COLUMNS, likeness=0.8) for cell in cells):
                return f"Row {number} has {printable(', '.join(filter(None, cells)))}: rename them."
    return "Put them above the list, with commas, semicolons or tabs between the columns."


def _column(sheet: Sheet, header: int, title: str) -> int:
    titles = _titles(sheet.rows[header])
    if titles.count(title) > 1:
        raise InputError(f'{sheet.where}: row {header}: two columns are called "{title}". Rename one.')
    return titles.index(title)

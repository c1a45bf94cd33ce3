"""Where a spreadsheet describes traits: in columns beside the copies, or on sheets of their own."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from evobalance.config import schema
from evobalance.config.deck_cells import CardNames, heading, is_error, is_total_word
from evobalance.config.mistakes import warn
from evobalance.config.names import nearest
from evobalance.config.sheets import Sheet

_KEYS = [key for key in schema.TRAIT_KEYS if key not in schema.NUMBER_KEYS]
_OTHER_HEADINGS = {
    "text": ("card_text", "trait_text", "rules_text", "rule_text", "ability", "abilities", "effect"),
    "points": ("point", "pts", "vp", "victory_points", "trait_points"),
    "extra_food": ("additional_food", "+food", "food+"),
    "label": ("trait_label", "display_name"),
}
_KEY_BY_LETTERS = {title.replace("_", ""): key for key in _KEYS for title in (key, *_OTHER_HEADINGS.get(key, ()))}
_TRAIT_HEADINGS = ("trait", "traits", "trait_name", "trait_1")
_NAME_HEADINGS = (*_TRAIT_HEADINGS, "card", "cards", "card_name", "name")  # the likeliest first


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: int
    names: tuple[int, ...]  # the columns that name the trait, or the card
    cards: Mapping[int, str]  # what they hold, by row

    @property
    def columns(self) -> dict[int, str]:
        """The key of each column that has one. Beside a column headed `text`, one headed `effect` is a note."""
        titles = [heading(title) for title in self.sheet.rows.get(self.header, ())]
        keys = {column: key_of(title) for column, title in enumerate(titles) if column not in self.names}
        return {column: key for column, key in keys.items() if key and (titles[column] == key or key not in titles)}

    def rows(self) -> Iterator[tuple[int, str, dict[int, str]]]:
        """Each row that sets anything: its number, its trait or card, and its filled cells."""
        columns = self.columns
        for number, card in self.cards.items():
            cells = {column: cell for column in columns if (cell := self.sheet.cell(number, column)).strip("-–—")}
            if cells:
                yield number, card, cells

    def new_traits(self, names: CardNames) -> Iterator[str]:
        """The unknown names on the rows that could define a trait."""
        columns = self.columns
        for _, card, cells in self.rows():
            keys = {
                columns[column]
                for column, cell in cells.items()
                if columns[column] != "text" or not names.is_card(cell)
            }
            if defines(keys) and not is_total_word(card):
                yield from names.unknown(card)

    def is_of_traits(self, traits: Collection[str], names: CardNames) -> bool:
        """Unlike a sheet of players' names and points."""
        is_headed = heading(self.sheet.cell(self.header, self.names[0])) in _TRAIT_HEADINGS
        named = (trait for card in self.cards.values() for trait in names.known(card))
        return is_headed or is_called_traits(self.sheet) or any(trait in traits for trait in named)

    def warn_of_unread_columns(self) -> None:
        read = {*self.names, *self.columns}
        for column, title in enumerate(self.sheet.rows.get(self.header, ())):
            if column not in read and (key := near_key(title)) and key not in self.columns.values():
                remedy = f'If it holds each trait\'s {key}, head it "{key.replace("_", " ")}".'
                warn(self.sheet.where, f"{self.sheet.named(self.header, [column])} is not read. {remedy}")


def defines(keys: set[str]) -> bool:
    """Whether they make a new trait. Points beside an unknown name are likelier to be a misspelling."""
    return bool(keys & {"text", "like"})


def key_of(title: str) -> str | None:
    return _KEY_BY_LETTERS.get(heading(title).replace("_", ""))


def near_key(title: str) -> str | None:
    """The trait key that the heading is, or looks like."""
    name = heading(title)
    if name == "food":  # which may be the whole need
        return "extra_food"
    within = (key for key in _KEYS if f"_{key}_" in f"_{name}_")
    return (key_of(name) or nearest(name, _KEYS, 0.8) or next(within, None)) if name else None


def find_table(sheet: Sheet, names: CardNames) -> Table | None:
    """Below the first row that heads both a column of names and one of a trait key."""
    for header, cells in sheet.rows.items():
        titles = [heading(cell) for cell in cells]
        title = next((title for title in _NAME_HEADINGS if title in titles), None)
        if title is None or not any(map(key_of, titles)):
            continue
        column = titles.index(title)
        below = {number: sheet.cell(number, column) for number in sheet.rows if number > header}
        cards = {
            number: cell for number, cell in below.items() if heading(cell) != title and not _is_comment(cell, names)
        }
        return Table(sheet, header, (column,), cards)
    return None


def is_called_traits(sheet: Sheet) -> bool:
    return heading(sheet.title) in ("trait", "traits")


def _is_comment(cell: str, names: CardNames) -> bool:
    return cell.startswith("#") and not names.is_card(cell) and not is_error(cell, has_copies=False, names=names)

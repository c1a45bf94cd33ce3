"""Where a spreadsheet describes traits: in columns beside the copies, or on sheets of their own."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from evobalance.config import limits, schema
from evobalance.config.card_text.trait_text import read_text
from evobalance.config.card_text.words import Names, TextError
from evobalance.config.mistakes import Mistakes, warn
from evobalance.config.names import TYPO_LIKENESS, nearest
from evobalance.config.spreadsheets.deck_cells import CardNames, heading, heading_words, is_error, is_total_word
from evobalance.config.spreadsheets.worksheet import Worksheet

_KEYS = [key for key in schema.TRAIT_KEYS if key not in schema.NUMBER_KEYS]
_TEXT_WORDS = ("text", "rules", "rule", "ability", "abilities", "effect", "effects", "description")
NOTE_WORDS = {
    *("note", "notes", "comment", "comments", "remark", "remarks", "flavour", "flavor", "art", "idea", "ideas"),
    *("notiz", "notizen", "notas", "заметки", "примечание", "комментарий", "備註", "备注", "備考", "メモ", "비고"),
}
_OTHER_HEADINGS = {
    "text": (
        *_TEXT_WORDS,
        *(f"{owner}_{word}" for owner in ("card", "trait") for word in _TEXT_WORDS),
        *(f"{word}_text" for word in (*_TEXT_WORDS, "game")),
        "what_it_does",
    ),
    "points": ("point", "pts", "vp", "victory_points", "trait_points"),
    "extra_food": ("additional_food", "+food", "food+"),
    "label": ("trait_label", "display_name"),
}
_KEY_BY_LETTERS = {title.replace("_", ""): key for key in _KEYS for title in (key, *_OTHER_HEADINGS.get(key, ()))}
_TRAIT_HEADINGS = ("trait", "traits", "trait_name", "trait_1")
_NAME_HEADINGS = (*_TRAIT_HEADINGS, "card", "cards", "card_name", "name", "card_title", "title")  # the likeliest first


@dataclass(frozen=True)
class TraitTable:
    sheet: Worksheet
    header: int
    names: tuple[int, ...]  # the columns that name the trait, or the card
    cards: Mapping[int, str]  # what they hold, by row

    @property
    def columns(self) -> dict[int, str]:
        """The trait key of each column that has one. Of two columns for one key, the vaguer heading is a note's."""
        titles = enumerate(self.sheet.rows.get(self.header, ()))
        keys = {column: key for column, title in titles if column not in self.names and (key := trait_key_of(title))}
        vagueness = {column: _vagueness(self.sheet.cell(self.header, column), key) for column, key in keys.items()}
        return {
            column: key
            for column, key in keys.items()
            if vagueness[column] == min(vagueness[other] for other in keys if keys[other] == key)
        }

    def place(self, row: int, column: int) -> str:
        return f"{self.sheet.where}: row {row}, {self.sheet.named(self.header, [column])}"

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

    def advise_on_notes(self, mistakes: Mistakes, *, is_design: bool) -> None:
        """A mistake in a column may mean that it was never meant as rules."""
        for column, key in self.columns.items():
            if not is_design or _vagueness(self.sheet.cell(self.header, column), key):
                named = self.sheet.named(self.header, [column])
                advice = f'By its heading, {named} sets each trait\'s {_spoken(key)}. If it is notes, head it "notes".'
                mistakes.advise((self.place(row, column) for row in self.cards), advice)

    def check_unread_columns(self, labels: Mapping[str, str], mistakes: Mistakes) -> None:
        """Rules under a heading that we do not know must not be lost unseen."""
        columns, names = self.columns, Names(labels)
        texts = [column for column, key in columns.items() if key == "text"]
        textless = [row for row in self.cards if not any(self.sheet.cell(row, column) for column in texts)]
        for column in range(max(map(len, self.sheet.rows.values()), default=0)):
            title = self.sheet.cell(self.header, column)
            if column in (*self.names, *columns) or heading_words(title) & {*NOTE_WORDS, "old", "previous"}:
                continue
            is_like_text = not heading_words(title).isdisjoint(_TEXT_WORDS)
            key = near_trait_key(title) or ("text" if is_like_text else None)
            # Beside a text, a description may say the same in other words. "Ability 2" says more.
            rows = textless if trait_key_of(title) else list(self.cards)
            filled = {cell: row for row in rows if (cell := self.sheet.cell(row, column))}
            cells = islice(filled, limits.MAX_CARD_KINDS)  # each takes the parser a moment
            if row := next((filled[cell] for cell in cells if _is_card_text(cell, names)), None):
                remedy = 'Head the column "text" to play it, or "notes" to leave it out.'
                if texts:
                    remedy = f'Move it to {self.sheet.named(self.header, texts[:1])}, or head its column "notes".'
                mistakes.add(self.place(row, column), f"this is card text, in a column that is not read. {remedy}")
                continue
            if key is None and any(_is_prose(self.sheet.cell(row, column)) for row in textless):
                key = "text"
            if key and (key not in columns.values() or (key == "text" and filled)):
                remedy = f'If it holds each trait\'s {_spoken(key)}, head it "{_spoken(key)}". If not, head it "notes".'
                warn(self.sheet.where, f"{self.sheet.named(self.header, [column])} is not read. {remedy}")


def _vagueness(title: str, key: str) -> int:
    if heading(title) == key:
        return 0
    return 2 if "description" in heading_words(title) else 1


def _spoken(key: str) -> str:
    return key.replace("_", " ")


def _is_prose(cell: str) -> bool:
    return (len(cell.split()) > 4 and "/" not in cell) or "。" in cell


def _is_card_text(cell: str, names: Names) -> bool:
    """In the strict wording. Looser words may be a note on what a card does, and get only a warning."""
    if not (len(cell.split()) > 2 and len(cell) <= limits.MAX_TEXT_LENGTH):
        return False
    try:
        return bool(read_text(cell, names, is_printed=True))
    except TextError:
        return False


def defines(keys: Iterable[str]) -> bool:
    """Whether they make a new trait. Points beside an unknown name are likelier to be a misspelling."""
    return not {"text", "like"}.isdisjoint(keys)


def trait_key_of(title: str) -> str | None:
    return _KEY_BY_LETTERS.get(heading(title).replace("_", ""))


def near_trait_key(title: str) -> str | None:
    """The trait key that the heading is, or looks like."""
    name = heading(title)
    if name == "food":  # which may be the whole need
        return "extra_food"
    within = (key for key in _KEYS if f"_{key}_" in f"_{name}_")
    return (trait_key_of(name) or nearest(name, _KEYS, TYPO_LIKENESS) or next(within, None)) if name else None


def find_table(sheet: Worksheet, names: CardNames) -> TraitTable | None:
    """Below the first row that heads both a column of names and one of a trait key."""
    for header, cells in sheet.rows.items():
        titles = [heading(cell) for cell in cells]
        title = next((title for title in _NAME_HEADINGS if title in titles), None)
        if title is None or not any(map(trait_key_of, titles)):
            continue
        column = titles.index(title)
        below = {number: sheet.cell(number, column) for number in sheet.rows if number > header}
        cards = {
            number: cell for number, cell in below.items() if heading(cell) != title and not _is_comment(cell, names)
        }
        return TraitTable(sheet, header, (column,), cards)
    return None


def is_called_traits(sheet: Worksheet) -> bool:
    return heading(sheet.title) in ("trait", "traits")


def _is_comment(cell: str, names: CardNames) -> bool:
    return cell.startswith("#") and not names.is_card(cell) and not is_error(cell, has_copies=False, names=names)

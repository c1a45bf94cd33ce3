"""Rules in the making: each file and change is laid over those before it, key by key."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evobalance.config import schema
from evobalance.config.card_text.keys import SPOKEN_KEYS
from evobalance.config.files.reading import shown_path, typed_path
from evobalance.config.mistakes import Mistakes, TooManyMistakesError, warn
from evobalance.config.names import default_label, normal, printable, suggest
from evobalance.config.rules import ByPlayers
from evobalance.config.spreadsheets.deck_list import read_deck_list
from evobalance.config.spreadsheets.trait_rules import SpreadsheetTraits
from evobalance.errors import InputError


@dataclass(frozen=True)
class Given:
    """A valid value, and the file and key or row that gave it."""

    value: Any
    where: str
    layer: int = 0  # higher in a later file or change


@dataclass(frozen=True)
class Entry:
    """A key and its value as they were typed."""

    key: str
    value: object
    where: str


class Draft:
    def __init__(self, stand_in: Path | None = None) -> None:
        self._stand_in = stand_in  # is read in place of the spreadsheet that the files name
        self.spreadsheet: tuple[Path, dict[str, str]] | None = None  # that gave the deck, and the labels known to it
        self.mistakes = Mistakes()
        self.sections: dict[str, dict[str, Given]] = {section: {} for section in schema.SECTIONS}
        self.deck: dict[str, Given] = {}
        self.traits: dict[str, dict[str, Given]] = {}
        self.introduced: dict[str, str] = {}  # where each trait first stands
        self.listed: set[str] = set()  # every card that any deck has named, with or without copies
        self.deck_is_whole = True  # no card was lost to a mistake
        self.our_layers: set[int] = set()  # presets and printed rules, whose text is in no designer's words
        self._layer = 0

    def lay(self, document: Mapping[str, object], source: str, folder: Path | None) -> None:
        """Takes in all but `extends`. Without a folder, the document may name no other file."""
        self._layer += 2  # the one between is for its spreadsheet
        if folder is None:
            self.our_layers.add(self._layer)
        entries = (Entry(key, value, f"{source}: {printable(key)}") for key, value in document.items())
        # The deck comes last, because the traits' names help to read a deck list.
        for section, entry in sorted(self._once_each(entries, normal), key=lambda item: item[0] == "deck"):
            if section in schema.SECTIONS:
                self._lay_keys(entry, schema.SECTIONS[section], self.sections[section])
            elif section == "traits":
                self._lay_traits(entry)
            elif section == "deck":
                self._lay_deck(entry, folder)
            elif section != "extends":
                self._unknown(entry, schema.TOP_KEYS)

    def labels(self) -> dict[str, str]:
        given = {name: keys["label"].value for name, keys in self.traits.items() if "label" in keys}
        return {name: given.get(name) or default_label(name) for name in self.traits}

    def _lay_traits(self, table: Entry) -> None:
        for name, entry in self._once_each(self._entries(table), schema.TRAIT.validate):
            self.introduced.setdefault(name, entry.where)
            self._lay_keys(entry, schema.STORED_TRAIT_KEYS, self.traits.setdefault(name, {}), removable=True)

    def _lay_keys(
        self, table: Entry, kinds: Mapping[str, schema.Kind], settings: dict[str, Given], *, removable: bool = False
    ) -> None:
        for key, entry in self._once_each(self._entries(table), normal):
            if key not in kinds:
                self._unknown(entry, kinds)
            elif removable and schema.is_false(entry.value):
                settings[key] = Given(False, entry.where, self._layer)
            elif key in schema.HOUSE_RULES and schema.is_false(entry.value):
                settings[key] = Given(schema.HOUSE_RULES[key], entry.where, self._layer)
            elif setting := self._validated(entry, kinds[key]):
                if isinstance(setting.value, ByPlayers):
                    earlier = settings[key].value if key in settings else ByPlayers()
                    setting = replace(setting, value=setting.value.over(earlier))
                settings[key] = setting

    def _lay_deck(self, deck: Entry, folder: Path | None) -> None:
        mistakes_before = len(self.mistakes)
        if isinstance(deck.value, str | Path) and folder is not None:
            self._replace_deck(typed_path(str(deck.value), folder), deck.where)
        else:
            self._lay_cards(self._entries(deck))
        self.deck_is_whole &= len(self.mistakes) == mistakes_before

    def _replace_deck(self, path: Path, where: str) -> None:
        self.spreadsheet = self._stand_in or path, self.labels()
        try:
            rows, traits = read_deck_list(*self.spreadsheet, self.mistakes)
        except TooManyMistakesError:
            raise
        except InputError as error:
            if where == f"{shown_path(path)}: deck":  # the spreadsheet itself was given as the rules
                raise
            self.mistakes.add(where, str(error))
        else:
            self.deck.clear()
            self._lay_cards(Entry(*row) for row in rows)
            self._lay_sheet(traits)

    def _lay_sheet(self, sheet: SpreadsheetTraits) -> None:
        """Over the earlier files, but under the tables of the file that names it."""
        layer = self._layer - 1
        for name, where in sheet.introduced.items():
            self.introduced[name], self.traits[name] = where, {}
        for name, cells in sheet.values.items():
            own = {key: given for key, given in self.traits[name].items() if given.layer == self._layer}
            self.traits[name] |= {key: Given(cell.value, cell.where, layer) for key, cell in cells.items()} | own
            for key, given in own.items():
                if key in cells and cells[key].value != given.value:
                    warn(cells[key].where, f"has no effect, as {given.where} overrides it. Keep one.")
                elif key in SPOKEN_KEYS and "text" in cells:
                    warn(cells["text"].where, f"{given.where} overrides what this text says of {key}.")

    def _lay_cards(self, entries: Iterable[Entry]) -> None:
        before = list(self.deck)
        for card, entry in self._once_each(entries, schema.CARD.validate):
            if card in ("deck", "extends") and isinstance(entry.value, str):
                self._unknown(entry, ())
                continue
            copies = self._validated(entry, schema.COUNT)
            if copies and copies.value == 0 and card not in before:
                _warn_if_nothing_removed(card, before, entry.where)
            self.deck[card] = copies or Given(0, entry.where)  # with bad copies, its traits are still checked
            self.listed.add(card)

    def _entries(self, table: Entry) -> list[Entry]:
        if isinstance(table.value, Mapping):
            return [
                Entry(str(key), value, f"{table.where}.{printable(str(key))}") for key, value in table.value.items()
            ]
        hint = " Use single brackets around its heading." if isinstance(table.value, list) else ""
        self.mistakes.add(table.where, f"must be a table of keys, not {schema.shown(table.value)}.{hint}")
        return []

    def _once_each(self, entries: Iterable[Entry], spelling: Callable[[str], str]) -> Iterator[tuple[str, Entry]]:
        """Each entry under its key's one spelling, less those that are malformed or repeated."""
        first: dict[str, Entry] = {}
        for entry in entries:
            try:
                key = spelling(entry.key)
            except ValueError as error:
                self.mistakes.add(entry.where, str(error))
                continue
            if first.setdefault(key, entry) is entry:
                yield key, entry
            else:
                self.mistakes.add(entry.where, f"is listed twice (also at {first[key].where}). Keep one.")

    def _validated(self, entry: Entry, kind: schema.Kind) -> Given | None:
        try:
            return Given(kind.validate(entry.value), entry.where, self._layer)
        except ValueError as error:
            problem = str(error)
        self.mistakes.add(entry.where, problem)
        return None

    def _unknown(self, entry: Entry, valid: Iterable[str]) -> None:
        self.mistakes.add(entry.where, f"unknown key. {_its_place(normal(entry.key)) or suggest(entry.key, valid)}")


def _its_place(key: str) -> str | None:
    """Where a key belongs that is right in itself, but stands under the wrong heading."""
    if key in schema.TOP_KEYS:
        return "It belongs at the top level, above the first [heading]."
    homes = {**schema.SECTIONS, "traits.NAME": schema.TRAIT_KEYS}
    return next((f"It belongs under [{home}]." for home, keys in homes.items() if key in keys), None)


def _warn_if_nothing_removed(card: str, deck: list[str], where: str) -> None:
    traits = set(card.split("/"))
    meant = [other for other in deck if traits < set(other.split("/"))]
    if meant:
        warn(where, f"0 removes nothing, as the deck has no such card. It has {', '.join(meant)}.")

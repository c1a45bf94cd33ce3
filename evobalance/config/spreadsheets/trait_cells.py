"""From the cells of a spreadsheet's trait columns to the keys of each trait."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from evobalance.config import limits, schema
from evobalance.config.card_text.words import sentences_in
from evobalance.config.names import SECOND_TRAITS, default_label, printable, suggest_trait
from evobalance.config.spreadsheets.deck_cells import SAVE_FORMULAS, CardNames, is_error, is_total_word, whole_number
from evobalance.config.spreadsheets.trait_tables import TraitTable, defines
from evobalance.config.spreadsheets.worksheet import UNSAVED


@dataclass(frozen=True)
class CellValue:
    value: Any  # valid for its key
    where: str


@dataclass(frozen=True)
class RowProblem:
    card: str  # the row's, as typed
    where: str
    what: str


class TraitCells:
    """What the tables say. Problems are kept, not raised, as the row may turn out to be a shelved idea."""

    def __init__(self, tables: Iterable[TraitTable], labels: Mapping[str, str]) -> None:
        self.values: dict[str, dict[str, CellValue]] = {}  # by trait and key
        self.introduced: dict[str, str] = {}  # the new traits, and the row of each
        self.problems: list[RowProblem] = []
        self.labels, self.names = dict(labels), CardNames(labels)
        self._old = dict(labels)
        # The rows that could define a trait go first, so that the others may use its name and label.
        for defining, table in product((True, False), tables):
            columns = table.columns
            for number, card, cells in table.rows():
                if defines({columns[column] for column in cells}) == defining:
                    self._read_row(table, columns, number, card, cells)
            for name, keys in self.values.items():
                if "label" in keys:
                    self._label(name, keys["label"].value or default_label(name))
        for name, keys in self.values.items():
            self._name_by_labels(name, keys)

    def _read_row(
        self, table: TraitTable, columns: dict[int, str], number: int, card: str, cells: dict[int, str]
    ) -> None:
        keys = {columns[column] for column in cells}
        is_sum = is_total_word(card) if card else keys <= {"points", "extra_food"}
        if is_sum and not self.names.is_card(card):
            return
        try:
            name = self.trait_of_row(card, keys)
        except ValueError as error:
            self.problems.append(RowProblem(card, table.place(number, table.names[0]), str(error)))
            return
        if name not in self.labels:
            self.introduced[name] = f"{table.sheet.where}: row {number}"
            self._label(name, default_label(name))
        for column, typed in cells.items():
            where = table.place(number, column)
            try:
                self._set(name, columns[column], CellValue(self._value(columns[column], typed), where))
            except ValueError as error:
                self.problems.append(RowProblem(card, where, str(error)))

    def trait_of_row(self, card: str, keys: set[str]) -> str:
        """The one trait that the row describes."""
        if not card:
            raise ValueError("the row names no trait. Keep all of a trait's text in one cell, beside its name.")
        self._refuse_fault(card)
        traits = self.names.card_name(card).split("/")
        own = [trait for trait in traits if trait not in SECOND_TRAITS] or traits
        new = [trait for trait in own if trait not in self._old]
        meant = new if defines(keys) and len(new) == 1 else own
        if len(meant) > 1:
            remedy = "Move its values to a row with that trait alone, and 0 copies."
            raise ValueError(f"the row could describe {printable(' or '.join(meant))}. {remedy}")
        name = str(schema.TRAIT.validate(meant[0]))
        if name not in self.labels and not defines(keys):
            hint = suggest_trait(name, sorted(self._old))
            raise ValueError(f'unknown trait "{name}". {hint} If it is a new trait, give it a text.')
        if name not in self.labels and len(self.labels) >= limits.MAX_TRAITS:
            raise ValueError(f"{name} is past the limit of {limits.MAX_TRAITS} traits.")
        return name

    def _value(self, key: str, typed: str) -> Any:
        self._refuse_fault(typed)
        kind = schema.TRAIT_KEYS[key]
        if schema.is_false(typed):
            return False
        if kind in (schema.TRAIT, schema.TRAITS):
            return typed  # it may be a label from a later row
        number = None if kind in (schema.TEXT, schema.LABEL) else whole_number(typed.removeprefix("+"))
        return kind.validate(typed if number is None else number)

    def _refuse_fault(self, typed: str) -> None:
        if typed == UNSAVED:
            raise ValueError(f"a formula has no result. {SAVE_FORMULAS}")
        if is_error(typed, has_copies=False, names=self.names) and not self.names.is_card(typed):
            raise ValueError(f'"{printable(typed)}" is a spreadsheet\'s error. Mend its formula.')

    def _set(self, name: str, key: str, cell: CellValue) -> None:
        first = self.values.setdefault(name, {}).setdefault(key, cell)
        if _comparable(key, first.value) != _comparable(key, cell.value):
            here, there = schema.shown(cell.value), schema.shown(first.value)
            raise ValueError(f"{name} has {key} {here} here, but {there} at {first.where}. Empty one of the cells.")

    def _label(self, name: str, label: str) -> None:
        self.labels[name] = label
        self.names.learn(name, label)

    def _name_by_labels(self, name: str, keys: dict[str, CellValue]) -> None:
        for key, cell in list(keys.items()):
            kind = schema.TRAIT_KEYS[key]
            if kind in (schema.TRAIT, schema.TRAITS) and cell.value:
                typed = [cell.value] if self.names.is_card(cell.value) else cell.value.replace(";", ",").split(",")
                try:
                    keys[key] = CellValue(kind.validate(",".join(map(self.names.card_name, typed))), cell.where)
                except ValueError as error:
                    self.problems.append(RowProblem(name, cell.where, str(error)))
                    del keys[key]


def _comparable(key: str, value: object) -> object:
    if isinstance(value, str) and key != "label":
        return sentences_in(value.casefold())
    return repr(value)  # because 0 == False

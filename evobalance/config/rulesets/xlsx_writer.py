"""Writes the deck and the traits as a workbook, for a designer to edit."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill

from evobalance.config import schema
from evobalance.config.card_text.keys import CARD_KEYS, SPOKEN_KEYS
from evobalance.config.rules import Rules, Trait
from evobalance.config.rulesets.document import as_written, rules_document, trait_in_words

_ALWAYS = ("label", "text", "points", "extra_food", "like", "counts_as")
_PLAIN = Trait("", "")
_NARROWEST, _WIDEST = 12, 80  # characters


def workbook_bytes(rules: Rules, bases: Sequence[Rules]) -> bytes:
    """Laid over any of the bases, it gives the deck and the traits of `rules`."""
    traits = {trait.name: _cells(trait, rules, bases) for trait in rules.traits}
    keys = [key for key in dict.fromkeys((*_ALWAYS, *schema.TRAIT_KEYS)) if key in _ALWAYS or _is_used(key, traits)]
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    _fill(book.create_sheet("Deck"), ["traits", "copies"], list(rules_document(rules)["deck"].items()))
    _fill(
        book.create_sheet("Traits"),
        ["trait", *(key.replace("_", " ") for key in keys)],
        [[name, *map(cells.get, keys)] for name, cells in traits.items()],
    )
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _is_used(key: str, traits: Mapping[str, Mapping[str, Any]]) -> bool:
    return any(key in cells for cells in traits.values())


def _cells(trait: Trait, rules: Rules, bases: Sequence[Rules]) -> dict[str, Any]:
    """An empty cell changes nothing, so what a base has and the trait lacks is taken away in so many words."""
    cells = trait_in_words(trait, rules) | {key: getattr(trait, key) for key in ("label", "points", "extra_food")}
    if trait.wording and cells.keys().isdisjoint(SPOKEN_KEYS):
        cells["text"] = trait.wording
    earlier = [other for base in bases for other in base.traits if other.name == trait.name]
    removable = [*CARD_KEYS, "counts_as"]
    if trait.played_on == "animal":  # which may not have the key, even as 0
        del cells["extra_food"]
        removable.append("extra_food")
    for key in removable:
        plain = getattr(_PLAIN, key)
        if getattr(trait, key) == plain and any(getattr(other, key) != plain for other in earlier):
            cells[key] = as_written(plain) or False
    return {key: as_cell(value) for key, value in cells.items()}


def as_cell(value: Any) -> Any:
    """A spreadsheet would translate a true or a false that is not text."""
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, list) else value


def _fill(sheet: Any, titles: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    for row in (titles, *rows):
        sheet.append(row)
    for column in sheet.columns:
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(max(longest + 3, _NARROWEST), _WIDEST)
    for row in sheet.rows:
        for cell in row:
            cell.alignment = Alignment(wrap_text=True, vertical="top", horizontal="left")
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl takes "=1+1" for a formula
                cell.quotePrefix = cell.value.startswith(("=", "+", "-", "@"))  # and so would Excel, after an edit
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E7E6E6")
    sheet.freeze_panes = "B2"

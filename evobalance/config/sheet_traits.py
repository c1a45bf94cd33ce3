"""Whether a spreadsheet's trait columns set the traits, or are its author's notes.

A list headed `card` and `copies` may have any other columns and sheets, and must still give the same game. So the
trait columns are read only where the file shows that they are meant, and then all of them are.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from evobalance.config.deck_cells import CardNames
from evobalance.config.deck_layout import Layout
from evobalance.config.mistakes import Mistakes, warn
from evobalance.config.names import nearest, printable
from evobalance.config.text.trait_text import read_text
from evobalance.config.text.words import Names, TextError
from evobalance.config.trait_cells import Cell, TraitCells
from evobalance.config.trait_tables import Table

_TYPO_LIKENESS = 0.8


@dataclass(frozen=True)
class SheetTraits:
    names: CardNames  # by which the deck is read
    keys: Mapping[str, Mapping[str, Cell]] = field(default_factory=dict)
    introduced: Mapping[str, str] = field(default_factory=dict)
    # New traits whose text is not understood. That is a mistake, unless a later file defines them: then it is a note.
    in_doubt: Collection[str] = ()


def read_traits(tables: list[Table], layout: Layout, labels: Mapping[str, str], mistakes: Mistakes) -> SheetTraits:
    """The last table is the deck list."""
    cells = TraitCells(tables, labels)
    if not cells.keys and not cells.problems:
        return SheetTraits(cells.names)
    listed = {trait for card in tables[-1].cards.values() for trait in cells.names.known(card)}
    new = [name for name in cells.introduced if name in listed]
    read = SheetTraits(cells.names, cells.keys, cells.introduced)
    if not layout.is_design:
        confirm = f'head {layout.sheet.named(layout.header, layout.traits[:1])} of the deck list "traits"'
        if not any(_is_defined(cells, name) for name in new):
            if in_doubt := [name for name in new if "text" in cells.keys.get(name, ())]:
                return SheetTraits(cells.names, cells.keys, cells.introduced, in_doubt)
            if (doubt := next(_doubts(cells), None)) is not None:
                _warn(tables, f"not read, and taken for notes{doubt}. To set the traits, {confirm}.")
                return SheetTraits(CardNames(labels))
        if old := [name for name in cells.keys if name in labels]:
            _warn(
                tables,
                f"read as rules for {printable(', '.join(old))}. Rename what is a note, or {confirm} to confirm.",
            )
    for problem in cells.problems:
        mistakes.add(*problem)
    for name in new:
        if meant := nearest(name, labels.keys() - listed - cells.keys.keys(), _TYPO_LIKENESS):
            warn(cells.introduced[name], f'"{name}" is a new trait, and {meant} is on no card. Is it misspelt?')
    return read


def _is_defined(cells: TraitCells, name: str) -> bool:
    keys = cells.keys.get(name, {})
    if "text" in keys:
        return _fault(keys["text"], cells) is None
    return "like" in keys and keys["like"].value in cells.labels


def _doubts(cells: TraitCells) -> Iterator[str]:
    """Only card text is proof: a number or a label may be anything."""
    texts = [keys["text"] for keys in cells.keys.values() if "text" in keys and keys["text"].value]
    if not texts:
        yield ""
    yield from (f" ({text.where}: {fault})" for text in texts if (fault := _fault(text, cells)))
    yield from (f" ({where}: {what.rstrip('.')})" for where, what in cells.problems)


def _fault(text: Cell, cells: TraitCells) -> str | None:
    try:
        return None if read_text(text.value or "", Names(cells.labels)) else "this is no sentence"
    except TextError as error:
        return str(error).splitlines()[0].rstrip(":.")


def _warn(tables: list[Table], what: str) -> None:
    for table in tables:
        if filled := sorted({column for _, _, cells in table.rows() for column in cells}):
            where = table.sheet.where
            warn(f"{where}: {table.sheet.named(table.header, filled)}", what.replace(f"({where}: ", "("))

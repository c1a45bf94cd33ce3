"""The traits that a spreadsheet sets.

The headings alone decide whether its trait columns are rules, so that no row changes how another is read.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from evobalance.config import limits, schema
from evobalance.config.card_text.card_checks import check_on_card, problems_on_card
from evobalance.config.card_text.trait_text import as_keys, read_text, typed_for_each
from evobalance.config.card_text.words import Names, TextError
from evobalance.config.mistakes import Mistakes, warn
from evobalance.config.names import TYPO_LIKENESS, meant_trait, printable
from evobalance.config.rules import Switches, Trait
from evobalance.config.spreadsheets.deck_cells import CardNames
from evobalance.config.spreadsheets.deck_layout import DeckLayout
from evobalance.config.spreadsheets.trait_cells import CellValue, TraitCells
from evobalance.config.spreadsheets.trait_tables import TraitTable, defines

_ANY_SWITCHES = Switches(**dict.fromkeys(schema.REQUIRED["switches"], True))


@dataclass(frozen=True)
class SpreadsheetTraits:
    names: CardNames  # by which the deck is read
    values: Mapping[str, Mapping[str, CellValue]] = field(default_factory=dict)  # by trait and key
    introduced: Mapping[str, str] = field(default_factory=dict)


def read_traits(
    tables: list[TraitTable],
    layout: DeckLayout,
    shelved: Collection[int],
    labels: Mapping[str, str],
    mistakes: Mistakes,
) -> SpreadsheetTraits:
    """The last table is the deck list, and `shelved` are its rows with 0 copies."""
    confirm = f'head {layout.sheet.named(layout.header, layout.traits[:1])} of the deck list "traits"'
    if not layout.is_design and not any(defines(table.columns.values()) for table in tables):
        # With no text beside them, points may as well be a row's total.
        _warn(tables, f"not read, and taken for notes. To set the traits, {confirm}.")
        return SpreadsheetTraits(CardNames(labels))
    cells = _without_unfinished_ideas(tables, shelved, labels)
    for table in tables:
        table.advise_on_notes(mistakes, is_design=layout.is_design)
    for problem in cells.problems:
        mistakes.add(problem.where, problem.what)
    if not layout.is_design and (old := [name for name in cells.values if name in labels]):
        rules_for = f"read as rules for {printable(', '.join(old))}"
        _warn(tables, f'{rules_for}. Head a column "notes" to leave it out, or {confirm} to confirm.')
    listed = {trait for card in tables[-1].cards.values() for trait in cells.names.known(card)}
    for name, where in cells.introduced.items():
        if name in listed and (meant := meant_trait(name, labels.keys() - listed - cells.values.keys(), TYPO_LIKENESS)):
            warn(where, f'"{name}" is a new trait, and {meant} is on no card. Is that the one you mean?')
    return SpreadsheetTraits(cells.names, cells.values, cells.introduced)


def _without_unfinished_ideas(
    tables: list[TraitTable], shelved: Collection[int], labels: Mapping[str, str]
) -> TraitCells:
    """An idea is a new trait with 0 copies. It is kept for `--set` and `try` if it can be played, and stops no game."""
    cells = TraitCells(tables, labels)
    deck, traits_of = tables[-1], cells.names.traits_of
    in_play = {trait for row, card in deck.cards.items() if row not in shelved for trait in traits_of(card)}
    ideas = {trait for row in shelved for trait in traits_of(deck.cards[row])} - in_play - labels.keys()
    # A row of 0 copies is also how an old trait is given points, and then a misspelling must not pass.
    ideas = {name for name in ideas if name in cells.labels or not meant_trait(name, labels, TYPO_LIKENESS)}
    left_out: set[str] = set()
    while unfinished := _unfinished(ideas - left_out, cells):
        left_out |= unfinished
        tables = [
            replace(table, cards={row: card for row, card in table.cards.items() if not left_out & traits_of(card)})
            for table in tables
        ]
        cells = TraitCells(tables, labels)
    if left_out:
        names = printable(", ".join(sorted(left_out)), most=200)
        warn(deck.sheet.where, f"these have 0 copies and cannot be played yet, so they are left out: {names}.")
    return cells


def _unfinished(ideas: set[str], cells: TraitCells) -> set[str]:
    if cells.problems and len(cells.labels) >= limits.MAX_TRAITS:
        return ideas  # they may have taken the places of traits that are in play
    at_fault = {trait for problem in cells.problems for trait in cells.names.traits_of(problem.card)}
    return {name for name in ideas if name in at_fault or not _can_be_played(name, cells)}


def _can_be_played(name: str, cells: TraitCells) -> bool:
    values = {key: cell.value for key, cell in cells.values.get(name, {}).items() if cell.value}
    named = [other for key, value in values.items() if schema.TRAIT_KEYS[key] is schema.TRAITS for other in value]
    if not cells.labels.keys() >= {*named, *([values["like"]] if "like" in values else [])}:
        return False
    if "text" not in values:
        return True
    names, kind = Names(cells.labels), {key: values[key] for key in ("link", "played_on") if key in values}
    try:
        abilities = read_text(values["text"], names)
        said = as_keys(abilities, None, _ANY_SWITCHES, names)
        check_on_card(typed_for_each(values["text"], names), abilities, kind | said, names)
    except TextError:
        return False
    return not any(problems_on_card(Trait(name, name, **kind | said)))


def _warn(tables: list[TraitTable], what: str) -> None:
    for table in tables:
        if filled := sorted({column for _, _, cells in table.rows() for column in cells}):
            warn(f"{table.sheet.where}: {table.sheet.named(table.header, filled)}", what)

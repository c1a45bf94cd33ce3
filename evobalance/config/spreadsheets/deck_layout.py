"""Where a deck list stands: its sheet, its header and its columns.

Columns headed `card` (or `traits`) and `copies` are taken at their word. Any others are found by what they hold.
"""

import difflib
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from evobalance.config import limits
from evobalance.config.mistakes import warn
from evobalance.config.names import SECOND_TRAITS, nearest, printable
from evobalance.config.spreadsheets.deck_cells import CardNames, heading, heading_words, whole_number
from evobalance.config.spreadsheets.trait_tables import NOTE_WORDS, near_trait_key, trait_key_of
from evobalance.config.spreadsheets.worksheet import UNSAVED, Worksheet
from evobalance.errors import InputError

Titles = tuple[str, str]
_DESIGN_WORDS = ("traits", "trait")
_TITLES = [(word, "copies") for word in ("card", *_DESIGN_WORDS)]  # the first that the file has is the list's
# What a heading says of a column of numbers. The first set that has one of its words decides.
_COPIES_WORDS = {"copies", "qty", "quantity"}
_OTHER_NUMBER_WORDS = {
    *("level", "lvl", "cost", "price", "tier", "rank", "rarity", "rating", "score", "value", "power", "strength"),
    *("weight", "size", "food", "dice", "die", "tokens", "complexity", "difficulty", "priority", "phase", "round"),
    *("id", "index", "order", "page", "type", "category", "group", "age", "era", "players", "attack", "defence"),
    *("stufe", "kosten", "niveau", "coût", "nivel", "coste", "уровень", "стоимость", "等級", "等级", "費用", "费用"),
}
_COUNT_WORDS = {
    *("count", "amount", "pcs", "anzahl", "menge", "stück", "aantal", "antal", "antall", "määrä", "quantité"),
    *("exemplaires", "cantidad", "copias", "cópias", "quantidade", "quantità", "copie", "ilość", "liczba"),
    *("počet", "darab", "adet", "αντίτυπα", "ποσότητα", "количество", "кол", "шт", "кількість", "수량", "매수"),
    *("數量", "数量", "張數", "张数", "份數", "份数", "枚数", "量"),
}
_VAGUE_WORDS = {"number", "num", "no", "nr", "nombre", "n", "x", "deck", "cards", "copy", "total"}
_SECOND_TRAIT_WORDS = {"trait", "second", "secondary", "third", "fourth", "1", "2", "3", "4", "nd"}
_MANY_REPEATS = 1.5  # rows for each kind of card
_NAME_THEM = 'Head the list\'s columns "card" and "copies"'

Cards = dict[int, list[int]]  # for each column that names any card, the rows in which it does


@dataclass(frozen=True)
class DeckLayout:
    sheet: Worksheet
    header: int  # the list is below this row, which is 0 if it has no headings
    traits: tuple[int, ...]  # the columns that together name the card
    copies: int | None  # None where each row is one card
    titles: Titles = _TITLES[0]

    @property
    def is_design(self) -> bool:
        """Whether its author has said that the trait columns are rules, and not notes."""
        return heading(self.sheet.cell(self.header, self.traits[0])) in _DESIGN_WORDS


def find_layout(sheets: list[Worksheet], names: CardNames, source: str) -> DeckLayout:
    """Raises where there is no list, or more than one way to read it."""
    titles = next((pair for pair in _TITLES if any(_titled_header(sheet, pair) for sheet in sheets)), _TITLES[0])
    sheet = _find_sheet(sheets, names, titles, source)
    header = _titled_header(sheet, titles)
    cards = _cards(sheet, names, below=header)
    if header:
        card, copies = (_titled_column(sheet, header, title) for title in titles)
        _refuse_second_list(sheet, header, titles)
        cards = {
            column: rows for column, rows in cards.items() if trait_key_of(sheet.cell(header, column)) in (None, "text")
        }
        if card not in cards and cards:  # it numbers the cards, say, and their traits stand beside it
            card = _fullest(cards)
        layout = DeckLayout(sheet, header, (card,), copies, titles)
    else:
        layout = _untitled_layout(sheet, names, cards)
        cards = _cards(sheet, names, below=layout.header)
    return _with_more_traits(layout, cards, names, titled=bool(header))


def says_copies(title: str) -> bool:
    return not heading_words(title).isdisjoint(_COPIES_WORDS | _COUNT_WORDS)


def is_titled(cells: list[str], titles: Titles) -> bool:
    return set(titles) <= set(map(heading, cells))


def _titled_header(sheet: Worksheet, titles: Titles) -> int:
    header = next((number for number, cells in sheet.rows.items() if is_titled(cells, titles)), 0)
    while (
        header
        and (header + 1, _titled_column(sheet, header, titles[0])) in sheet.merged
        and is_titled(sheet.rows[header + 1], titles)
    ):
        header += 1  # a header of two rows has the other columns' headings in its second
    return header


def _titled_column(sheet: Worksheet, header: int, title: str) -> int:
    titles = list(map(heading, sheet.rows[header]))
    if titles.count(title) > 1:
        raise InputError(f'{sheet.where}: row {header}: two columns are called "{title}". Rename one.')
    return titles.index(title)


def _refuse_second_list(sheet: Worksheet, header: int, titles: Titles) -> None:
    for number, cells in sheet.rows.items():
        if is_titled(cells, titles) and any(
            _titled_column(sheet, number, title) != _titled_column(sheet, header, title) for title in titles
        ):
            raise InputError(
                f"{sheet.where}: row {number}: a second list begins here, in other columns than that of row {header}. "
                "Move its rows into the columns of the first, or remove it."
            )


def _cards(sheet: Worksheet, names: CardNames, below: int = 0) -> Cards:
    found: Cards = {}
    for number, cells in sheet.rows.items():
        for column, cell in enumerate(cells if number > below else ()):
            if names.is_card(cell):
                found.setdefault(column, []).append(number)
    return dict(sorted(found.items()))


def _fullest(cards: Cards) -> int:
    return max(cards, key=lambda column: len(cards[column]))


def _find_sheet(sheets: list[Worksheet], names: CardNames, titles: Titles, source: str) -> Worksheet:
    found = [sheet for sheet in sheets if _titled_header(sheet, titles)] or _untitled_lists(sheets, names)
    found = [sheet for sheet in found if not sheet.hidden] or found
    if not found:
        example = f"{names.spellings[0]},4" if names.spellings else "a card and its copies"
        raise InputError(
            f"{source}: no cell names a card. Write one on each row, as in: {printable(example)}. "
            "Put commas, semicolons or tabs between the columns."
        )
    if len(found) > 1:
        places = " and ".join(sheet.where for sheet in found[:2])
        raise InputError(f"{places} both hold a deck list. Keep one, or hide the others.")
    if found[0].hidden and (visible := _untitled_lists([sheet for sheet in sheets if not sheet.hidden], names)):
        warn(visible[0].where, f"is not read, as a hidden sheet holds a deck list. {_NAME_THEM} to use this one.")
    return found[0]


def _untitled_lists(sheets: list[Worksheet], names: CardNames) -> list[Worksheet]:
    found = [(sheet, cards) for sheet in sheets if (cards := _cards(sheet, names))]
    if found and found[0][0].text_file:  # one file, read with each delimiter
        return [max(found, key=lambda item: sum(map(len, item[1].values())))[0]]

    def counts_cards(sheet: Worksheet, cards: Cards) -> bool:
        """Unlike a sheet that describes the traits."""
        card = _fullest(cards)
        return bool(_count_columns(sheet, card, cards[card])) or _repeats(sheet, [card], cards[card])

    return [sheet for sheet, cards in found if counts_cards(sheet, cards)] or [sheet for sheet, _ in found]


def _untitled_layout(sheet: Worksheet, names: CardNames, cards: Cards) -> DeckLayout:
    card = _fullest(cards)
    rows = cards[card]
    counts = _count_columns(sheet, card, rows)
    header = _header_above(sheet, names, card, counts, rows[0])
    if len(counts) > 1:
        raise InputError(f"{sheet.where}: {sheet.named(header, counts[:4])} could each hold the copies. {_NAME_THEM}.")
    if counts:
        _check_vague_heading(sheet, header, counts[0], list(cards), rows)
    elif not _repeats(sheet, list(cards), rows):
        others = sorted({column for row in rows for column, cell in enumerate(sheet.rows[row]) if cell} - cards.keys())
        unclaimed = (column for column in others if not trait_key_of(sheet.cell(header, column)))
        numeric = [column for column in unclaimed if _is_numeric(sheet.cell(rows[0], column))]
        if others:
            remedy = f"If {sheet.named(header, numeric[:1])} does," if numeric else "Add one, and"
            raise InputError(f'{sheet.where}: no column holds the copies of each card. {remedy} head it "copies".')
    return DeckLayout(sheet, header, (card,), counts[0] if counts else None)


def _check_vague_heading(sheet: Worksheet, header: int, column: int, naming: list[int], rows: list[int]) -> None:
    """The only column of numbers may hold anything, above all in a list that has a row for each printed card."""
    words, named = heading_words(sheet.cell(header, column)), sheet.named(header, [column])
    if says_copies(sheet.cell(header, column)) or all(whole_number(sheet.cell(row, column)) == 1 for row in rows):
        return
    if len(rows) >= _MANY_REPEATS * _kinds(sheet, naming, rows):
        raise InputError(
            f"{sheet.where}: does {named} hold the copies, or is each row one card? "
            'Head it "copies" if it does, and "notes" if it does not.'
        )
    if words and not words & _VAGUE_WORDS:
        warn(sheet.where, f'{named} is taken for the copies. To confirm, head it "copies".')


def _count_columns(sheet: Worksheet, card: int, rows: list[int]) -> list[int]:
    """The columns that may hold the copies: of the likeliest kind that there is."""
    likelihoods = {}
    for column in range(max(len(sheet.rows[row]) for row in rows)):
        cells = [sheet.cell(row, column) for row in rows]
        numeric = [cell for cell in cells if _is_numeric(cell)]
        above = (sheet.cell(row, column) for row in reversed(sheet.rows) if row < rows[0])
        title = next((cell for cell in above if cell and not _is_numeric(cell)), "")
        words = heading_words(title)
        is_other = bool(words & (_OTHER_NUMBER_WORDS | NOTE_WORDS)) and not words & _COPIES_WORDS
        if column == card or is_other or near_trait_key(title):
            continue
        numbers = [number for cell in cells if (number := whole_number(cell)) is not None]
        fits = 2 * sum(number <= limits.MAX_NUMBER for number in numbers) > len(rows)
        if says_copies(title):
            likelihoods[column] = 4 + fits + (heading(title) == "copies")
        elif _is_numbering(numbers):
            likelihoods[column] = 0 if _repeats(sheet, [card], rows) or column < card else 1
        elif 2 * len(numeric) >= len(rows):
            likelihoods[column] = 2 + fits
    best = max([1, *likelihoods.values()])
    return [column for column, likelihood in likelihoods.items() if likelihood == best]


def _is_numeric(cell: str) -> bool:
    """Also where a number was meant, so that the fault is named and the column is not passed over."""
    is_fault = cell == UNSAVED or (cell.startswith("#") and cell.isupper() and " " not in cell)
    return is_fault or whole_number(cell) is not None or bool(re.fullmatch(r"\W?\d[\d\W]*\w{0,3}", cell[:20]))


def _is_numbering(numbers: list[int]) -> bool:
    steps = [after - before for before, after in pairwise(numbers)]
    return len(steps) >= 2 and min(steps) > 0 and (max(steps) == 1 or len(steps) >= 6)


def _repeats(sheet: Worksheet, columns: list[int], rows: list[int]) -> bool:
    return _kinds(sheet, columns, rows) < len(rows)


def _kinds(sheet: Worksheet, columns: list[int], rows: list[int]) -> int:
    return len({tuple(heading(sheet.cell(row, column)) for column in columns) for row in rows})


def _header_above(sheet: Worksheet, names: CardNames, card: int, counts: list[int], first: int) -> int:
    """A row with a mistake in it, above the first sound card, must not pass for the header."""
    above = [row for row in reversed(sheet.rows) if row < first]
    top = min((row for row in above for column in counts if sheet.cell(row, column)), default=first)
    for row in above:
        cell = sheet.cell(row, card)
        is_faulty = cell.startswith("#") or cell == UNSAVED or names.resembles_card(cell)
        if is_faulty or any(_is_numeric(sheet.cell(row, column)) for column in counts):
            continue
        if counts:
            is_header = bool(cell) and any(sheet.cell(row, column) for column in counts)
            if is_header or row <= top:
                return row
        elif heading_words(cell) & {"card", "cards", "name"} or not sheet.cell(row - 1, card):
            return row
    return 0


def _with_more_traits(layout: DeckLayout, cards: Cards, names: CardNames, *, titled: bool) -> DeckLayout:
    """Another column that names traits holds the cards' second traits, or else labels, notes or another table."""
    sheet, header, [card] = layout.sheet, layout.header, layout.traits
    rows, traits = cards.get(card, []), [card]
    for column, named in sorted((_near_misses(layout, rows, names) | cards).items()):
        if column in (card, layout.copies) or near_trait_key(sheet.cell(header, column)):
            continue
        adds = Counter(
            trait
            for row in named
            for trait in _traits(names, sheet.cell(row, column)) - _traits(names, sheet.cell(row, card))
        )
        if not adds:
            continue
        ours = [*traits, card if layout.copies is None else layout.copies]
        between = range(min(column, *ours), max(column, *ours))
        could_be = (
            all(sheet.cell(row, card) for row in named)
            and all(any(sheet.cell(row, place) for row in sheet.rows) for place in between)
            and not any(len(_traits(names, sheet.cell(row, card))) > 1 for row in rows)
        )
        tells_apart = _kinds(sheet, [*traits, column], rows) > _kinds(sheet, traits, rows)
        are_printed_second = adds.keys() <= set(SECOND_TRAITS) and (not titled or len(adds) > 1)
        place = sheet.named(header, [column])
        title = sheet.cell(header, column)
        is_apart = any(_is_counted_apart(layout, row, column) for row in named)
        if _says_second_trait(title) or (not is_apart and _are_twins(sheet.cell(header, card), title)):
            traits.append(column)
        elif could_be and (tells_apart or are_printed_second):
            traits.append(column)
            if not adds.keys() <= set(SECOND_TRAITS):
                warn(sheet.where, f'{place} is read as the cards\' second trait. To confirm, head it "second trait".')
        elif could_be or is_apart:
            remedy = 'If it holds the cards\' second traits, head it "second trait".'
            if not titled:
                raise InputError(f"{sheet.where}: {place} names cards too. {remedy} {_NAME_THEM} to leave it out.")
            warn(sheet.where, f"{place} names cards too, and is not read. {remedy}")
    return replace(layout, traits=tuple(traits))


def _near_misses(layout: DeckLayout, rows: list[int], names: CardNames) -> Cards:
    """Columns that seem meant to name traits, as with `Fat` and `Carnivore`, so that they are not passed over."""
    sheet, found = layout.sheet, {}
    for column in range(max((len(sheet.rows[row]) for row in rows), default=0)):
        filled = [row for row in rows if any(map(str.isalpha, sheet.cell(row, column)))]
        cells = {sheet.cell(row, column) for row in filled}
        is_near = len(cells) <= 5 and 2 * sum(bool(nearest(cell, names.spellings)) for cell in cells) > len(cells)
        if is_near or _says_second_trait(sheet.cell(layout.header, column)):
            found[column] = filled
    return found


def _traits(names: CardNames, cell: str) -> set[str]:
    try:
        return set(names.card_name(cell).split("/"))
    except ValueError:  # which is said when the row is read
        return set()


def _says_second_trait(title: str) -> bool:
    words = heading_words(title)
    return bool(words) and words != {"trait"} and words <= _SECOND_TRAIT_WORDS and not heading(title).isdigit()


def _are_twins(first: str, other: str) -> bool:
    """Headings such as `主特徵` and `副特徵`, which differ in one letter."""
    first, other = heading(first), heading(other)
    differing = sum(line[0] != " " for line in difflib.ndiff(first, other))
    return len(other) > 2 and 0 < differing <= 2


def _is_counted_apart(layout: DeckLayout, row: int, column: int) -> bool:
    """Whether the card there has copies of its own, as in another list."""
    sheet = layout.sheet
    if not sheet.cell(row, layout.traits[0]):
        return layout.copies is None or any(whole_number(cell) is not None for cell in sheet.rows[row])
    beside = [place for place in (column - 1, column + 1) if place >= 0 and place != layout.copies]
    return any(whole_number(sheet.cell(row, place)) is not None for place in beside)

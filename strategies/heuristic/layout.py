"""A network's numbers as a matrix, with a row for each *effect* and each *signal*.

Signals add up to a hidden layer, and each hidden unit gives the effects weights of its own. The matrix has a *page* for
each part of the game. Some groups of rows are about what is printed on a trait, and before play these are summed once
for each trait or card. So a group has one place in the matrix, and another in the rows that kernels read.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, get_type_hints

from evobalance.config.limits import MAX_CARD_KINDS, MAX_CARD_TRAITS, MAX_TRAITS
from evobalance.sim.vocabulary import POWERS
from evobalance.strategies.rows import MAX_ROWS

BYTE_ROWS, POWER_BYTES = 256, -(-POWERS // 8)


class Summed(Enum):
    """What a group has a row for, as kernels read it."""

    NEVER = auto()
    BY_TRAIT = auto()
    BY_FACE = auto()  # a card, without the traits that its holder is barred from: see `table_embedding.face_of`
    BY_BYTE = auto()  # each value of each byte of an animal's powers


_SIZES = {
    Summed.BY_TRAIT: MAX_TRAITS,
    Summed.BY_FACE: MAX_CARD_KINDS << MAX_CARD_TRAITS,
    Summed.BY_BYTE: POWER_BYTES * BYTE_ROWS,
}


class Group(NamedTuple):
    name: str
    fields: tuple[str, ...]
    scales: tuple[float, ...]
    first: int  # in the matrix
    rows: range  # of a page, as kernels read it
    summed: Summed
    is_effect: bool
    part: str  # groups of one part feed the same hidden layer
    about: str

    @property
    def shared(self) -> range:
        """Its rows in the matrix, one for each field."""
        return range(self.first, self.first + len(self.fields))

    @property
    def own(self) -> range:
        """The rows after those, one for each trait of the rules."""
        has_own = self.summed in (Summed.BY_TRAIT, Summed.BY_FACE)
        return range(self.shared.stop, self.shared.stop + (MAX_TRAITS if has_own else 0))


class Layout:
    def __init__(self, pages: int) -> None:
        self.pages = pages
        self.groups: dict[str, Group] = {}
        self.meanings: dict[str, str] = {}  # of the rows whose first column is a named weight, by "group.field"
        self.constants: list[int] = []  # signals whose first unit is always 1, and so carries the named weights
        self.height = 0  # of a page of the matrix
        self.page_rows = 0

    def signals(self, part: str, name: str, kind: type[NamedTuple], summed: Summed = Summed.NEVER) -> int:
        return self._add(part, name, kind, summed, False, "")

    def effects(self, part: str, name: str, kind: type[NamedTuple], about: str, summed: Summed = Summed.NEVER) -> int:
        return self._add(part, name, kind, summed, True, about)

    def _add(self, part: str, name: str, kind: type[NamedTuple], summed: Summed, is_effect: bool, about: str) -> int:
        notes = [getattr(hint, "__metadata__", [1.0])[0] for hint in get_type_hints(kind, include_extras=True).values()]
        scales = tuple(1.0 if isinstance(note, str) else note for note in notes)
        rows = range(self.page_rows, self.page_rows + _SIZES.get(summed, len(notes)))
        group = self.groups[name] = Group(name, kind._fields, scales, self.height, rows, summed, is_effect, part, about)
        if about:
            self.meanings |= {f"{name}.{field}": note for field, note in zip(kind._fields, notes, strict=True)}
        self.height, self.page_rows = group.own.stop, rows.stop
        assert self.pages * self.page_rows <= MAX_ROWS
        return rows.start

    def named_rows(self, traits: Iterable[str] = ()) -> dict[str, int]:
        """Each row of the matrix by its name in a file. `traits` are those of the rules, in order."""
        found: dict[str, int] = {}
        traits = tuple(traits)
        for name, group in self.groups.items():
            found |= {f"{name}.{field}": row for field, row in zip(group.fields, group.shared, strict=True)}
            found |= {f"traits.{trait}.{name}": row for trait, row in zip(traits, group.own, strict=False)}
        return found

"""How plain Python reads an `Observation`. `lowering` teaches compiled code the same, from the same classes."""

import operator
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from evobalance.config.names import suggest
from evobalance.config.rules import Rules
from evobalance.sim.jit.record import bytes_of
from evobalance.sim.vocabulary import NOBODY
from evobalance.strategies.plugins.name_hashes import hash_of
from evobalance.strategies.plugins.observation import Observation, names_in

WORD = 8  # bytes
LISTED = Observation.offset_of("listed") // WORD

H = TypeVar("H", bound="Handle")

_hash_of = lru_cache(maxsize=1000)(hash_of)


class Field(NamedTuple):
    word: int  # of the observation, for row 0
    holds: Any  # int, bool or a kind of handle
    several: bool


class Window:
    """One observation, with one handle for each of its rows, so that `is` works as `==` does."""

    def __init__(self, observation: Observation, rules: Rules) -> None:
        self.words = bytes_of(observation).data.cast("q")
        self.rules, self.names = rules, names_in(rules)
        self.rows = {array: {hash_of(name): row for row, name in names.items()} for array, names in self.names.items()}
        self.handle: Any = cache(lambda kind, row: None if row == NOBODY else kind(self, row))


class Handle:
    """A row of the observation. A subclass names its array, and annotates the fields that plug-ins may read."""

    __slots__ = ("_row", "_window", "_words")
    _array: ClassVar[str]
    _stride: ClassVar[int]
    _fields: ClassVar[dict[str, Field]]

    def __init_subclass__(cls, array: str = "") -> None:
        if array:
            cls._array, cls._stride = array, Observation.DTYPE[array].base.itemsize // WORD

    def __init__(self, window: Window, row: int) -> None:
        self._window, self._words, self._row = window, window.words, row

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | int):  # never equal, so surely a slip
            raise TypeError(f"{kind_name(type(self))} {self!r} cannot be compared with {other!r}")
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(no_such_name(type(self), name))

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in Handle.__slots__:
            raise AttributeError(cannot_change(type(self), name))
        super().__setattr__(name, value)


class Named(Handle):
    """Compares with its name. A name that the game does not have is an error, not just unequal."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return self._row == _row_named(type(self), self._window, other)
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return self._window.names[self._array][self._row]


class Several(Generic[H]):
    """Has a length, and can be indexed, looped over and asked with `in`."""

    def __init__(self, window: Window, kind: type[H], word: int) -> None:
        self._window, self._kind = window, kind
        self._rows = window.words[LISTED + window.words[word] : LISTED + window.words[word + 1]].tolist()

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> H:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"index {index} is out of range for {len(self)} {kind_name(self._kind)}s")
        item: H = self._window.handle(self._kind, self._rows[index])
        return item

    def __iter__(self) -> Iterator[H]:
        return iter([self._window.handle(self._kind, row) for row in self._rows])

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str) and issubclass(self._kind, Named):
            return _row_named(self._kind, self._window, item) in self._rows
        if item is not None and not isinstance(item, self._kind):
            raise TypeError(f"{item!r} is no {kind_name(self._kind)}, so it cannot be among these")
        return item is not None and item._row in self._rows

    def __repr__(self) -> str:
        return repr(list(self))


def _fields(kind: type[Handle]) -> dict[str, Field]:
    row = Observation.DTYPE[kind._array].base
    fields = {}
    for name, hint in get_type_hints(kind).items():
        if not name.startswith("_"):
            assert row.fields is not None
            word = (Observation.offset_of(kind._array) + row.fields[name][1]) // WORD
            fields[name] = Field(word, (*get_args(hint), hint)[0], get_origin(hint) is Several)
    return fields


def give_properties(*kinds: type[Handle]) -> None:
    """Once all kinds exist, for they name each other."""
    for kind in kinds:
        kind._fields = _fields(kind)
        for name, field in kind._fields.items():
            setattr(kind, name, _reader(field, kind._stride))


def _reader(field: Field, stride: int) -> property:
    word, holds, several = field
    if several:
        return property(lambda self: Several(self._window, holds, word + stride * self._row))
    if issubclass(holds, Handle):
        return property(lambda self: self._window.handle(holds, self._words[word + stride * self._row]))
    return property(lambda self: holds(self._words[word + stride * self._row]))


def _row_named(kind: type[Handle], window: Window, name: str) -> int:
    row = window.rows[kind._array].get(_hash_of(name))
    if row is None:
        choice = suggest(name, window.names[kind._array].values())
        raise LookupError(f'there is no {kind_name(kind)} "{name}" in this game. {choice}')
    return row


def kind_name(kind: type[Handle]) -> str:
    return kind.__name__.lower()


def no_such_name(kind: type[Handle], name: str) -> str:
    known = [known for known in vars(kind) if not known.startswith("_")]
    return f'{kind_name(kind)} has no "{name}". {suggest(name, known)}'


def cannot_change(kind: type[Handle], name: str) -> str:
    return f"a strategy cannot change {kind_name(kind)}.{name}: it only chooses a move"

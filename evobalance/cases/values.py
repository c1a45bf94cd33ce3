"""The kinds of value in a case file, and tables of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from evobalance.config import limits
from evobalance.config.names import normal, printable, suggest
from evobalance.config.schema import Kind, number, shown
from evobalance.errors import InputError


def list_of(kind: Kind, wanted: str) -> Kind:
    """A lone value stands for a list of one."""
    listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
    return Kind(Annotated[tuple[kind.annotation, ...], listed], wanted)  # type: ignore[name-defined]


TEXT = Kind(str, "text in quotes")
TABLE = Kind(dict[str, Any], "a table")
AMOUNT = number(0, 1_000_000)
SEAT = number(1, limits.MAX_PLAYERS)
CARDS = list_of(TEXT, 'a list of cards, as ["swimming", "parasite/carnivorous"]')
TRAITS = list_of(TEXT, 'a list of traits, as ["carnivorous", "swimming"]')
COUNTERS = Kind(
    dict[str, Annotated[int, Field(strict=True, ge=0, le=limits.MAX_NUMBER)]],
    f"a table of counters, as {{ age = 2 }}, each from 0 to {limits.MAX_NUMBER}",
)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read_table(table: object, kinds: Mapping[str, Kind], where: str = "") -> dict[str, Any]:
    """Each value in its one form, under its key's one spelling. `where` goes before a key in a message."""
    if not isinstance(table, dict):
        raise InputError(f"{where.rstrip('.: ')}: must be a table, not {shown(table)}.")
    values: dict[str, Any] = {}
    for typed, value in table.items():
        key = normal(typed)
        if key not in kinds:
            raise InputError(f'unknown key "{where}{printable(typed)}". {suggest(key, kinds)}')
        if key in values:
            raise InputError(f"{where}{key}: is given twice. Keep one.")
        try:
            values[key] = kinds[key].validate(value)
        except ValueError as error:
            raise InputError(f"{where}{key}: {error}") from None
    return values

"""The keys of the rules that an experiment may turn, and the rules that result."""

import itertools
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from evobalance.config.changes import CHANGE_SOURCE
from evobalance.config.load import check_table, load_rules
from evobalance.config.rules import Rules
from evobalance.config.write import changes_text
from evobalance.errors import InputError

RULES_FILE = "rules.toml"

Turns = Mapping[str, str]  # key -> value, as typed


@dataclass(frozen=True)
class Dial:
    key: str
    values: tuple[str, ...]

    @property
    def is_numeric(self) -> bool:
        return all(re.fullmatch("[0-9]+", value) for value in self.values)


def grid(dials: Sequence[Dial]) -> list[dict[str, str]]:
    keys = [dial.key for dial in dials]
    return [dict(zip(keys, values, strict=True)) for values in itertools.product(*(dial.values for dial in dials))]


def label_of(turns: Turns) -> str:
    return ", ".join(_as_changes(turns))


@dataclass(frozen=True)
class Base:
    """The rules as the user gave them. A copy made with `like` follows a change only if the file is read again."""

    source: str | Path
    changes: tuple[str, ...]  # those of --set
    sizes: tuple[int, ...]  # of the tables
    option: str  # that named the dials

    def turned(self, turns: Turns) -> Rules:
        try:
            with _quiet():
                rules = load_rules(self.source, [*self.changes, *_as_changes(turns)])
            for players in self.sizes:
                check_table(rules, players)
        except InputError as error:
            cause = str(error).replace(f" with {CHANGE_SOURCE}", "").replace(f"{CHANGE_SOURCE}: ", "")
            raise InputError(f"{self.option} {label_of(turns)}: {cause}") from None
        return rules

    def file_text(self, turns: Turns, folder: Path, comment: str) -> str:
        with _quiet():
            return f"# {comment}\n\n" + changes_text(self.source, [*self.changes, *_as_changes(turns)], folder)


def _as_changes(turns: Turns) -> list[str]:
    return [f"{key}={value}" for key, value in turns.items()]


@contextmanager
def _quiet() -> Iterator[None]:
    """The file's warnings were given when it was first read."""

    def drop(record: logging.LogRecord) -> bool:
        return False

    logger = logging.getLogger("evobalance")
    logger.addFilter(drop)
    try:
        yield
    finally:
        logger.removeFilter(drop)

"""The keys of the rules that an experiment may vary (its factors), their values (levels), and the rules that result."""

import itertools
import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from evobalance.config.mistakes import warnings_filtered
from evobalance.config.rules import Rules
from evobalance.config.rulesets.changes import CHANGE_SOURCE
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.config.rulesets.spreadsheet_copy import filled_copy
from evobalance.config.rulesets.toml_writer import changes_text
from evobalance.errors import InputError
from evobalance.running.runner import Runner

RULES_FILE, SPREADSHEET = "rules.toml", "design"

Levels = Mapping[str, str]  # key -> value, as typed


@dataclass(frozen=True)
class Factor:
    key: str
    values: tuple[str, ...]

    @property
    def is_numeric(self) -> bool:
        return all(re.fullmatch("[0-9]+", value) for value in self.values)


def grid(factors: Sequence[Factor]) -> list[dict[str, str]]:
    keys = [factor.key for factor in factors]
    return [
        dict(zip(keys, values, strict=True)) for values in itertools.product(*(factor.values for factor in factors))
    ]


def label_of(levels: Levels) -> str:
    return ", ".join(_as_changes(levels))


@dataclass(frozen=True)
class Base:
    """The rules as the user gave them. A copy made with `like` follows a change only if the file is read again."""

    source: str | Path
    changes: tuple[str, ...]  # those of --set
    sizes: tuple[int, ...]  # of the tables
    option: str  # that named the factors

    def with_levels(self, levels: Levels) -> Rules:
        try:
            with _quiet():
                rules = load_rules(self.source, [*self.changes, *_as_changes(levels)])
            for players in self.sizes:
                check_table(rules, players)
        except InputError as error:
            cause = str(error).replace(f" with {CHANGE_SOURCE}", "").replace(f"{CHANGE_SOURCE}: ", "")
            raise InputError(f"{self.option} {label_of(levels)}: {cause}") from None
        return rules

    def write(self, runner: Runner, levels: Levels, comment: str, name: str = RULES_FILE) -> None:
        """Into the result's folder. A designer who works in a spreadsheet gets a copy of that too."""
        with _quiet():
            text = changes_text(self.source, [*self.changes, *_as_changes(levels)], runner.folder)
        runner.write(name, f"# {comment}\n\n{text}")
        if copy := levels and filled_copy(self.source, self.changes, _as_changes(levels)):
            suffix, content = copy
            runner.write((SPREADSHEET if name == RULES_FILE else Path(name).stem) + suffix, content)


def _as_changes(levels: Levels) -> list[str]:
    return [f"{key}={value}" for key, value in levels.items()]


def _quiet() -> AbstractContextManager[None]:
    """The file's warnings were given when it was first read."""
    return warnings_filtered(lambda warning: False)

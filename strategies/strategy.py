"""A strategy as plain data, which can be stored and sent to a worker."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from evobalance.config.rules import Rules
from evobalance.config.rulesets.in_play import in_play
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.strategies.network.base import Base

if TYPE_CHECKING:
    from evobalance.strategies.plugins.loading import Code

Kind = Literal["random", "heuristic", "network", "search", "plugin"]


@dataclass(frozen=True)
class Strategy:
    name: str
    description: str
    kind: Kind = "heuristic"
    weights: dict[str, float] = field(default_factory=dict)  # named ones: by "group.field", or "traits.TRAIT.group"
    base: Base | None = None  # a network's weights, which it has in place of those
    network: dict[str, str] = field(default_factory=dict)  # learnt rows by name, which are added to either
    is_master: bool = False  # a searcher that spends its playouts where they pay most, against another bot than itself
    playouts: int = 0  # of a searcher, for one decision at most
    tuned_for: str | None = None  # in words
    tuned_table: str | None = None  # the same, as one `table_digest` or several with spaces between
    plugin: dict[str, Any] | None = None  # its source and fingerprint: for the record, and never run
    code: "Code | None" = field(default=None, compare=False, repr=False)  # what runs; never stored

    def __hash__(self) -> int:
        return hash((self.name, self.kind))

    def is_tuned_for(self, rules: Rules, players: int) -> bool:
        return table_digest(rules, players) in (self.tuned_table or "").split()

    @property
    def is_plain_python(self) -> bool:
        return self.code is not None and not self.code.plugin.compiled

    @property
    def may_search(self) -> bool:
        """A game with it can then take a hundred times as long, or thousands."""
        return self.kind == "search" or (self.code is not None and self.code.may_hand_to_search)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json(), sort_keys=True).encode()).hexdigest()[:16]

    @property
    def is_tuned(self) -> bool:
        return bool(self.network or self.base)

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "code"}
        return fields | {"base": self.base and self.base.digest}

    @classmethod
    def from_json(cls, stored: dict[str, Any], bases: Path | None = None) -> Self:
        """`bases` is a folder with a file for each, named by its digest."""
        digest = stored.get("base")
        base = Base(digest, bases and bases / f"{int(digest, 16):016x}.npz") if digest else None
        return replace(cls(**stored, code=None), base=base)


def table_digest(rules: Rules, players: int) -> str:
    return hashlib.sha256(f"{players} {rules_text(in_play(rules, players))}".encode()).hexdigest()[:16]

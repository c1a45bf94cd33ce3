"""A strategy as plain data, which can be stored and sent to a worker."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from evobalance.config.in_play import in_play
from evobalance.config.rules import Rules
from evobalance.config.write import rules_text
from evobalance.errors import InputError
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.features.printed import Matrix
from evobalance.strategies.policy.layout import MEANINGS, NAMES

if TYPE_CHECKING:
    from evobalance.strategies.plugins.loading import Code

Kind = Literal["random", "heuristic", "search", "plugin"]

_DECIMALS = 4


@dataclass(frozen=True)
class Strategy:
    name: str
    description: str
    kind: Kind = "heuristic"
    weights: dict[str, float] = field(default_factory=dict)  # by "group.field"; one that is missing is 0
    judgement: dict[str, list[float]] = field(default_factory=dict)  # the rest of each row: see `layout`
    playouts: int = 0  # of `search`, for each decision
    tuned_for: str | None = None  # in words
    tuned_table: str | None = None  # the same, as `table_digest`
    plugin: dict[str, Any] | None = None  # its source and fingerprint: for the record, and never run
    code: "Code | None" = field(default=None, compare=False, repr=False)  # what runs; never stored

    def __hash__(self) -> int:
        return hash((self.name, self.kind))

    def is_tuned_for(self, rules: Rules, players: int) -> bool:
        return self.tuned_table in (table_digest(rules, players), _digest(rules, players))  # format 1 has the second

    @property
    def is_plain_python(self) -> bool:
        return self.code is not None and not self.code.plugin.compiled

    @property
    def may_search(self) -> bool:
        """A game with it can then take a thousand times as long."""
        return self.kind == "search" or (self.code is not None and self.code.may_hand_to_search)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json(), sort_keys=True).encode()).hexdigest()[:16]

    @cached_property
    def matrix(self) -> Matrix:
        rows = {name: row for row, name in enumerate(NAMES)}
        if unknown := (self.weights.keys() | self.judgement.keys()) - rows.keys():
            raise InputError(f'The strategy "{self.name}" weighs {min(unknown)}, which this version does not know.')
        matrix = np.zeros((len(NAMES), WIDTH), np.float32)
        for name, weight in self.weights.items():
            matrix[rows[name], 0] = weight
        for name, shifts in self.judgement.items():
            matrix[rows[name], 1 : 1 + len(shifts)] = shifts
        return matrix

    @classmethod
    def from_matrix(cls, name: str, description: str, matrix: Matrix) -> Self:
        """Rounded as its file will be, so that both play the same games."""
        rows = dict(zip(NAMES, (matrix.astype(float).round(_DECIMALS) + 0.0).tolist(), strict=True))
        weights = {name: rows[name][0] for name in MEANINGS}
        return cls(
            name, description, "heuristic", weights, {name: row[1:] for name, row in rows.items() if any(row[1:])}
        )

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "code"}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored, code=None)


def table_digest(rules: Rules, players: int) -> str:
    return _digest(in_play(rules, players), players)


def _digest(rules: Rules, players: int) -> str:
    return hashlib.sha256(f"{players} {rules_text(rules)}".encode()).hexdigest()[:16]

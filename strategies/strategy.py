"""A strategy as plain data, which can be stored and sent to a worker."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from evobalance.config.rules import Rules
from evobalance.config.rulesets.in_play import in_play
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.strategies.heuristic.matrix import Matrix, packed_rows, unpacked_rows
from evobalance.strategies.heuristic.policy.layout import POLICY, USUAL_WEIGHTS

if TYPE_CHECKING:
    from evobalance.strategies.plugins.loading import Code

Kind = Literal["random", "heuristic", "search", "plugin"]

OWN = "traits."  # begins the name of each weight that is one trait's own

_DECIMALS = 4


@dataclass(frozen=True)
class Strategy:
    name: str
    description: str
    kind: Kind = "heuristic"
    weights: dict[str, float] = field(default_factory=dict)  # by "group.field", or "traits.TRAIT.group"
    network: dict[str, str] = field(default_factory=dict)  # added to the weights: see `network.matrix`
    value: dict[str, str] = field(default_factory=dict)  # the value network that cuts its playouts short, if any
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
        return bool(self.network)

    @property
    def all_weights(self) -> dict[str, float]:
        return USUAL_WEIGHTS | self.weights

    def matrix_for(self, rules: Rules) -> Matrix:
        """Do not write to it."""
        traits = trait_names(rules) if self._has_own_weights else ()
        if traits not in self._matrices:
            self._matrices[traits] = self._matrix(traits)
        return self._matrices[traits]

    @cached_property
    def _has_own_weights(self) -> bool:
        return any(name.startswith(OWN) for name in (*self.weights, *self.network))

    @cached_property
    def _matrices(self) -> dict[tuple[str, ...], Matrix]:
        return {}

    def _matrix(self, traits: tuple[str, ...]) -> Matrix:
        rows, names = POLICY.named_rows(traits), {*self.weights, *self.network}
        if unknown := {name for name in names - rows.keys() if not name.startswith(OWN)}:
            raise InputError(f'The strategy "{self.name}" weighs {min(unknown)}, which this version does not know.')
        matrix = unpacked_rows(self.network, POLICY, traits)
        for name, weight in self.all_weights.items():
            if name in rows:
                matrix[:, rows[name], 0] += weight
        return matrix

    @classmethod
    def from_matrix(cls, name: str, description: str, matrix: Matrix, rules: Rules) -> Self:
        """Rounded as its file will be, so that both play the same games."""
        rows, named = (
            POLICY.named_rows(trait_names(rules)),
            (matrix[0, :, 0].astype(float).round(_DECIMALS) + 0.0).tolist(),
        )
        weights = {
            name: named[row]
            for name, row in rows.items()
            if name in POLICY.meanings or (named[row] and _is_named(name))
        }
        rest = matrix.copy()
        rest[..., 0] -= matrix[0, :, 0]
        return cls(name, description, weights=weights, network=packed_rows(rest, POLICY, trait_names(rules)))

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "code"}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored, code=None)


def _is_named(row: str) -> bool:
    """A trait's own row of effects has a named weight, as the shared ones have."""
    return row.startswith(OWN) and POLICY.groups[row.rpartition(".")[2]].is_effect


def trait_names(rules: Rules) -> tuple[str, ...]:
    return tuple(trait.name for trait in rules.traits)


def table_digest(rules: Rules, players: int) -> str:
    return hashlib.sha256(f"{players} {rules_text(in_play(rules, players))}".encode()).hexdigest()[:16]

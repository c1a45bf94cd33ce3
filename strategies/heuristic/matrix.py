"""A strategy's named weights and learnt rows as one matrix: [page, row, unit]."""

from functools import lru_cache

import numpy as np

from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.heuristic.policy.layout import POLICY, USUAL_WEIGHTS
from evobalance.strategies.rows import OWN, Matrix, packed, unpacked
from evobalance.strategies.strategy import Strategy

_DECIMALS = 4


def all_weights(strategy: Strategy) -> dict[str, float]:
    return USUAL_WEIGHTS | strategy.weights


@lru_cache(maxsize=64)
def matrix_of(strategy: Strategy, rules: Rules) -> Matrix:
    """Do not write to it. The own rows of traits that these rules lack are left out."""
    rows, names = POLICY.named_rows(trait.name for trait in rules.traits), {*strategy.weights, *strategy.network}
    if unknown := {name for name in names - rows.keys() if not name.startswith(OWN)}:
        raise InputError(f'The strategy "{strategy.name}" weighs {min(unknown)}, which this version does not know.')
    matrix, weights = np.zeros((POLICY.pages, POLICY.height, WIDTH), np.float32), all_weights(strategy)
    for name, row in rows.items():
        if name in strategy.network:
            matrix[:, row] = unpacked(strategy.network[name], POLICY.pages)
        if name in weights:
            matrix[:, row, 0] += weights[name]
    return matrix


def strategy_of(matrix: Matrix, rules: Rules) -> Strategy:
    """Rounded as its file will be, so that both play the same games."""
    rows, rest = POLICY.named_rows(trait.name for trait in rules.traits), matrix.copy()
    rest[..., 0] -= matrix[0, :, 0]
    named = (matrix[0, :, 0].astype(float).round(_DECIMALS) + 0.0).tolist()
    weights = {name: named[row] for name, row in rows.items() if name in POLICY.meanings or named[row]}
    network = {name: packed(rest[:, row]) for name, row in rows.items() if rest[:, row].any()}
    return Strategy("", "", weights=weights, network=network)

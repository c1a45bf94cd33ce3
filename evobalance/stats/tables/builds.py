"""The sets of traits on one animal, and how they fare. A description, not a cause.

There are too many sets to keep them all, so each block and each fold keeps the weightiest. A set's weight is its count
times its size squared, which knows nothing of how it fared. What a set may have lost in the cuts widens the interval of
its count.
"""

import numpy as np

from evobalance.sim.tally.counters import BUILD_VALUES, Tally
from evobalance.stats.inference.estimate import FEWEST_TO_TRUST
from evobalance.stats.inference.ratios import mean, named_ratio_sums, rate
from evobalance.stats.setting import Array, Columns, Setting, Sums

KEPT_OF_A_BLOCK = 200
KEPT_IN_ALL = 1000
SHOWN = 25  # of the commonest, and of the best-scoring

# The columns of "build_sums": the total, squares and products of each of BUILD_VALUES, then these.
_VALUES = len(BUILD_VALUES)
_ANIMALS, _GAMES, _CUTS_SURVIVED = 0, 3 * _VALUES, 3 * _VALUES + 1


def build_sums(tally: Tally) -> Sums:
    builds = tally.builds[1 : tally.builds["games"][0] + 1]
    kept, cut = _weightiest(builds["traits"], builds["total"][:, _ANIMALS], KEPT_OF_A_BLOCK)
    builds, giants = builds[kept], tally.giants
    parts = [builds["total"], builds["squares"], builds["products"], builds["games"], np.full(len(kept), cut)]
    ratios = {
        "share": (giants["players"], giants["players"].sum(axis=1, keepdims=True)),
        "win_rate": (giants["wins"], giants["players"]),
    }
    sums = {"build_traits": builds["traits"].copy(), "build_sums": np.column_stack(parts), "build_cuts": np.array(cut)}
    return sums | {"build_games": np.array(tally.build_games)} | named_ratio_sums("giant", ratios)


def fold_builds(total: Sums, block: Sums) -> Sums:
    traits = np.union1d(total["build_traits"], block["build_traits"])
    sums = np.zeros((len(traits), _CUTS_SURVIVED + 1))
    for part in (total, block):
        sums[np.searchsorted(traits, part["build_traits"])] += part["build_sums"]
    kept, _ = _weightiest(traits, sums[:, _ANIMALS], KEPT_IN_ALL)
    cuts = np.asarray(total["build_cuts"] + block["build_cuts"])
    return {"build_traits": traits[kept], "build_sums": sums[kept], "build_cuts": cuts}


def builds_table(setting: Setting, sums: Sums) -> Columns:
    order = np.argsort(-sums["build_sums"][:, _ANIMALS], kind="stable")
    traits, counts, games = sums["build_traits"][order], sums["build_sums"][order], int(sums["build_games"])
    points = mean(_per_animal(counts, "points"))
    proven = np.flatnonzero(counts[:, _GAMES] >= FEWEST_TO_TRUST)
    best = proven[np.argsort(-points.low[proven], kind="stable")[:SHOWN]]
    shown = np.union1d(np.arange(min(SHOWN, len(traits))), best)
    traits, counts = traits[shown], counts[shown]

    animals, every_game = counts[:, _ANIMALS], np.full(len(shown), games)
    per_game = np.stack([animals, every_game, counts[:, _VALUES], animals, every_game, every_game])
    frequency = mean(per_game, scale=100).columns("per_100_games")
    uncounted = np.maximum(sums["build_cuts"] - counts[:, _CUTS_SURVIVED], 0) / _size_squared(traits)
    frequency["per_100_games_high"] = frequency["per_100_games_high"] + 100 * uncounted / games

    members = [[trait for bit, trait in enumerate(setting.rules.traits) if mask >> bit & 1] for mask in traits]
    return {
        "build": ["+".join(trait.name for trait in build) or "(none)" for build in members],
        "label": [" + ".join(trait.label for trait in build) or "No traits" for build in members],
        "traits": [len(build) for build in members],
        **frequency,
        **rate(_per_animal(counts, "survived")).columns("survived_rate"),
        **mean(_per_animal(counts, "points")).columns("points"),
        **rate(_per_animal(counts, "wins")).columns("win_rate"),
        "commonest": shown < SHOWN,
        "best_scoring": np.isin(shown, best),
    }


def giants_table(sums: Sums) -> Columns:
    seen = sums["giant_share"][0] > 0
    return {
        "traits": np.flatnonzero(seen),
        **rate(sums["giant_share"][:, seen]).columns("share"),
        **rate(sums["giant_win_rate"][:, seen]).columns("win_rate"),
    }


def _size_squared(traits: Array) -> Array:
    return np.asarray((1.0 + np.bitwise_count(traits).astype(float)) ** 2)


def _weightiest(traits: Array, animals: Array, most: int) -> tuple[Array, float]:
    """Which builds to keep, and the greatest weight among the rest."""
    if len(traits) <= most:
        return np.arange(len(traits)), 0.0
    weights = animals * _size_squared(traits)
    cut = float(np.partition(weights, -most - 1)[-most - 1])
    return np.flatnonzero(weights > cut), cut


def _per_animal(counts: Array, name: str) -> Array:
    """The sums of a ratio, as `ratios.ratio_sums` orders them."""
    value = BUILD_VALUES.index(name)
    return counts[:, [value, _ANIMALS, _VALUES + value, 2 * _VALUES + value, _VALUES + _ANIMALS, _GAMES]].T

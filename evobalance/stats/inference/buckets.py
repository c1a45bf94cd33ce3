"""Sums kept apart for fixed buckets of games, which pair two arms played on one seed.

A bucket's *influence* on an estimate is how far its games moved it. Luck that two arms share moves both alike, and so
drops out of the difference of their influences.
"""

import numpy as np

from evobalance.stats.inference.estimate import divide
from evobalance.stats.setting import Array

BUCKETS = 32
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def bucket_matrix(first_game: int, games: int) -> Array:
    """[bucket, game], 1 where the game belongs. The golden ratio spreads games evenly, out of step with the seating."""
    turns = np.arange(first_game, first_game + games, dtype=np.uint64) * _GOLDEN
    matrix = np.zeros((BUCKETS, games))
    matrix[turns // np.uint64(2**64 // BUCKETS), np.arange(games)] = 1
    return matrix


def influences(tops: Array, bottoms: Array) -> Array:
    """[bucket, ...] for the ratio of two totals that were kept by bucket."""
    bottom = bottoms.sum(axis=0)
    return divide(tops - divide(tops.sum(axis=0), bottom) * bottoms, bottom)

"""Picking a game to show. Sums whose names begin with "best_" are folded by their maximum, and not added."""

import numpy as np
from numpy.typing import ArrayLike

from evobalance.stats.setting import Array

BEST = "best_"
_GAMES = 1 << 40


def ranked(merit: ArrayLike, game: Array) -> Array:
    """One number above 0, greatest for the highest merit, and then for the earliest game."""
    return np.asarray((np.clip(merit, 0, 1 << 20).astype(np.int64) + 1) * _GAMES - 1 - game)


def game_of(rank: int) -> int:
    return _GAMES - 1 - rank % _GAMES

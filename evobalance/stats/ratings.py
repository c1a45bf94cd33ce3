"""Bradley and Terry's ratings, on the scale of Elo's: 400 points more make the odds ten to one."""

import numpy as np

from evobalance.stats.estimate import Estimate, divide, estimate, root, unknown
from evobalance.stats.setting import Array

POINTS = 400 / np.log(10)  # for each unit of log odds
_MOST_STEPS = 100


def ratings(wins: Array) -> Estimate:
    """`wins` is [bucket, winner, loser]. The mean rating is 0.

    Pairings play the same deals and so share their luck: the jackknife leaves a bucket out of all of them at once.
    """
    total = wins.sum(axis=0)
    if not _all_connected(total):
        return unknown(len(total))
    without = np.array([_fit(total - bucket) for bucket in wins if bucket.any()])
    buckets = len(without)
    return estimate(_fit(total), root((buckets - 1) * without.var(axis=0)), buckets - 1)


def _all_connected(wins: Array) -> bool:
    """Where some never take a win from the rest, the gap between them could be of any size."""
    steps = (wins > 0) + np.eye(len(wins))
    return bool(np.isfinite(wins).all() and np.linalg.matrix_power(steps, len(wins)).all())


def _fit(wins: Array) -> Array:
    """Newton's method. Half a win each way keeps it finite when the only upset is left out."""
    wins = wins + 0.5
    games = wins + wins.T
    strengths = np.zeros(len(wins))
    for _ in range(_MOST_STEPS):
        expected = divide(1, 1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * (1 - expected)
        curvature = np.diag(weights.sum(axis=1)) - weights
        step = np.linalg.solve(curvature + 1, (wins - games * expected).sum(axis=1))  # + 1 holds the mean at 0
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return np.asarray(POINTS * strengths)

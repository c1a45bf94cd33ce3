"""A trait that now and then gives a lead which decides the game.

The luck of the deal shows how one more copy changes the chance of each size of lead. A steady card moves the whole
curve a little, and may widen it. A swingy one lifts a few players a long way. So the change is fitted as all three.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy

from evobalance.stats.alerts.alert import SWING, Alert
from evobalance.stats.alerts.luck import LEAD_STEP
from evobalance.stats.setting import Array, Setting, Sums, games_in

DECIDES = 16  # points: over twice the usual winning margin
COMMONEST = 0.25  # chance of a jump, for a copy drawn
LEAST_SPREAD = 10  # that chance times the jump squared. The long tail of any card that scores each round has less.
CERTAIN = 6.0  # standard errors, as the best of many sizes is taken for each of many traits
FEWEST_GAMES = 2000
_MOST_BANDS = 40


class Jump(NamedTuple):
    clarity: float  # in standard errors
    points: int
    chance: float


def swing_alerts(setting: Setting, sums: Sums) -> Iterator[Alert]:
    """A trait is taken out before the next is looked for, as it also shows in those that share its cards."""
    if games_in(sums) < FEWEST_GAMES:
        return
    players, moved, covariance = sums["luck_leads"], sums["luck_lead_surprise"], sums["luck_covariance"]
    left = set(np.flatnonzero(np.diag(covariance) > games_in(sums) / 100).tolist())
    while jumps := {trait: _best_jump(players, moved[:, trait], covariance[trait, trait]) for trait in sorted(left)}:
        swings = [trait for trait, jump in jumps.items() if _is_swing(jump)]
        if not swings:
            return
        trait = max(swings, key=lambda one: (round(jumps[one].clarity), bool(setting.rules.traits[one].abilities)))
        size, rate = jumps[trait].points, 100 * jumps[trait].chance
        yield Alert(SWING, "jump", (setting.rules.traits[trait].name,), size=size, rate=rate)
        moved = moved - np.outer(moved[:, trait], covariance[trait] / covariance[trait, trait])
        left.remove(trait)


def _is_swing(jump: Jump) -> bool:
    is_large = jump.points >= DECIDES and jump.chance * jump.points**2 >= LEAST_SPREAD
    return is_large and jump.clarity >= CERTAIN and jump.chance <= COMMONEST


def _best_jump(players: Array, moved: Array, variance: float) -> Jump:
    """By weighted least squares. `players` and `moved` are by band of lead: how many, and their summed surprise."""
    shares, moved = (scipy.ndimage.uniform_filter1d(one, 3) for one in (players / players.sum(), moved))
    weights = 1 / np.sqrt(variance * (shares + 10 / players.sum()))
    steady, _ = np.linalg.qr(np.c_[np.gradient(shares), np.gradient(np.gradient(shares))] * weights[:, None])
    jumps = []
    for bands in range(2, _MOST_BANDS):
        lifted = np.r_[np.zeros(bands), shares[: -bands - 1], shares[-bands - 1 :].sum()]
        jump = (lifted - shares) * variance * weights
        jump -= steady @ (steady.T @ jump)
        chance, error = float(jump @ (moved * weights) / (jump @ jump)), float(1 / np.sqrt(jump @ jump))
        jumps.append(Jump(chance / error, bands * LEAD_STEP, chance))
    return max(jumps)

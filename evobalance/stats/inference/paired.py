"""Single numbers about one arm of an experiment, and the paired difference between two arms."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from evobalance.stats.inference.buckets import BUCKETS
from evobalance.stats.inference.estimate import FEWEST_FOR_INTERVAL, Estimate, divide, estimate
from evobalance.stats.inference.jackknife import widened
from evobalance.stats.setting import Array

ANY_SIZE = (-np.inf, np.inf)


@dataclass(frozen=True)
class Measure:
    """Any of the numbers is NaN while it is not known."""

    value: float
    error: float
    low: float
    high: float
    influences: Array  # [bucket]
    games: int
    tuning_influences: Array = field(default_factory=lambda: np.zeros(0))  # [tuning]; none if the bots were not tuned

    @property
    def degrees_of_freedom(self) -> int:
        """Of the error, if it came from the influences."""
        return min(self.games, len(self.tuning_influences) or BUCKETS) - 1


def measure(
    value: ArrayLike, error: ArrayLike, low: ArrayLike, high: ArrayLike, influences: Array, games: int
) -> Measure:
    spread = [error, low, high] if games >= FEWEST_FOR_INTERVAL else [np.nan] * 3
    value_, error_, low_, high_ = (float(np.asarray(number)) for number in (value, *spread))
    return Measure(value_, error_, low_, high_, influences, games)


def each_measure(found: Estimate, influences: Array, games: int) -> list[Measure]:
    rows = zip(found.value, found.error, found.low, found.high, influences.T, strict=True)
    return [measure(value, error, low, high, moved, games) for value, error, low, high, moved in rows]


def across_tunings(
    one: Measure, influences: Array, degrees_of_freedom: int, bounds: tuple[float, float] = ANY_SIZE
) -> Measure:
    """`degrees_of_freedom` is that of its present interval."""
    value, error, low, high = np.array([one.value, one.error, one.low, one.high])
    found = widened(Estimate(value, error, low, high, np.asarray(degrees_of_freedom), bounds), influences)
    return replace(
        one, error=float(found.error), low=float(found.low), high=float(found.high), tuning_influences=influences
    )


def change(new: Measure, old: Measure) -> Measure:
    """New minus old. It gains whatever the two arms' games have in common, and is valid if that is nothing."""
    games = min(new.games, old.games)
    buckets = min(games, BUCKETS)
    moved = new.influences - old.influences
    error = float(np.sqrt(divide(buckets * (moved @ moved), buckets - 1)))
    if np.isnan(new.error + old.error):
        error = np.nan
    elif error == 0 and new.value != old.value:  # such as "never" against "always"
        error = np.hypot(new.error, old.error)
    found = estimate(new.value - old.value, error, buckets - 1)
    paired = measure(found.value, found.error, found.low, found.high, moved, games)
    by_tuning = np.zeros(max(len(new.tuning_influences), len(old.tuning_influences)))  # one side may have had more
    by_tuning[: len(new.tuning_influences)] += new.tuning_influences
    by_tuning[: len(old.tuning_influences)] -= old.tuning_influences
    return across_tunings(paired, by_tuning, paired.degrees_of_freedom) if len(by_tuning) else paired

"""The chance in tuning, as part of an interval.

A rule set's games are split among bots that were tuned independently. An estimate is made from all the games, and again
with each tuning left out (the jackknife). How far those lie apart holds the luck of the games and of tuning together.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from evobalance.stats.inference.estimate import RISK, Estimate, critical_value, root
from evobalance.stats.setting import Array, Sums

LeftOut = Sequence[Sums]  # the sums without each tuning in turn; none if the bots were not tuned


def with_tuning(find: Callable[[Sums], dict[str, Estimate]], sums: Sums, left_out: LeftOut) -> dict[str, Estimate]:
    found, others = find(sums), [find(rest) for rest in left_out]
    if not others:
        return found
    return {name: widened(one, tuning_influences([rest[name].value for rest in others])) for name, one in found.items()}


def tuning_influences(without_each: Sequence[Array | float]) -> Array:
    """[tuning, ...] how far each tuning moved the estimate, as `buckets.influences` has it for buckets."""
    values = np.array(without_each)
    return np.asarray((values.mean(axis=0) - values) * (len(values) - 1) / len(values))


def widened(found: Estimate, influences: Array) -> Estimate:
    """Student's interval across the tunings. A few can agree by luck, so the games' own error is the least it has."""
    degrees_of_freedom = len(influences) - 1
    error = root((influences**2).sum(axis=0) * len(influences) / degrees_of_freedom)
    critical = critical_value(degrees_of_freedom, RISK)
    stretch = np.maximum(critical / critical_value(found.degrees_of_freedom, RISK), 1)
    below = np.maximum(stretch * (found.value - found.low), critical * error)
    above = np.maximum(stretch * (found.high - found.value), critical * error)
    return replace(
        found,
        error=np.maximum(found.error, error),
        low=np.maximum(found.value - below, found.bounds[0]),
        high=np.minimum(found.value + above, found.bounds[1]),
        degrees_of_freedom=np.minimum(found.degrees_of_freedom, degrees_of_freedom),
    )

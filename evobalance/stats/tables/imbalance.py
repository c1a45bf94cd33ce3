"""The one number for a rule set: the copy-weighted root mean square of `draw_effect`, without the sampling noise."""

from dataclasses import replace

import numpy as np

from evobalance.stats.inference.estimate import divide, estimate, root
from evobalance.stats.inference.paired import Measure, measure
from evobalance.stats.setting import Setting, Sums, games_in
from evobalance.stats.tables.regression import card_effects


def squared_imbalance(setting: Setting, sums: Sums) -> Measure:
    """Unbiased, and so now and then negative."""
    games, shares = games_in(sums), setting.card_shares
    effects = card_effects(setting, sums, "draw_effect")
    weighted = shares * effects.estimate.value
    value = weighted @ effects.estimate.value - shares @ np.diag(effects.covariance)
    found = estimate(value, 2 * root(weighted @ effects.covariance @ weighted), games - 1)
    # Effects that all come out near zero do not make the interval narrower than the noise in them.
    high = np.maximum(found.high, shares @ np.diag(effects.covariance))
    return measure(found.value, found.error, found.low, high, 2 * effects.influences @ weighted, games)


def imbalance(squared: Measure) -> Measure:
    # The root's slope is endless at zero: take it no closer than one standard error.
    slope = divide(0.5, root(np.maximum(squared.value, squared.error)))
    value, low, high = root([squared.value, squared.low, squared.high])
    found = measure(value, slope * squared.error, low, high, slope * squared.influences, squared.games)
    return replace(found, tuning_influences=slope * squared.tuning_influences)

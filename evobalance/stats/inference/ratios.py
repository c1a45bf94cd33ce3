"""Rates and means: one total over another, with an interval from the spread between games or batches of games."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, RISK, Estimate, critical_value, divide, estimate, root
from evobalance.stats.setting import Array, Sums


def ratio_sums(top: Array, bottom: ArrayLike) -> Array:
    """The six sums that a ratio needs. The first axis of `top` runs over independent games or batches."""
    top, bottom = np.ascontiguousarray(top, float), np.ascontiguousarray(np.broadcast_to(bottom, top.shape), float)
    totals = [np.einsum("i...->...", part) for part in (top, bottom)]
    products = [np.einsum("i...,i...->...", *pair) for pair in ((top, top), (top, bottom), (bottom, bottom))]
    return np.stack([*totals, *products, np.count_nonzero(bottom, axis=0)])


def named_ratio_sums(prefix: str, ratios: Mapping[str, tuple[Array, ArrayLike]]) -> Sums:
    return {f"{prefix}_{name}": ratio_sums(top, bottom) for name, (top, bottom) in ratios.items()}


def mean(sums: Array, scale: float = 1) -> Estimate:
    """A ratio of amounts that are never negative."""
    value, variance, units = _ratio(sums)
    variance = np.where((variance == 0) & (units < FEWEST_TO_TRUST), np.nan, variance)
    found = estimate(scale * value, scale * root(variance), units - 1)
    return Estimate(
        found.value, found.error, np.maximum(found.low, 0), found.high, found.degrees_of_freedom, (0, np.inf)
    )


def rate(sums: Array) -> Estimate:
    """A share in percent. Wilson's interval, for as many independent trials as would be this precise."""
    share, variance, units = _ratio(sums)
    share = np.clip(share, 0, 1)
    spread = share * (1 - share)
    # "Never" and "always" show no spread, yet are not certain: each unit then counts as one trial.
    trial = np.where(spread > 1e-12, divide(variance, spread), divide(1, units))
    trial = np.where(units < FEWEST_TO_TRUST, np.maximum(trial, divide(1, sums[1])), trial)
    weight = critical_value(units - 1, RISK) ** 2 * trial
    middle = (share + weight / 2) / (1 + weight)
    reach = root(weight * spread + weight**2 / 4) / (1 + weight)
    found = estimate(100 * share, 100 * root(trial * np.maximum(spread, trial)), units - 1)
    reach = np.where(np.isnan(found.error), np.nan, reach)
    low, high = np.clip(middle - reach, 0, share), np.clip(middle + reach, share, 1)
    return Estimate(found.value, found.error, 100 * low, 100 * high, found.degrees_of_freedom, (0, 100))


def _ratio(sums: Array) -> tuple[Array, Array, Array]:
    """The ratio, its variance by the delta method, and the games or batches that it rests on."""
    top, bottom, top_squares, products, bottom_squares, units = sums
    value = divide(top, bottom)
    scatter = top_squares - 2 * value * products + value**2 * bottom_squares
    scatter = np.where(scatter < 1e-11 * top_squares, 0, scatter)  # what is left of zero after rounding
    return value, divide(scatter * units, bottom**2 * (units - 1)), units

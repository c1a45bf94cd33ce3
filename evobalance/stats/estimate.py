"""Estimates with their intervals. NaN stands for "not known", in a value or in its interval alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from evobalance.stats.setting import Array, Columns

RISK = 0.05  # that an interval misses the truth
FEWEST_FOR_INTERVAL = 5  # games or batches
FEWEST_TO_TRUST = 30  # below this many, a spread of zero is taken for luck, and nothing is judged


@dataclass(frozen=True)
class Estimate:
    """One estimate, or an array of them."""

    value: Array
    error: Array  # the standard error
    low: Array
    high: Array
    freedom: Array  # degrees of freedom of the error
    bounds: tuple[float, float] = (-np.inf, np.inf)  # of what it can be

    def columns(self, name: str) -> Columns:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    def reach(self, rows: ArrayLike) -> Array:
        """Half the width of intervals that hold for `rows` rows at once (Bonferroni)."""
        return np.asarray(critical_value(self.freedom, RISK / np.maximum(rows, 1)) * self.error)


def estimate(value: ArrayLike, error: ArrayLike, freedom: ArrayLike) -> Estimate:
    """With Student's symmetric interval."""
    value, error, freedom = np.broadcast_arrays(np.asarray(value, float), error, freedom)
    error = np.where(np.isnan(value) | (freedom < FEWEST_FOR_INTERVAL - 1), np.nan, error)
    reach = critical_value(freedom, RISK) * error
    return Estimate(value, error, value - reach, value + reach, freedom)


def columns_of(estimates: Mapping[str, Estimate]) -> Columns:
    return {column: values for name, found in estimates.items() for column, values in found.columns(name).items()}


def shared_risk(families: ArrayLike) -> Array:
    """For each row, the number of rows to widen its interval for, if the families of rows share the risk equally.

    A few rows that were asked about beforehand then keep narrow intervals, and all still hold at once.
    """
    _, family, sizes = np.unique(families, return_inverse=True, return_counts=True)
    return np.asarray(len(sizes) * sizes[family])


def unknown(rows: int) -> Estimate:
    return estimate(np.full(rows, np.nan), np.nan, 0)


def critical_value(freedom: ArrayLike, risk: ArrayLike) -> Array:
    """Student's two-sided critical value, by the series in Abramowitz and Stegun, 26.7.5."""
    z = -np.vectorize(NormalDist().inv_cdf, [float])(np.asarray(risk) / 2)
    terms = [
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return np.asarray(sum(term / np.maximum(freedom, 1.0) ** power for power, term in enumerate(terms)))


def divide(top: ArrayLike, bottom: ArrayLike) -> Array:
    """Unknown where there is nothing to divide by."""
    return np.asarray(np.asarray(top) / np.where(np.asarray(bottom) == 0, np.nan, bottom))


def root(variance: ArrayLike) -> Array:
    """Rounding can leave a variance of zero just below it."""
    return np.asarray(np.sqrt(np.maximum(variance, 0)))

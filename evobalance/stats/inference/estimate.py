"""Estimates with their intervals. NaN stands for "not known", in a value or in its interval alone."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import scipy  # which loads each of its parts on first use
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
    degrees_of_freedom: Array  # of the error
    bounds: tuple[float, float] = (-np.inf, np.inf)  # of what it can be

    def columns(self, name: str) -> Columns:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    def reach(self, rows: ArrayLike) -> Array:
        """Half the width of intervals that hold for `rows` rows at once (Bonferroni)."""
        return np.asarray(critical_value(self.degrees_of_freedom, RISK / np.maximum(rows, 1)) * self.error)


def estimate(value: ArrayLike, error: ArrayLike, degrees_of_freedom: ArrayLike) -> Estimate:
    """With Student's symmetric interval."""
    value, error, degrees_of_freedom = np.broadcast_arrays(np.asarray(value, float), error, degrees_of_freedom)
    error = np.where(np.isnan(value) | (degrees_of_freedom < FEWEST_FOR_INTERVAL - 1), np.nan, error)
    reach = critical_value(degrees_of_freedom, RISK) * error
    return Estimate(value, error, value - reach, value + reach, degrees_of_freedom)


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


def critical_value(degrees_of_freedom: ArrayLike, risk: ArrayLike) -> Array:
    """Student's, two-sided."""
    return np.asarray(-scipy.special.stdtrit(np.maximum(degrees_of_freedom, 1), np.divide(risk, 2)))


def divide(top: ArrayLike, bottom: ArrayLike) -> Array:
    """Unknown where there is nothing to divide by."""
    return np.asarray(np.asarray(top) / np.where(np.asarray(bottom) == 0, np.nan, bottom))


def root(variance: ArrayLike) -> Array:
    """Rounding can leave a variance of zero just below it."""
    return np.asarray(np.sqrt(np.maximum(variance, 0)))

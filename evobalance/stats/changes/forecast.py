"""Guesses a metric from few games, well enough to rank rule sets. No such guess is ever reported."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from evobalance.stats.setting import Setting, Sums, games_in
from evobalance.stats.tables.game import game_measures
from evobalance.stats.tables.regression import card_effects

RISE_COST = 2


class Reading(NamedTuple):
    """The estimates that a metric is made of. Unlike the metric, they can be averaged over batches of games."""

    games: int
    values: dict[str, float]
    variances: dict[str, float]
    shares: dict[str, float]  # of the deck, for cards


def read(metric: str, setting: Setting, sums: Sums) -> Reading:
    games = games_in(sums)
    if metric == "imbalance":
        effects = card_effects(setting, sums, "draw_effect").estimate
        names = [card.name for card in setting.rules.cards]
        columns = (effects.value, effects.error**2, setting.card_shares)
        return Reading(games, *(dict(zip(names, column.tolist(), strict=True)) for column in columns))
    if metric == "seat_gap":
        rates = 100 * sums["seat_wins"].sum(axis=0) / games
        return Reading(games, {str(seat): float(rate) for seat, rate in enumerate(rates)}, {}, {})
    return Reading(games, {metric: game_measures(setting, sums)[metric].value}, {}, {})


def pooled(one: Reading, other: Reading) -> Reading:
    games = one.games + other.games
    a, b = one.games / games, other.games / games
    values = {name: a * value + b * other.values[name] for name, value in one.values.items()}
    variances = {name: a * a * value + b * b * other.variances[name] for name, value in one.variances.items()}
    return Reading(games, values, variances, one.shares)


def forecast(metric: str, reading: Reading, anchor: Reading, touched: Collection[str]) -> float:
    """Endless while unknown. `anchor` is a longer reading of rules that differ only in the `touched` cards."""
    values = list(reading.values.values())
    if not all(map(math.isfinite, values)):
        return math.inf
    if metric == "imbalance":
        return _imbalance(reading, anchor, touched)
    return max(values) - min(values) if metric == "seat_gap" else values[0]


def across_tables(after: Sequence[float], before: Sequence[float]) -> float:
    """One score for a metric at several table sizes: its mean, with a heavy charge for any table at which it rises."""
    if not all(map(math.isfinite, after)):
        return math.inf
    rises = [new - old for new, old in zip(after, before, strict=True) if new > old]
    return sum(after) / len(after) + RISE_COST * sum(rises)


def _imbalance(reading: Reading, anchor: Reading, touched: Collection[str]) -> float:
    """A change mostly moves its own cards, and in a short reading the others add little but noise.

    So those are drawn towards the anchor, by the share of their scatter that noise explains (James and Stein).
    """
    others = [
        name for name in reading.values if name not in touched and math.isfinite(anchor.values.get(name, math.nan))
    ]
    scatter = sum((reading.values[name] - anchor.values[name]) ** 2 for name in others)
    noise = sum(reading.variances[name] + anchor.variances[name] for name in others)
    trust = max(1 - noise / scatter, 0.0) if scatter else 0.0
    squared = 0.0
    for name, value in reading.values.items():
        variance = reading.variances[name]
        if name in others:
            value = trust * value + (1 - trust) * anchor.values[name]
            variance = trust**2 * variance + (1 - trust) ** 2 * anchor.variances[name]
        squared += reading.shares[name] * (value**2 - variance)
    return math.sqrt(max(squared, 0.0))

"""From an estimate and a tolerance to a word, and whether to play on for it."""

import numpy as np

from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, Estimate, divide
from evobalance.stats.setting import Array, Columns

STRONG, WEAK, FAIR, UNCLEAR = "strong", "weak", "fair", "unclear"
TOO_FEW_GAMES = "too few games"
BORDERLINE = "borderline"

EDGE_REACH = 0.4  # of the tolerance: an interval that reaches no further either way always gives an answer
GROWTH = 1.5  # of the games, from one look at an open verdict to the next
_TO_SPARE = 1.4  # each look is a further chance to err, so an early answer must hold for an interval this much wider
_CHANGE_REACH = 0.6  # of the tolerance: a narrower interval would be outweighed by the luck of a shared practice
_PLAIN_CHANGE = 2.5  # times its reach: a change so large is no luck of one look among many
_LEAST_REACH = 0.05  # pp; stands in for a smaller one in the count of games that are still needed


def judge(judged: Estimate, tolerance: float, games: int, doubts: Array | str = "") -> Columns:
    """A verdict for each row. A row with a doubt is unclear whatever its interval, and that is its reason."""
    known = np.isfinite(judged.error) & (games >= FEWEST_TO_TRUST)
    low, high = np.where(known, judged.low, np.nan), np.where(known, judged.high, np.nan)
    size, strict_reach = np.abs(judged.value), judged.reach(known.sum())
    reason = np.where(np.asarray(doubts) != "", doubts, np.where(known, "", TOO_FEW_GAMES))
    is_real = size > strict_reach
    verdict = np.select(
        [reason != "", is_real & (low > tolerance), is_real & (high < -tolerance), np.fmax(-low, high) <= tolerance],
        [UNCLEAR, STRONG, WEAK, FAIR],
        UNCLEAR,
    )
    is_open, reach = (verdict == UNCLEAR) & (reason == ""), _reach(judged)
    is_borderline = is_open & (reach <= EDGE_REACH * tolerance)
    # The interval shrinks with the root of the games, until it clears the nearer edge of the band or settles on it.
    to_clear = np.fmin(np.abs(size - tolerance), np.where(size > tolerance, divide(size * reach, strict_reach), np.inf))
    more = games * (divide(reach, np.fmax(to_clear, max(EDGE_REACH * tolerance, _LEAST_REACH))) ** 2 - 1)
    more = np.where(is_open & ~is_borderline, _round_up(more), np.nan)
    reason = np.where(is_borderline, BORDERLINE, reason)
    return {"verdict_low": low, "verdict_high": high, "verdict": verdict, "more_games": more, "reason": reason}


def is_settled(judged: Estimate, tolerance: float, games: int) -> Array:
    """For each row, whether its games may stop."""
    found, reach = judge(judged, tolerance, games), _reach(judged)
    is_clear = np.abs(np.abs(judged.value) - tolerance) > _TO_SPARE * reach
    has_answer = (found["verdict"] != UNCLEAR) | (found["reason"] == BORDERLINE)
    return np.asarray(has_answer & (is_clear | (reach <= EDGE_REACH * tolerance)))


def is_open_change(value: float, high: float, tolerance: float) -> bool:
    """More games could still tell whether a card has moved. `high` is the end of the change's 95% interval."""
    return high - value > max(_CHANGE_REACH * tolerance, abs(value) / _PLAIN_CHANGE)


def _reach(judged: Estimate) -> Array:
    return np.asarray(np.maximum(judged.high - judged.value, judged.value - judged.low))


def _round_up(games: Array) -> Array:
    """To two figures."""
    games = np.maximum(games, 10)
    step = 10 ** (np.floor(np.log10(games)) - 1)
    return np.asarray(np.ceil(games / step) * step)

"""From an estimate and a tolerance to a word."""

import numpy as np

from evobalance.stats.estimate import FEWEST_TO_TRUST, Estimate, divide
from evobalance.stats.setting import Array, Columns

STRONG, WEAK, FAIR, UNCLEAR = "strong", "weak", "fair", "unclear"
TOO_FEW_GAMES = "too few games"


def judge(judged: Estimate, tolerance: float, games: int, doubts: Array | str = "") -> Columns:
    """A verdict for each row. A row with a doubt is unclear whatever its interval, and that is its reason."""
    known = np.isfinite(judged.error) & (games >= FEWEST_TO_TRUST)
    reach = np.where(known, judged.reach(int(known.sum())), np.nan)
    low, high = judged.value - reach, judged.value + reach
    reason = np.where(np.asarray(doubts) != "", doubts, np.where(known, "", TOO_FEW_GAMES))
    verdict = np.select(
        [reason != "", low > tolerance, high < -tolerance, (low > -tolerance) & (high < tolerance)],
        [UNCLEAR, STRONG, WEAK, FAIR],
        UNCLEAR,
    )
    # The interval shrinks with the root of the games, until it no longer reaches the nearer edge of the band.
    more = games * (divide(reach, np.abs(np.abs(judged.value) - tolerance)) ** 2 - 1)
    more = np.where((verdict == UNCLEAR) & (reason == ""), _round_up(more), np.nan)
    return {"verdict_low": low, "verdict_high": high, "verdict": verdict, "more_games": more, "reason": reason}


def _round_up(games: Array) -> Array:
    """To two figures."""
    games = np.maximum(games, 10)
    step = 10 ** (np.floor(np.log10(games)) - 1)
    return np.asarray(np.ceil(games / step) * step)

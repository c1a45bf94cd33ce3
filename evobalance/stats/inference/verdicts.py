"""From an estimate and a tolerance to a word."""

import numpy as np

from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, Estimate, divide, shared_risk
from evobalance.stats.setting import Array, Columns

STRONG, WEAK, FAIR, UNCLEAR = "strong", "weak", "fair", "unclear"
TOO_FEW_GAMES = "too few games"
BORDERLINE = "borderline"

EDGE_SHARE = 0.2  # of the tolerance: an effect this near to it is not worth the games that would settle it
LEAST_SCALE = 0.5  # pp; stands in for a smaller tolerance there


def judge(
    judged: Estimate, tolerance: float, games: int, doubts: Array | str = "", asked: Array | bool = False
) -> Columns:
    """A verdict for each row. A row with a doubt is unclear whatever its interval, and that is its reason.

    The rows that were `asked` about take half of the risk, and the others share the rest.
    """
    known = np.isfinite(judged.error) & (games >= FEWEST_TO_TRUST)
    rows = np.ones(len(known))
    rows[known] = shared_risk(np.broadcast_to(asked, known.shape)[known])
    reach = np.where(known, judged.reach(rows), np.nan)
    low, high = judged.value - reach, judged.value + reach
    reason = np.where(np.asarray(doubts) != "", doubts, np.where(known, "", TOO_FEW_GAMES))
    verdict = np.select(
        [reason != "", low > tolerance, high < -tolerance, (low > -tolerance) & (high < tolerance)],
        [UNCLEAR, STRONG, WEAK, FAIR],
        UNCLEAR,
    )
    is_open, scale = (verdict == UNCLEAR) & (reason == ""), max(tolerance, LEAST_SCALE)
    distance, edge = np.abs(np.abs(judged.value) - tolerance), EDGE_SHARE * scale
    is_borderline = is_open & (distance < edge) & (reach < scale / 2)
    # The interval shrinks with the root of the games, until it no longer reaches the nearer edge of the band.
    more = games * (divide(reach, np.maximum(distance, edge)) ** 2 - 1)
    more = np.where(is_open & ~is_borderline, _round_up(more), np.nan)
    reason = np.where(is_borderline, BORDERLINE, reason)
    return {"verdict_low": low, "verdict_high": high, "verdict": verdict, "more_games": more, "reason": reason}


def _round_up(games: Array) -> Array:
    """To two figures."""
    games = np.maximum(games, 10)
    step = 10 ** (np.floor(np.log10(games)) - 1)
    return np.asarray(np.ceil(games / step) * step)

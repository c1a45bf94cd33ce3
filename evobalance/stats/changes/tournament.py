"""A tournament's tables: each pairing, and the ratings that are fitted to them all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from evobalance.stats.inference.buckets import BUCKETS
from evobalance.stats.inference.estimate import Estimate, divide, estimate, root, unknown
from evobalance.stats.inference.ratios import mean, rate, ratio_sums
from evobalance.stats.inference.verdicts import FAIR, STRONG, UNCLEAR, WEAK, judge
from evobalance.stats.setting import Array, Setting, Sums, games_in

POINTS = 400 / np.log(10)  # for each unit of log odds
_MOST_STEPS = 100


def ratings(wins: Array) -> Estimate:
    """`wins` is [bucket, winner, loser]. The mean rating is 0.

    Pairings play the same deals and so share their luck: the jackknife leaves a bucket out of all of them at once.
    """
    total = wins.sum(axis=0)
    if not _all_connected(total):
        return unknown(len(total))
    without = np.array([_fit(total - bucket) for bucket in wins if bucket.any()])
    buckets = len(without)
    return estimate(_fit(total), root((buckets - 1) * without.var(axis=0)), buckets - 1)


def _all_connected(wins: Array) -> bool:
    """Where some never take a win from the rest, the gap between them could be of any size."""
    steps = (wins > 0) + np.eye(len(wins))
    return bool(np.isfinite(wins).all() and np.linalg.matrix_power(steps, len(wins)).all())


def _fit(wins: Array) -> Array:
    """Newton's method. Half a win each way keeps it finite when the only upset is left out."""
    wins = wins + 0.5
    games = wins + wins.T
    strengths = np.zeros(len(wins))
    for _ in range(_MOST_STEPS):
        expected = divide(1, 1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * (1 - expected)
        curvature = np.diag(weights.sum(axis=1)) - weights
        step = np.linalg.solve(curvature + 1, (wins - games * expected).sum(axis=1))  # + 1 holds the mean at 0
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return np.asarray(POINTS * strengths)


EVEN = 50.0
VERDICTS = {STRONG: "wins", WEAK: "loses", FAIR: "even", UNCLEAR: "unclear"}
_MIRRORED = {"wins": "loses", "loses": "wins", "even": "even", "unclear": "unclear"}

Tables = Sequence[tuple[Setting, Sums]]  # each of two strategies


class _Totals(NamedTuple):
    """[bucket, strategy, opponent], for each deal played. NaN for a pairing that has yet to play all its seatings."""

    wins: Array
    scores: Array
    seats: Array
    deals: Array  # [strategy, opponent]


def seatings(one: str, other: str, players: int) -> list[tuple[str, str]]:
    """Each is cycled over the seats. At an odd table the first has a seat more, so both take their turn at that."""
    return [(one, other), (other, one)][: 1 + players % 2]


def tournament_tables(names: Sequence[str], players: int, played: Tables, tolerance: float) -> dict[str, pd.DataFrame]:
    totals = _add_up(names, players, played)
    strategies = _strategies(names, players, totals)
    ranked = strategies.sort_values(["rating", "win_share"], ascending=False, kind="stable").reset_index(drop=True)
    rank = {name: place for place, name in enumerate(ranked["strategy"])}
    pairings = _pairings(names, totals, tolerance, len(seatings("", "", players)))
    pairings = pairings.sort_values(["strategy", "opponent"], key=lambda column: column.map(rank))
    return {"strategies": ranked, "pairings": pairings.reset_index(drop=True)}


def widest_pairing(names: Sequence[str], players: int, played: Tables) -> float:
    """In pp either side, for --precision."""
    found = _pair_shares(_add_up(names, players, played))
    widest = np.maximum(found.high - found.value, found.value - found.low).max()
    return float(np.nan_to_num(widest, nan=np.inf))


def _add_up(names: Sequence[str], players: int, played: Tables) -> _Totals:
    count, needed = len(names), len(seatings("", "", players))
    parts = np.zeros((3, BUCKETS, count, count))
    deals, tables = np.full((count, count), np.inf), np.zeros((count, count))
    for setting, sums in played:
        games, pair = games_in(sums), [names.index(name) for name in setting.strategies]
        seats = np.outer(sums["bucket_games"], sums["strategy_score"][1] / games)
        cells = (pair, pair[::-1])
        parts[:, :, *cells] += np.array([sums["strategy_wins"], sums["strategy_scores"], seats]) / (games * needed)
        deals[cells] = np.minimum(deals[cells], games)
        tables[cells] += 1
    is_whole = tables == needed
    wins, scores, seats = np.where(is_whole | np.eye(count, dtype=bool), parts, np.nan)
    return _Totals(wins, scores, seats, np.where(is_whole, deals, 0))


def _share(won: Array, lost: Array, deals: Array) -> Estimate:
    sums = ratio_sums(won * deals, (won + lost) * deals)
    is_one_sided = (won.sum(axis=0) == 0) | (lost.sum(axis=0) == 0)
    sums[-1] = np.where(is_one_sided, deals, sums[-1])  # "never" is as sure as the deals make it, not the buckets
    return rate(sums)


def _pair_shares(totals: _Totals) -> Estimate:
    """Each pairing once."""
    ones, others = np.triu_indices(len(totals.deals), 1)
    return _share(totals.wins[:, ones, others], totals.wins[:, others, ones], totals.deals[ones, others])


def _pairings(names: Sequence[str], totals: _Totals, tolerance: float, tables: int) -> pd.DataFrame:
    ones, others = np.triu_indices(len(names), 1)
    deals, share = totals.deals[ones, others].astype(int), _pair_shares(totals)
    # A circle or a dominance is claimed from many pairings together, so their intervals hold all at once.
    lead, reach = share.value - EVEN, share.reach(np.isfinite(share.error).sum())
    strict = replace(share, value=lead, low=lead - reach, high=lead + reach)
    judged = judge(strict, tolerance, int(deals.min(initial=deals.max(), where=deals > 0)))
    rows = pd.DataFrame(
        {
            "strategy": np.array(names, object)[ones],
            "opponent": np.array(names, object)[others],
            "games": deals * tables,
            **share.columns("win_share"),
            "verdict_low": np.maximum(EVEN + judged["verdict_low"], 0),
            "verdict_high": np.minimum(EVEN + judged["verdict_high"], 100),
            "verdict": [VERDICTS[verdict] for verdict in judged["verdict"]],
            "more_games": judged["more_games"],
            "reason": judged["reason"],
        }
    )
    mirrored = rows.assign(
        strategy=rows["opponent"],
        opponent=rows["strategy"],
        win_share=100 - rows["win_share"],
        win_share_low=100 - rows["win_share_high"],
        win_share_high=100 - rows["win_share_low"],
        verdict_low=100 - rows["verdict_high"],
        verdict_high=100 - rows["verdict_low"],
        verdict=rows["verdict"].map(_MIRRORED),
    )
    return pd.concat([rows, mirrored])


def _strategies(names: Sequence[str], players: int, totals: _Totals) -> pd.DataFrame:
    deals = np.where(np.eye(len(names), dtype=bool), np.inf, totals.deals).min(axis=1)
    share = _share(totals.wins.sum(axis=2), totals.wins.sum(axis=1), deals).columns("win_share")
    return pd.DataFrame(
        {
            "strategy": names,
            **ratings(totals.wins * deals.min()).columns("rating"),
            **share,
            # A strategy holds half of the seats.
            **{name.replace("share", "rate"): np.asarray(value) * 2 / players for name, value in share.items()},
            **mean(ratio_sums(totals.scores.sum(axis=2), totals.seats.sum(axis=2))).columns("score"),
        }
    )

"""Who wins, by seat and by strategy."""

import numpy as np

from evobalance.sim.tally.counters import Tally
from evobalance.stats.inference.buckets import influences
from evobalance.stats.inference.estimate import RISK, Estimate, columns_of, critical_value, divide, root
from evobalance.stats.inference.jackknife import LeftOut, with_tuning
from evobalance.stats.inference.paired import Measure, measure
from evobalance.stats.inference.ratios import mean, named_ratio_sums, rate
from evobalance.stats.inference.verdicts import judge
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in


def seat_sums(setting: Setting, tally: Tally, seating: Array, buckets: Array) -> Sums:
    sits = (seating[:, :, None] == np.arange(len(setting.strategies))).astype(float)
    seats = np.einsum("gps->gs", sits)
    ratios = {
        "win_rate": (np.einsum("gp,gps->gs", tally.wins, sits), seats),
        "score": (np.einsum("gp,gps->gs", tally.scores.astype(float), sits), seats),
    }
    return {
        **named_ratio_sums("seat", {"win_rate": (tally.wins, 1), "score": (tally.scores, 1)}),
        **named_ratio_sums("strategy", ratios),
        "strategy_wins": buckets @ ratios["win_rate"][0],
        "strategy_scores": buckets @ ratios["score"][0],
        "seat_wins": buckets @ tally.wins,
        "seat_win_products": tally.wins.T @ tally.wins,
    }


def seats_table(setting: Setting, sums: Sums, tolerance: float, left_out: LeftOut = ()) -> Columns:
    def outcomes(sums: Sums) -> dict[str, Estimate]:
        return {"win_rate": rate(sums["seat_win_rate"]), "score": mean(sums["seat_score"])}

    found = with_tuning(outcomes, sums, left_out)
    wins, even = found["win_rate"], 100 / setting.players
    advantage = Estimate(wins.value - even, wins.error, wins.low - even, wins.high - even, wins.degrees_of_freedom)
    return {
        "seat": np.arange(1, setting.players + 1),
        **columns_of(found),
        **advantage.columns("advantage"),
        **judge(advantage, tolerance, games_in(sums)),
    }


def strategies_table(setting: Setting, sums: Sums) -> Columns:
    return {
        "strategy": setting.strategies,
        "seats": sums["strategy_score"][1] / games_in(sums),
        **rate(sums["strategy_win_rate"]).columns("win_rate"),
        **mean(sums["strategy_score"]).columns("score"),
    }


def seat_gap(setting: Setting, sums: Sums) -> Measure:
    """Luck picks the best and the worst seat, so the interval is one that holds for every two seats at once."""
    games, players = games_in(sums), setting.players
    wins = sums["seat_wins"].sum(axis=0) / games
    scatter = sums["seat_win_products"] - games * np.outer(wins, wins) + np.eye(players)  # never quite certain
    covariance = 100**2 * divide(scatter, games * (games - 1))
    gaps = 100 * (wins[:, None] - wins)
    errors = root(np.diag(covariance)[:, None] + np.diag(covariance) - 2 * covariance)
    reach = critical_value(games - 1, RISK / (players * (players - 1) / 2)) * errors
    best, worst = np.argsort(wins)[[-1, 0]]
    moved = 100 * influences(sums["seat_wins"], sums["bucket_games"][:, None])
    low, high = (gaps - reach).max(), np.minimum((gaps + reach).max(), 100)
    return measure(gaps[best, worst], errors[best, worst], low, high, moved[:, best] - moved[:, worst], games)

"""Ratings, intervals and findings, on made-up games whose true odds are known."""

from itertools import combinations

import numpy as np
import pytest
from report_pages import said

from evobalance.config.rulesets.load import load_rules
from evobalance.reports.kinds.tournament import page
from evobalance.reports.report import Report
from evobalance.stats.changes.tournament import tournament_tables
from evobalance.stats.inference.buckets import bucket_matrix
from evobalance.stats.inference.ratios import ratio_sums
from evobalance.stats.setting import Setting

RULES = load_rules("default")


def tables_of(chances, games, seed=0, shared_luck=False):
    """`chances` is that of the first of each pair to win. With `shared_luck`, a deal falls alike in all pairings."""
    rng, buckets = np.random.default_rng(seed), bucket_matrix(0, games)
    luck, played = rng.random(games), []
    for pair, chance in chances.items():
        won = (luck if shared_luck else rng.random(games)) < chance
        wins = np.column_stack([won, ~won]).astype(float)
        sums = {"strategy_wins": buckets @ wins, "strategy_scores": buckets @ wins}
        sums |= {"bucket_games": buckets.sum(axis=1), "strategy_score": ratio_sums(wins, 1)}
        played.append((Setting(RULES, 2, tuple(pair)), sums))
    return tournament_tables(sorted(set("".join(chances))), 2, played, tolerance=1.0)


def told(chances, games=100_000):
    report = Report("tournament", tables_of(chances, games), RULES, (2,), (), 0, games, "", "")
    return said(report) | {"title": page(report).title}


@pytest.mark.slow
@pytest.mark.parametrize("shared_luck", [pytest.param(False, marks=pytest.mark.slow), True])
def test_intervals_cover_the_true_ratings_and_shares_95_times_in_100(shared_luck):
    true = {"a": 120, "b": 30, "c": -50, "d": -100}
    chances = {one + other: 1 / (1 + 10 ** ((true[other] - true[one]) / 400)) for one, other in combinations(true, 2)}
    ratings, shares = [], []
    for seed in range(100):
        tables = tables_of(chances, 1000, seed, shared_luck)
        ratings += [r.rating_low < true[r.strategy] < r.rating_high for r in tables["strategies"].itertuples()]
        rows = [(r, chances.get(r.strategy + r.opponent)) for r in tables["pairings"].itertuples()]
        shares += [row.win_share_low < 100 * chance < row.win_share_high for row, chance in rows if chance]
    assert (np.mean(ratings), np.mean(shares)) == pytest.approx((0.95, 0.95), abs=0.035)


def test_a_ladder_has_a_top_and_a_bottom_and_no_circle():
    found = told({"ab": 0.6, "ac": 0.7, "bc": 0.6})
    assert found["title"] == "a beats every other strategy"
    assert "closest pairing is with b" in found["Dominates"]
    assert found.keys() == {"title", "Dominates", "No circle", "Weakest", "Ratings"}


def test_a_circle_is_named():
    found = told({"ab": 0.6, "bc": 0.6, "ac": 0.4})
    assert found["title"] == "No strategy dominates, and some beat each other in a circle"
    assert all(step in found["A circle"] for step in ("a beats b", "b beats c", "c beats a"))


def test_a_circle_of_four_is_found_where_there_is_none_of_three():
    found = told({"ab": 0.6, "bc": 0.6, "cd": 0.6, "ad": 0.4, "ac": 0.5, "bd": 0.5})
    assert found["A circle"].count("beats") == 4
    assert found["Even"].count("against") == 2


def test_an_edge_within_the_tolerance_is_no_dominance_however_sure():
    found = told({"ab": 0.504, "ac": 0.7, "bc": 0.7}, games=300_000)
    assert found["title"] == "No strategy dominates"
    assert found["Dominance"].endswith("None is shown to beat a or b.")


def test_few_games_claim_neither_dominance_nor_its_absence():
    found = told({"ab": 0.52, "ac": 0.9, "bc": 0.9}, games=300)
    assert found["title"] == "No strategy is shown to beat all the others"
    assert "still might" in found["Unclear"]
    assert not found.keys() & {"Dominates", "Dominance", "A circle", "No circle"}


def test_equal_strategies_are_seldom_given_a_verdict():
    chances = {one + other: 0.5 for one, other in combinations("abcde", 2)}
    wrong = [(tables_of(chances, 400, seed)["pairings"]["verdict"] != "unclear").any() for seed in range(60)]
    assert np.mean(wrong) <= 0.05


def test_a_strategy_that_never_wins_gets_no_rating_but_a_sure_verdict():
    tables = tables_of({"ab": 0.5, "ac": 1, "bc": 1}, 1000)
    assert tables["strategies"]["rating"].isna().all()
    last = tables["pairings"].iloc[-1]
    assert (last["strategy"], last["win_share"], last["verdict"]) == ("c", 0, "loses")
    assert 0.2 < last["win_share_high"] < 0.6

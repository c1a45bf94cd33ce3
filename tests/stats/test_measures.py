"""The numbers on which rule sets are compared: their errors must be the spread that other seeds really show."""

import numpy as np
import pytest
from planted_games import OneByOne, job_of, rules_with, sums_of

from evobalance.stats.changes.compared import change, measures

SEEDS = 40
DECK = {"running": 10, "carnivorous": 10, "fat_tissue": 10, "gem": 10}
BARS = tuple(DECK)


def rules_with_gem(points):
    return rules_with(DECK, {"gem": {"points": points}}, alone=True)


def measured(rules, seed, games=600, **bars):
    job = job_of(rules, players=3, seed=seed, **bars)
    return measures(job.setting, sums_of(job, games, block_games=max(games // 2, 1)))


@pytest.fixture(scope="module")
def arms():
    old, new = rules_with_gem(3), rules_with_gem(4)
    return [(measured(old, seed, bars=BARS), measured(new, seed, bars=BARS)) for seed in range(SEEDS)]


def error_over_spread(seeds):
    """For each measure that varies, its stated error over the spread of its values."""
    spreads = {name: np.std([one[name].value for one in seeds], ddof=1) for name in seeds[0]}
    return {
        name: np.sqrt(np.mean([one[name].error ** 2 for one in seeds])) / spread
        for name, spread in spreads.items()
        if spread > 1e-9 and name != "seat_gap"  # a maximum, whose interval is wider on purpose
    }


def assert_calibrated(ratios):
    assert {name: ratio for name, ratio in ratios.items() if not 0.7 < ratio < 1.5} == {}
    assert np.mean(list(ratios.values())) == pytest.approx(1, abs=0.08)


@pytest.mark.slow
def test_errors_of_one_arm(arms):
    ratios = error_over_spread([old for old, _ in arms])
    assert {"imbalance", "late_upset_rate", "draw_effect:gem", "worth:gem", "excess_worth:running"} <= set(ratios)
    assert_calibrated(ratios)


@pytest.mark.slow
def test_errors_of_paired_changes(arms):
    changes = [{name: change(new[name], old[name]) for name in old} for old, new in arms]
    assert_calibrated(error_over_spread(changes))


@pytest.mark.slow
def test_errors_of_unpaired_changes(arms):
    pairs = zip(arms, arms[1:] + arms[:1], strict=True)
    assert_calibrated(error_over_spread([{n: change(new[n], old[n]) for n in old} for (old, _), (_, new) in pairs]))


def test_pairing_gains_where_the_arms_stay_alike():
    old, new = (measured(rules_with_gem(points), 0, bars=BARS) for points in (3, 4))
    assert change(new["draw_effect:gem"], old["draw_effect:gem"]).error < 0.7 * old["draw_effect:gem"].error
    rounds = change(new["rounds"], old["rounds"])
    assert rounds.value == rounds.low == rounds.high == 0  # random players take no notice of points
    assert change(new["score"], old["score"]).low > 0


def test_one_random_bar_estimates_the_mean_over_all_traits():
    rules = rules_with_gem(6)
    every, one = measured(rules, 0, 8000, bars=BARS), measured(rules, 1, 8000, bars=("gem",), random_bar=True)
    gap = change(one["excess_worth:gem"], every["excess_worth:gem"])
    mean = every["worth_per_copy:gem"].value - every["excess_worth:gem"].value
    assert mean == pytest.approx(np.mean([every[f"worth_per_copy:{name}"].value for name in BARS]))
    assert abs(gap.value) < 3 * gap.error < mean


@pytest.mark.parametrize(("bot", "trait"), [("random", "gem"), ("expert", "carnivorous")])
def test_worth_is_the_mean_loss_of_the_barred_seat_with_no_replay_skipped(bot, trait):
    job = job_of(rules_with_gem(6), players=3, bots=[bot], bars=(trait,))
    table, losses = OneByOne(job), []
    for number in range(300):
        seat, wins = number // 3 % 3, []
        for barred in (1 << [other.name for other in job.rules.traits].index(trait), 0):
            table.game.players[seat].barred = barred
            table.start(number)
            table.finish()
            wins.append(table.wins()[seat])
        losses.append(100 * (wins[1] - wins[0]))
    worth = measures(job.setting, sums_of(job, 300))[f"worth:{trait}"]
    assert worth.value == pytest.approx(np.mean(losses))
    assert 1 <= worth.error / (np.std(losses, ddof=1) / np.sqrt(300)) < 1.1

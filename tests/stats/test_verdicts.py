from dataclasses import replace

import numpy as np
import pytest

from evobalance.stats.inference.estimate import estimate
from evobalance.stats.inference.jackknife import widened
from evobalance.stats.inference.verdicts import GROWTH, is_settled, judge


def judged(values, error, tolerance=1, games=10_000):
    return judge(estimate(values, error, games - 1), tolerance, games)


def test_a_verdict_is_where_the_plain_interval_lies():
    found = judged([1.2, -1.2, 0.8, 1.19, -0.81, *[0] * 15], error=0.1)
    assert list(found["verdict"][:5]) == ["strong", "weak", "fair", "unclear", "unclear"]
    assert found["verdict_high"][0] == pytest.approx(1.2 + 0.196, abs=1e-3)


def test_a_significant_effect_inside_the_tolerance_is_fair():
    assert judged([0.5], error=0.001)["verdict"] == ["fair"]
    assert judged([0.5], error=0.001, tolerance=0.25)["verdict"] == ["strong"]


def test_an_interval_of_two_fifths_of_the_tolerance_always_gives_an_answer():
    values = np.linspace(-3, 3, 61)
    narrow, wide = judged(values, error=0.399 / 1.96), judged(values, error=0.401 / 1.96)
    assert ((narrow["verdict"] != "unclear") | (narrow["reason"] == "borderline")).all()
    assert np.isnan(narrow["more_games"]).all()
    assert set(wide["reason"]) == {""}
    assert (np.isfinite(wide["more_games"]) == (wide["verdict"] == "unclear")).all()


def test_among_many_rows_a_strong_one_must_also_differ_from_zero():
    assert judged([5.5], error=2)["verdict"][0] == "strong"
    assert judged([5.5, *[0] * 19, np.nan], error=2)["verdict"][0] == "unclear"


@pytest.mark.parametrize(("value", "error"), [(1.5, 0.4), (0.5, 0.4), (-1.05, 0.4), (5.5, 2.2)])
def test_the_games_that_it_asks_for_would_settle_it(value, error):
    def needs(more):
        return judged([value, *[0] * 19], error / np.sqrt(1 + more / 10_000))["more_games"][0]

    assert np.isnan(needs(needs(0)))
    assert needs(0.85 * needs(0)) > 0


def played_until_settled(truth, first_error, tunings, tuning_luck, cards=4000):
    """Simulated cards, looked at as `try` does. Gives the last verdict on each, and whether it was settled."""
    rng = np.random.default_rng(7)
    luck = rng.normal(0, tuning_luck, (tunings, cards))
    total, games, verdicts, done = np.zeros((tunings, cards)), 0.0, np.full(cards, "", object), np.zeros(cards, bool)
    for look in range(12):
        more = GROWTH**look - games
        total += rng.normal(more * (truth + luck), first_error * np.sqrt(more * tunings))
        games += more
        means = total / games
        found = estimate(means.mean(axis=0), first_error / np.sqrt(games), 10**4)
        found = widened(found, (means - found.value) / tunings) if tunings > 1 else found
        for deck in np.split(np.arange(cards), cards // 20):
            own = replace(found, **{name: value[deck] for name, value in vars(found).items() if name != "bounds"})
            verdicts[deck] = np.where(done[deck], verdicts[deck], judge(own, 1, 10**4)["verdict"])
            done[deck] |= is_settled(own, 1, 10**4)
        if done.all():
            break
    return verdicts, done


@pytest.mark.parametrize(
    ("first_error", "tunings", "tuning_luck"), [(0.15, 1, 0), (0.3, 1, 0), (0.9, 1, 0), (0.15, 5, 0.3), (0.5, 5, 0.2)]
)
@pytest.mark.parametrize(("truth", "mistake"), [(0.7, "strong"), (-1.3, "fair")])
def test_a_real_mistake_is_rarer_than_one_in_200_though_the_games_stop_once_a_card_is_settled(
    truth, mistake, first_error, tunings, tuning_luck
):
    verdicts, done = played_until_settled(truth, first_error, tunings, tuning_luck)
    assert np.mean(verdicts == mistake) < 1 / 200
    assert np.mean(done) > 0.75

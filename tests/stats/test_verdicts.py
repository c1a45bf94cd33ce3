import numpy as np
import pytest

from evobalance.stats.inference.estimate import estimate
from evobalance.stats.inference.verdicts import judge


def judged(values, error, tolerance=1, games=10_000):
    return judge(estimate(values, error, games - 1), tolerance, games)


def test_a_verdict_is_where_the_whole_interval_lies():
    found = judged([2, -2, 0.1, 1.1, -0.9], error=0.1)
    assert list(found["verdict"]) == ["strong", "weak", "fair", "unclear", "unclear"]


def test_a_significant_effect_inside_the_tolerance_is_fair():
    assert judged([0.5], error=0.001)["verdict"] == ["fair"]
    assert judged([0.5], error=0.001, tolerance=0.25)["verdict"] == ["strong"]


def test_an_effect_on_the_tolerance_is_borderline_once_it_is_known_to_be_there():
    near = judged([1.02, -0.9, 1.3], error=0.15)
    assert list(near["reason"]) == ["borderline", "borderline", ""]
    assert list(near["verdict"]) == ["unclear"] * 3
    assert np.isnan(near["more_games"][:2]).all()
    rough = judged([1.001], error=2, games=100)
    assert rough["reason"] == [""]
    assert rough["more_games"] < 50_000


def test_rows_that_were_asked_about_take_half_of_the_risk():
    found = judge(estimate(np.zeros(21), 1, 10**6), 1, 10**6, asked=np.arange(21) == 0)
    assert found["verdict_high"][:2] == pytest.approx([2.2414, 3.2272], abs=1e-3)


def test_intervals_widen_with_the_rows_that_are_judged():
    assert judged([1.25], error=0.1)["verdict"][0] == "strong"
    among_twenty = judged([1.25, *[0] * 19, np.nan], error=0.1)
    assert among_twenty["verdict"][0] == "unclear"
    assert among_twenty["verdict_high"][0] == pytest.approx(1.25 + 0.30233, abs=1e-3)


@pytest.mark.parametrize("value", [1.25, 0.75, -1.3])
def test_the_games_that_it_asks_for_would_settle_it(value):
    more = judged([value], error=0.2)["more_games"][0]
    assert judged([value], error=0.2 / np.sqrt(1 + more / 10_000))["verdict"] != ["unclear"]
    assert judged([value], error=0.2 / np.sqrt(1 + 0.85 * more / 10_000))["verdict"] == ["unclear"]
    assert np.isnan(judged([5], error=0.2)["more_games"][0])

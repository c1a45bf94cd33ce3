"""When a difference between two arms counts as a change, and how a short reading is judged."""

import math

import numpy as np
import pytest

from evobalance.stats.buckets import BUCKETS
from evobalance.stats.changes import Side, change_rows, tuning_noise
from evobalance.stats.forecast import Reading, forecast, pooled
from evobalance.stats.game import METRICS
from evobalance.stats.measure import Measure


def side_at(value, error=0.0, games=1000):
    """Every metric at one value. Against a side with no error, its change has this error."""
    swings = np.resize([1, -1], BUCKETS) * error * math.sqrt(BUCKETS - 1) / BUCKETS
    return Side({name: Measure(value, error, value, value, swings, games) for name in METRICS}, {}, {})


def verdicts(new, noise=None, aim=""):
    old = side_at(10)
    rows = change_rows(old, new, {} if noise is None else tuning_noise(old, side_at(10 - noise)), aim)
    return {row["metric"]: row["change_verdict"] for row in rows}


@pytest.mark.parametrize(
    ("value", "noise", "expected"),
    [(11, None, "higher"), (9, None, "lower"), (11, 0.49, "higher"), (11, 0.51, "unclear"), (9, -0.51, "unclear")],
)
def test_a_change_under_twice_the_tuning_noise_is_unclear(value, noise, expected):
    assert verdicts(side_at(value, error=0.01), noise)["rounds"] == expected


def test_only_the_aim_is_judged_on_its_plain_interval():
    found = verdicts(side_at(9, error=0.4), aim="seat_gap")
    assert found.pop("seat_gap") == "lower"
    assert set(found.values()) == {"unclear"}


def test_equal_arms_are_the_same_unless_they_have_too_few_games_to_tell():
    assert verdicts(side_at(10), noise=3)["rounds"] == "same"
    assert verdicts(side_at(10, games=8))["rounds"] == "unclear"


def reading(effects, variance):
    names = [f"card{number}" for number in range(len(effects))]
    return Reading(
        1000,
        dict(zip(names, map(float, effects), strict=True)),
        dict.fromkeys(names, variance),
        dict.fromkeys(names, 1 / len(names)),
    )


def test_drawing_the_other_cards_to_the_anchor_removes_most_of_a_forecast_s_noise():
    rng = np.random.default_rng(1)
    before = rng.normal(0, 1.5, 20)
    after = np.r_[before[0] - 1, before[1:]]
    anchor, readings = reading(before, 0.0), [reading(rng.normal(after, 0.5), 0.25) for _ in range(300)]

    def miss(touched):
        guesses = np.array([forecast("imbalance", one, anchor, touched) for one in readings])
        return np.sqrt(np.mean((guesses - np.sqrt(np.mean(after**2))) ** 2))

    assert miss({"card0"}) < 0.5 * miss(set(anchor.values))


def test_a_large_side_effect_is_believed():
    anchor, moved = reading([1] * 20, 0.0), reading([1] + [3] * 19, 0.01)
    assert forecast("imbalance", moved, anchor, {"card0"}) == pytest.approx(math.sqrt((1 + 19 * 9) / 20), rel=0.01)


def test_seats_are_pooled_before_their_gap_is_taken():
    both = pooled(Reading(100, {"0": 54.0, "1": 46.0}, {}, {}), Reading(300, {"0": 48.0, "1": 52.0}, {}, {}))
    assert forecast("seat_gap", both, both, ()) == pytest.approx(1.0)

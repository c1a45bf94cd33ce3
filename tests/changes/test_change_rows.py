"""When a difference between two arms counts as a change, and how a short reading is judged."""

import math

import numpy as np
import pytest
from scipy.stats import binom

from evobalance.stats.changes.forecast import Reading, across_tables, forecast, pooled
from evobalance.stats.changes.rows import Question, Side, change_rows
from evobalance.stats.inference.buckets import BUCKETS
from evobalance.stats.inference.paired import Measure
from evobalance.stats.tables.game import METRICS


def influences(count, error):
    return np.resize([1, -1], count) * error * math.sqrt(count - 1) / count


def side_at(value, error=0.0, games=1000, tuning_error=None):
    """Every metric at one value. Against a side with no error, its change has these errors."""
    by_tuning = np.zeros(0) if tuning_error is None else influences(8, tuning_error)
    one = Measure(value, error, value, value, influences(BUCKETS, error), games, by_tuning)
    return Side(dict.fromkeys(METRICS, one), {}, {})


def verdicts(new, old=None, aim="imbalance", drift=None):
    rows = change_rows(old or side_at(10), new, Question(aim), {"rounds": drift} if drift else {})
    return {row["metric"]: row["change_verdict"] for row in rows}


@pytest.mark.parametrize(
    ("error", "tuning_error", "expected"),
    [(0.01, 0.19, "higher"), (0.01, 0.21, "unclear"), (0.19, 0.0, "higher"), (0.21, 0.0, "unclear")],
)
def test_a_change_is_judged_across_eight_tunings_on_the_greater_error(error, tuning_error, expected):
    """Student's value for seven degrees of freedom, and 2.5% shared among 20 metrics, is 5.2."""
    new = side_at(11.04, error, tuning_error=tuning_error)
    assert verdicts(new, side_at(10, tuning_error=0))["rounds"] == expected


@pytest.mark.parametrize(("drift", "expected"), [(0.49, "higher"), (0.51, "unclear")])
def test_a_change_under_twice_a_known_drift_is_unclear(drift, expected):
    assert verdicts(side_at(11, error=0.01), drift=drift)["rounds"] == expected


@pytest.mark.parametrize("comparisons", [1, 6])
def test_of_experiments_in_which_nothing_differs_at_most_one_in_twenty_claims_a_change(comparisons):
    """Independent measures are the worst case. With the risk shared among too few, six comparisons claim one in six."""
    rng, experiments, question = np.random.default_rng(0), 200, Question("imbalance", comparisons=comparisons)

    def by_chance():
        buckets = rng.normal(size=BUCKETS)
        return Measure(buckets.mean(), 1, 0, 0, (buckets - buckets.mean()) / BUCKETS, 1000)

    def claims_a_change():
        metrics = list(METRICS)[: comparisons + 1]
        old = Side(dict.fromkeys(metrics, side_at(0).measures["rounds"]), {}, {})
        variants = (Side({metric: by_chance() for metric in metrics}, {}, {}) for _ in range(comparisons))
        return any(
            row["change_verdict"] != "unclear" for new in variants for row in change_rows(old, new, question, {})
        )

    assert 0 < sum(claims_a_change() for _ in range(experiments)) <= binom.isf(0.02, experiments, 0.05)


def test_the_aim_has_half_of_the_risk_to_itself():
    found = verdicts(side_at(9, error=0.4), aim="seat_gap")
    assert found.pop("seat_gap") == "lower"
    assert set(found.values()) == {"unclear"}


def test_equal_arms_are_the_same_unless_they_have_too_few_games_to_tell():
    assert verdicts(side_at(10), drift=3)["rounds"] == "same"
    assert verdicts(side_at(10, games=8))["rounds"] == "unclear"


def test_a_gain_at_one_table_does_not_pay_for_a_loss_at_another():
    assert across_tables([0.6, 1.2], [1, 1]) > across_tables([1, 1], [1, 1]) > across_tables([0.9, 1], [1, 1])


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

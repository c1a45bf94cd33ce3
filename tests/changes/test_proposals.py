"""What is good enough to propose, and how a favourite that fails on fresh seeds gives way."""

import pytest
from changed_rules import QUICK
from report_pages import report_of, said

import evobalance
from evobalance.experiments.changes import rebalance
from evobalance.experiments.changes.factors import Base
from evobalance.stats.changes.proposals import ALL_FAIR, BETTER, NO_BETTER, grade_for_aim, grade_for_cards


def row(players, metric, before, after, verdicts=("", ""), reach=0.1):
    change = after - before
    return {
        "players": players,
        "metric": metric,
        "touched": metric != "imbalance",
        "baseline": before,
        "value": after,
        "change": change,
        "change_low": change - reach,
        "change_high": change + reach,
        "change_verdict": "unclear" if abs(change) < 2 * reach else "higher" if change > 0 else "lower",
        **dict(zip(("baseline_verdict", "verdict"), verdicts, strict=True)),
    }


AT_THREE = [row(3, "imbalance", 1.6, 1.2), row(3, "draw_effect:piracy", 3.6, -0.5, ("strong", "fair"))]


@pytest.mark.parametrize(
    ("imbalance", "piracy", "verdict", "for_aim", "for_cards"),
    [
        (1.2, 0.2, "fair", BETTER, ALL_FAIR),
        (1.2, -0.9, "unclear", BETTER, BETTER),
        (1.25, -2.9, "weak", NO_BETTER, NO_BETTER),
        (1.35, -0.9, "unclear", NO_BETTER, NO_BETTER),
    ],
)
def test_one_table_s_balance_is_not_bought_with_another_s(imbalance, piracy, verdict, for_aim, for_cards):
    rows = [
        *AT_THREE,
        row(2, "imbalance", 1.2, imbalance),
        row(2, "draw_effect:piracy", 0.5, piracy, ("fair", verdict)),
    ]
    assert (grade_for_aim(rows, "imbalance"), grade_for_cards(rows)) == (for_aim, for_cards)


@pytest.mark.parametrize(("players", "is_proposed"), [([4], True), ([2, 4], False)])
def test_rebalance_leaves_a_change_that_helps_one_table_and_harms_another(monkeypatch, players, is_proposed):
    """The one allowed change also cuts the food for four, and raises it for two."""
    with_levels = Base.with_levels
    monkeypatch.setattr(Base, "with_levels", lambda base, levels: with_levels(base, {**levels, "food.2": "30"}))
    result = evobalance.rebalance({"food.4": [2]}, minimize="score", players=players, games=300, **QUICK)
    assert ("[food]" in result.files["rules.toml"].read_text()) == is_proposed
    if not is_proposed:
        assert said(report_of(result))["No fix"].endswith(
            "lowers score with 4 players, but score rises with 2 players."
        )


def test_a_favourite_that_fails_on_fresh_seeds_gives_way_to_the_next(monkeypatch):
    def grade(rows, aim):
        is_unlucky = rows[0]["seeds"] == "fresh" and rows[0]["variant"] == "game.extra_draw=3"
        return NO_BETTER if is_unlucky else grade_for_aim(rows, aim)

    monkeypatch.setattr(rebalance, "grade_for_aim", grade)
    result = evobalance.rebalance("game.extra_draw=1..3", minimize="rounds", games=200, **QUICK)
    assert "extra_draw = 2" in result.files["rules.toml"].read_text()
    assert set(result.tables["changes"].seeds) == {"fresh"}

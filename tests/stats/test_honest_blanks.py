"""Too little to go on gives blanks and `unclear`: no crash, no warning and no false certainty."""

import numpy as np
import pytest
from planted_games import job_of, rules_with, sums_of, tables_of

from evobalance.config.rulesets.load import load_rules
from evobalance.stats.changes.compared import change, measures, widest_interval

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MANY = [f"plain_{number}" for number in range(48 - 19)]
ODD_RULES = {
    "default": load_rules("default"),
    "one kind": rules_with({"running": 60}, alone=True),
    "one card in hand": rules_with({}, **{"game.hand_size": 1}),
    "dealt out at once": rules_with({"running": 6, "piracy": 6}, alone=True),
    "no points": rules_with(
        {"a": 20, "b": 20}, {"a": {"points": 0}, "b": {"points": 0}}, alone=True, **{"game.animal_points": 0}
    ),
    "48 traits, single copies": rules_with(dict.fromkeys(MANY, 1), {name: {"points": 1} for name in MANY}),
}


def barring_all(rules, players=2):
    return job_of(rules, players=players, bars=tuple(trait.name for trait in rules.traits))


@pytest.mark.parametrize("games", [1, 2, 7, 150])
@pytest.mark.parametrize("name", ODD_RULES)
def test_every_number_is_blank_or_lies_in_its_interval(name, games):
    job = barring_all(ODD_RULES[name])
    for table in tables_of(job, games, block_games=149).values():
        assert not np.isinf(table.select_dtypes("number").to_numpy(float)).any()
        assert table.select_dtypes(exclude="number").notna().all(axis=None)
        for low in (column for column in table if column.endswith("_low") and column != "verdict_low"):
            value, high = table[low[:-4]], table[low[:-4] + "_high"]
            assert (table[low].isna() == high.isna()).all(), low
            assert (high.isna() | value.between(table[low], high)).all(), low
            assert games > 2 or high.isna().all(), low
        if "verdict" in table and games < 30:
            assert set(table.verdict) <= {"unclear"}
    for one in measures(job.setting, sums_of(job, games)).values():
        assert change(one, one).value == 0 or np.isnan(one.value)


def test_a_tiny_run_says_why_it_is_unclear():
    job = barring_all(ODD_RULES["default"], players=4)
    tables = tables_of(job, 12)
    assert set(tables["cards"].reason) == set(tables["seats"].reason) == {"too few games"}
    assert tables["cards"].draw_effect.isna().all()
    assert np.isnan(tables["game"].value["imbalance"])
    assert widest_interval(job.setting, sums_of(job, 12)) == np.inf


def test_a_deck_of_one_kind_has_nothing_to_compare():
    job = barring_all(ODD_RULES["one kind"])
    tables = tables_of(job, 500)
    cards, traits = tables["cards"], tables["traits"]
    assert (cards.verdict["running"], cards.reason["running"]) == ("unclear", "the only kind of card")
    assert np.isnan(cards.draw_effect["running"])
    assert (traits.verdict["running"], traits.reason["running"]) == ("unclear", "the only trait")
    assert np.isfinite(traits.worth_high["running"])
    assert 3 < widest_interval(job.setting, sums_of(job, 500)) < 5  # the seats', so that --precision still ends


def test_a_trait_on_no_card_is_blank():
    traits = tables_of(barring_all(rules_with({"piracy": 0})), 200)["traits"]
    assert traits.loc["piracy", ["play_rate", "win_rate_when_played", "worth", "worth_per_copy"]].isna().all()
    assert (traits.verdict["piracy"], traits.reason["piracy"]) == ("unclear", "no card carries it")
    assert traits.excess_worth.drop("piracy").notna().all()


def test_a_trait_that_is_never_played_is_unclear_however_narrow_its_interval():
    rules = rules_with({"burden": 8}, {"burden": {"points": 0, "extra_food": 30}})
    job = job_of(rules, bots=["generalist"], bars=("burden",), random_bar=True)
    burden = tables_of(job, 600, tolerance=50)["traits"].loc["burden"]
    assert burden.play_rate < 1
    assert burden.worth_low < 0 < burden.worth_high
    assert (burden.verdict, burden.reason) == ("unclear", "the bot does not use it")


def test_a_trait_that_harms_its_player_is_named_as_misused():
    rules = rules_with({"burden": 12}, {"burden": {"points": 0, "extra_food": 30}})
    traits = tables_of(job_of(rules, bars=("burden",), random_bar=True), 2000)["traits"]
    assert (traits.verdict["burden"], traits.reason["burden"]) == ("weak", "the bot plays it when it should not")
    assert set(traits.reason.drop("burden")) == {"not measured"}


def test_what_never_happened_is_not_ruled_out():
    row = tables_of(job_of(rules_with({"poisonous/carnivorous": 0})), 100)["game"].loc["poisoned_rate"]
    assert row.value == row.value_low == 0
    assert 1 < row.value_high < 5


def test_a_stage_without_draws_is_blank():
    cards = tables_of(job_of(ODD_RULES["dealt out at once"], players=2), 500)["cards"]
    assert cards.draw_effect.notna().all()
    assert cards[["draw_effect_middle", "draw_effect_last"]].isna().all(axis=None)

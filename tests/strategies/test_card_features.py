"""What a bot makes of card text before it has played a game with it."""

from functools import cache
from random import Random

import numpy as np
import pytest
from planted_games import job_of, rules_with, tables_of

from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.heuristic.features.card_features import features_of
from evobalance.strategies.heuristic.features.printed import printed_on
from evobalance.strategies.training.decks import random_rules

ALWAYS = "it has at most 99 traits"
REWORDED = {
    "tail_loss": f"As a defence, if {ALWAYS}, discard a trait to stop the attack and the attacker gets 1 blue token.",
    "running": f"As a defence, if {ALWAYS} and a die shows at least 4, stop the attack.",
    "piracy": f"Once a round, as a free action, if this animal is unfed and {ALWAYS}, "
    "it steals 1 token from another unfed animal.",
    "burrowing": f"If this animal is fed and {ALWAYS}, it cannot be attacked.",
    "grazing": f"Once a turn, as a free action, if {ALWAYS}, remove 1 red token from the bank.",
    "poisonous": f"When this animal is eaten, if {ALWAYS}, the attacker is poisoned.",
    "scavenger": f"As the scavenger of a kill, if {ALWAYS}, this animal gets 1 blue token.",
}
DEFAULT = load_rules("default")


def printed(text):
    rules = load_rules("default", {"deck.new": 4, "traits.new.text": text})
    return printed_on(next(trait for trait in rules.traits if trait.name == "new"), rules)


@cache
def traits_with_other_words(*names):
    rules = load_rules("default", {f"traits.{name}.text": REWORDED[name] for name in names})
    return tables_of(job_of(rules, bots=["expert"]), 4000)["traits"]


@pytest.mark.slow
@pytest.mark.parametrize("names", [["tail_loss"], [name for name in REWORDED if name != "tail_loss"]])
def test_a_key_in_other_words_is_used_as_the_key_is(names):
    one, other = traits_with_other_words(), traits_with_other_words(*names)
    for name in names:
        deed = "tokens_gained" if name in ("piracy", "scavenger") else "attacks_stopped"
        assert other[deed][name] == pytest.approx(one[deed][name], rel=0.15), name


@pytest.mark.slow
def test_a_key_in_other_words_is_played_as_often_as_the_key():
    names = [name for name in REWORDED if name != "tail_loss"]
    one, other = traits_with_other_words(), traits_with_other_words(*names)
    assert other.play_rate[names].tolist() == pytest.approx(one.play_rate[names].tolist(), abs=3)


def test_more_of_a_good_thing_looks_better_and_a_rarer_trigger_worse():
    one, three = (printed(f"When this animal dies, draw {cards} cards.") for cards in (1, 3))
    rare = printed("When this animal survives an attack, draw 1 card.")
    assert three.promise > one.promise > rare.promise > 0
    assert three.cards > one.cards > rare.cards > 0


def test_what_harms_an_opponent_is_a_promise_and_what_harms_its_owner_is_not():
    theirs, mine = (printed(f"When this animal is attacked, {who} loses 1 food.") for who in ("the attacker", "it"))
    assert theirs.promise > 0 == theirs.harm and theirs.opposing_food < 0 == theirs.more_food
    assert mine.harm > 0 == mine.promise and mine.more_food < 0 == mine.opposing_food
    assert printed("When this animal is attacked, you may discard a card.").harm == 0


@pytest.mark.parametrize(
    ("weight", "text"),
    [
        ("endures", "This animal counts as fed."),
        ("deflects", "As a defence, you may turn the attack to an opponent's animal."),
        ("takes_red", "When feeding starts, this animal takes 1 red token."),
        ("shared_food", "When feeding starts, another of your animals gets 1 blue token."),
        ("is_optional", "When feeding starts, you may discard a card to score 5 points."),
    ],
)
def test_text_reaches_the_named_weights_that_are_about_it(weight, text):
    assert getattr(printed(text), weight) > 0


def test_the_cards_for_practice_are_varied():
    rng = Random(0)
    tables = [random_rules(rng, "default", 4) for _ in range(12)]
    first = [(trait, rules) for rules in tables for trait in rules.traits if trait.name.startswith("new")]
    assert len({text_of(trait, rules) for trait, rules in first}) > 15
    assert all(np.isfinite(printed_on(trait, rules)).all() for trait, rules in first)


def test_a_trade_that_does_not_pay_promises_nothing():
    text = "When this animal gets a token, you may discard this card to draw {} cards."
    rules = rules_with({"draws_1": 1, "draws_3": 1}, {f"draws_{n}": {"text": text.format(n)} for n in (1, 3)})
    poor, good = (features_of(trait.abilities[0]) for trait in rules.traits if trait.name.startswith("draws_"))
    assert poor.get("cards", 0) == 0 < good["cards"]

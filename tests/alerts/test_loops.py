"""The search for loops, on cards whose truth is known."""

import tomllib
from pathlib import Path

import pytest
from new_cards import CUD, GALL, with_cards

from evobalance.cases.checking import check_case
from evobalance.cases.reading import RulesShelf
from evobalance.config.rulesets.load import load_rules
from evobalance.loops.search import find_loops, has_loop

slow = pytest.mark.slow

LOOPS = [
    pytest.param(
        ["When this animal gets a blue token, it loses 1 food and gets 1 blue token."],
        "runs_by_itself",
        None,
        id="self",
    ),
    pytest.param(["As a free action, spend 1 food to gain 2 fat."], "makes_food", "fat_tissue", id="fat"),
    *(
        pytest.param(texts, cause, helper, marks=slow, id=name)
        for name, (texts, cause, helper) in {
            "bank": (["As a main action, add 1 red token to the bank."], "makes_food", None),
            "turns": (["Once in each turn, as a free action, score 1 point."], "scores", None),
            "late": (["As a main action, if the round is at least 3, score 1 point."], "scores", None),
            "hand": (["As a main action, if you have at least 6 cards in hand, score 1 point."], "scores", None),
            "deck": ([CUD, "When this animal gets a blue token, draw a card."], "repeats", None),
            "theft": (["As a main action, this animal steals 1 token from another animal.", GALL], "scores", None),
            "returns": (["When this card is played, score 1 point and return this card to your hand."], "scores", None),
            "counters": (["As a main action, put a counter on this animal."], "repeats", None),
            "discards": (
                [
                    "As a free action, discard a card to score 1 point.",
                    "As a main action, take a card from your discards.",
                ],
                "scores",
                None,
            ),
            "attacks": (
                [
                    "When this animal survives an attack, the attacker may attack again and score 1 point.",
                    "As a defence, stop the attack.",
                ],
                "scores",
                "carnivorous",
            ),
        }.items()
    ),
]
SOUND = {
    "tokens only move": ["As a free action, spend 1 food to gain 1 fat."],
    "the deck runs out": ["As a free action, discard a card to draw a card and score 1 point."],
    "a limit": [GALL, f"Twice a round, {CUD.lower()}"],
    "the die fails at last": [
        "When this animal gets a blue token, if a die shows at least 4, it loses 1 food and gets 1 blue token."
    ],
    "a card only goes back": ["When this card is played, you may return a trait to your hand."],
    "a large store": [
        "This animal can store 90 fat. When feeding starts, this animal gains 90 fat.",
        "As a free action, spend 1 fat to score 1 point.",
    ],
}


def rules_of(texts):
    return with_cards(**{f"new_{number}": text for number, text in enumerate(texts)})


def failure_of(alert):
    [case] = tomllib.loads(alert.case)["case"]
    return check_case(case, RulesShelf(Path()))[0]


def test_two_cards_that_feed_each_other_are_shown_and_closed():
    rules = with_cards(gall=GALL, cud=CUD)
    found = find_loops(rules)

    scoring, feeding = found.alerts
    assert (scoring.cause, set(scoring.traits)) == ("scores", {"gall", "cud"})
    assert (feeding.cause, feeding.traits) == ("makes_food", ("cud", "cooperation"))
    assert [step["move"] for step in scoring.story["steps"]] == ["use cud A A"] * 3
    assert failure_of(scoring) == failure_of(feeding) == ""
    assert found.closing == {"traits.cud.text": f"Once a round, {CUD[0].lower()}{CUD[1:]}"}
    assert not has_loop(load_rules(rules, found.closing))


@pytest.mark.parametrize(("texts", "cause", "helper"), LOOPS)
def test_a_loop_is_found_with_a_case_and_a_limit(texts, cause, helper):
    found = find_loops(rules := rules_of(texts))

    alert = next(alert for alert in found.alerts if alert.cause == cause)
    assert {f"new_{number}" for number in range(len(texts))} <= set(alert.traits)
    assert helper is None or helper in alert.traits
    assert failure_of(alert) == ""
    assert found.closing and not has_loop(load_rules(rules, found.closing))


@pytest.mark.parametrize("texts", SOUND.values(), ids=SOUND)
def test_what_repeats_only_while_something_lasts_is_no_loop(texts):
    assert not has_loop(rules_of(texts))


@pytest.mark.parametrize("preset", ["default", "time_to_fly", "gift_cards"])
def test_the_published_game_has_none(preset):
    assert not find_loops(load_rules(preset)).alerts


def test_a_loop_needs_the_copies_that_the_deck_has():
    echo = "When another of your animals gets a blue token, this animal loses 1 food and gets 1 blue token."
    assert has_loop(with_cards(2, echo=echo))
    assert not has_loop(with_cards(1, echo=echo))


@slow
def test_a_loop_of_the_game_s_own_text_is_closed_there():
    text = "When an animal gets a blue token, that animal loses 1 food and that animal gets 1 blue token."
    found = find_loops(load_rules("default", {"game.text": text}))

    assert found.alerts[0].traits[0] == "game.text" and found.closing["game.text"].startswith("Once a round")

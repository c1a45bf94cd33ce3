"""A sentence is read as a person would read it. Where a person could not tell, it is refused with the readings."""

import json
import re

import pytest

from evobalance.config.card_text import parts
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError

DEFAULT = load_rules("default")
DIES = "When this animal dies, "
EATEN = "When this animal is eaten, "
ATTACKED = "When this animal is attacked, "
FREE = "Once a round, as a free action, "
OTHER_ATTACKED = "When one of your animals is attacked, "
OF_OWNER = 'On this card, "you" is this animal\'s owner.'
LINK = "This card links two animals. "
ON_OPPONENT = "Play this card on an opponent's animal. "


def rules_with(text, **more):
    return load_rules("default", {"traits.new.text": text, "deck.new": 4, **more})


def trait_of(rules):
    return next(trait for trait in rules.traits if trait.name == "new")


def reading(text, **more):
    rules = rules_with(text, **more)
    return text_of(trait_of(rules), rules)


def refusal_of(text, **more):
    with pytest.raises(InputError) as caught:
        rules_with(text, **more)
    return str(caught.value)


READINGS = {
    **{f"{DIES}score {sign}2 points.": f"{DIES}lose 2 points." for sign in ("-", "\u2013", "\u2212", "minus ")},
    "This animal needs -1 extra food.": "This animal needs 1 token fewer.",
    "This animal is worth \u20132 points.": "This animal scores 2 points fewer.",
    "When this animal dies - draw 2 cards.": f"{DIES}draw 2 cards.",
    "When it's attacked, draw a card.": f"{ATTACKED}draw 1 card.",
    f"{EATEN}the attacker is poisoned and loses 2 points.": (
        f"{EATEN}the attacker is poisoned and the attacker's owner loses 2 points."
    ),
    f"{EATEN}the attacker is poisoned and draw a card.": f"{EATEN}the attacker is poisoned and you draw 1 card.",
    f"{EATEN}poison the attacker and lose 2 points.": f"{EATEN}the attacker is poisoned and you lose 2 points.",
    f"{DIES}each opponent draws a card and discards a card.": (
        f"{DIES}each opponent draws 1 card and each opponent discards 1 card."
    ),
    f"{FREE}you may kill another of your animals and gain 2 food.": (
        f"{FREE}you may kill another of your animals and this animal gets 2 blue tokens."
    ),
    "As a defence for another of your animals, the target escapes and gets 1 blue token.": (
        "As a defence for another of your animals, stop the attack and the target gets 1 blue token."
    ),
    "When one of your animals would starve, you may discard a card to survive.": (
        "When one of your animals would starve, you may discard 1 card to have that animal survive instead."
    ),
    "When attacked, roll a die. On a 4, 5 or 6, this animal escapes.": (
        "As a defence, if a die shows at least 4, stop the attack."
    ),
    "When this animal is attacked by a carnivore with Running, you may discard a card and stop the attack.": (
        "As a defence against a carnivore with Running, you may discard 1 card to stop the attack."
    ),
    f"{OTHER_ATTACKED}this animal may spend 1 food to stop the attack.": (
        "As a defence for one of your animals, you may spend 1 food from this animal to stop the attack."
    ),
    "This animal cannot be attacked unless it is fed or it is asleep.": (
        "Unless this animal is fed or this animal is asleep, it cannot be attacked."
    ),
    "Once per turn, you may destroy 1 food from the bank.": (
        "Once in each turn, as a free action, remove 1 red token from the bank."
    ),
    "When this animal starves, you get 1 new animal for each trait it has.": (
        "When this animal starves, get 1 new animal for each trait of this animal."
    ),
    f"{ATTACKED}you may stop the attack and discard a card.": (
        "As a defence, you may discard 1 card to stop the attack."
    ),
    f"{ATTACKED}it loses a token and the attack ends.": "As a defence, spend 1 food to stop the attack.",
    f"{ATTACKED}it hides until the round ends.": (
        "As a defence, stop the attack and this animal hides until the round ends."
    ),
    f"{FREE}discard a card and get a new animal.": f"{FREE}discard 1 card to get 1 new animal.",
    f"{FREE}draw 2 cards and discard a card.": f"{FREE}draw 2 cards and discard 1 card.",
    "When a carnivore eats this animal, draw a card.": "When this animal is eaten by a carnivore, draw 1 card.",
    f"{ON_OPPONENT}It needs 1 extra food.": f"{ON_OPPONENT}This animal needs 1 token more.",
    f"{ON_OPPONENT}{DIES}its owner discards a card.": f"{ON_OPPONENT}{DIES}discard 1 card. {OF_OWNER}",
}


@pytest.mark.parametrize("typed", READINGS)
def test_it_is_read_as_a_person_would_read_it(typed):
    assert reading(typed) == READINGS[typed]
    assert rules_with(READINGS[typed]) == rules_with(typed)


DOUBTS = {
    "If you have one other animal, this animal cannot be attacked.": [
        "If you have exactly 1 other animal, this animal cannot be attacked.",
        "If you have another animal, this animal cannot be attacked.",
    ],
    "If this animal has 1 trait, it cannot be attacked.": [
        "If this animal has exactly 1 trait, it cannot be attacked.",
        "If this animal has at least 1 trait, it cannot be attacked.",
    ],
    "Each of your animals is worth 1 more point for each of its traits.": [
        f"Each of your animals scores 1 point more for each trait of {whose}." for whose in ("its own", "this animal")
    ],
    "When another animal dies, draw a card for each trait.": [
        f"When another animal dies, draw 1 card for each trait of {animal} animal." for animal in ("this", "that")
    ],
    "Each of your animals gets a blue token when it is attacked.": [
        f"{ATTACKED}each of your animals gets 1 blue token."
    ],
    f"{ATTACKED}the attacker loses 1 food. It cannot eat.": ["This animal cannot eat."],
    f"{ATTACKED}the attacker loses 1 food and gain 1 food.": [
        f"{ATTACKED}the attacker loses 1 food and {animal} gets 1 blue token."
        for animal in ("this animal", "the attacker")
    ],
    f"{OTHER_ATTACKED}you may discard a card to get 1 blue token.": [
        f"{OTHER_ATTACKED}you may discard 1 card to have {animal} animal get 1 blue token."
        for animal in ("this", "that")
    ],
    f"{OTHER_ATTACKED}you may discard a trait to stop the attack.": [
        "As a defence for one of your animals, you may discard a trait from this animal to stop the attack."
    ],
    "Your animal cannot be attacked.": ["This animal cannot be attacked.", "Each of your animals cannot be attacked."],
    f"{FREE}this animal takes 1 food.": [f"{FREE}it takes 1 red token.", f"{FREE}it gets 1 blue token."],
    f"{DIES}discard an animal.": [f"{DIES}one of your animals dies.", f"{DIES}an animal dies."],
    f"{DIES}draw a card and score 1 point if the bank is empty.": [
        f"{DIES}if the bank is empty, draw 1 card and you score 1 point.",
        f"{DIES}draw 1 card. {DIES}if the bank is empty, score 1 point.",
    ],
    f"{DIES}an opponent's animals are poisoned.": [
        f"{DIES}{which} opponent's animal is poisoned." for which in ("an", "each")
    ],
    "When this animal is attacked twice a round, draw a card.": [f"Twice a round, {ATTACKED}draw a card."],
    "When this animal gets a blue token, it gets 1 extra blue token.": [
        f"{limit}when this animal gets a blue token, it gets 1 blue token." for limit in ("Once in each turn, ", "")
    ],
    f"{LINK}At the end of the round, draw a card.": [],
    "This animal can only be attacked by one carnivore.": [],
    "Unless it is fed, or if it is asleep, this animal cannot be attacked.": [],
    "When this animal attacks, an opponent's animal loses 2 points.": [],
}


@pytest.mark.parametrize("typed", DOUBTS)
def test_a_doubt_is_refused_with_the_readings_that_work(typed):
    offered = re.findall(r"(?:You may mean|Or): (.*)", refusal_of(typed))
    assert [rules_with(offer) for offer in offered] == [rules_with(meant) for meant in DOUBTS[typed]]


@pytest.mark.parametrize("number", ["- 2", "~2", "2\u00b2", "2-", "1-2", "\u20142"])
def test_no_mark_by_a_number_is_dropped(number):
    assert "is not understood here" in refusal_of(f"{DIES}score {number} points.")


def test_an_offer_keeps_the_sign_and_the_number():
    assert refusal_of(f"{DIES}drwa **3** cards.").endswith(f"{DIES}draw 3 cards.")
    assert refusal_of(f"{DIES}score - 2 points.").endswith(f"{DIES}lose 2 points.")


@pytest.mark.parametrize(
    ("sentence", "played_on"),
    [
        ("When you play this card, draw 2 cards.", "opponent"),
        ("When this card is played, each opponent discards a card.", "any"),
        ("Your other animals cannot be attacked.", "opponent"),
        ("Once a round, as a defence, turn the attack to another of your animals.", "opponent"),
    ],
)
def test_a_card_on_another_players_animal_must_say_who_you_are(sentence, played_on):
    where = {"traits.new.played_on": played_on}
    assert OF_OWNER in refusal_of(sentence, **where)
    rules = rules_with(f"{sentence} {OF_OWNER}", **where)
    assert rules_with(reading(f"{sentence} {OF_OWNER}", **where)) == rules == load_rules(rules, {"deck.new": 4})


IDLE = {
    "When this card is played, remove 1 red token from the bank.": "the bank is empty before the roll",
    "Before the food is rolled, remove 1 token from the bank.": "the bank is empty before the roll",
    "When the round starts, this animal takes 1 red token.": "the bank is empty before the roll",
    "When feeding ends, remove 1 red token from the bank.": "cleared anyway",
    "When this card is played, an opponent's animal loses 1 food.": "no animal has food before feeding",
    "At the end of the round, if this animal is asleep, score 1 point.": "every animal has woken",
    "At the end of the round, if this animal is fed, score 1 point.": "When feeding ends",
    "At the end of the round, if this animal is unfed, score 1 point.": "When feeding ends",
    "At the end of the round, you may spend 1 food to draw a card.": "When feeding ends",
    "At the end of the round, score 1 point for each poisoned animal in play.": "poisoned",
    "At the end of the round, this animal cannot be attacked until the round ends.": "the round is over by then",
    "At the end of the game, this animal gets 1 blue token.": "changes no score",
    "When feeding starts, if this animal has been attacked this round, draw a card.": "no attack has been made",
    "When a fed animal starves, draw a card.": "is not fed",
    "At the end of the game, if this animal has no traits, score 4 points.": '"other traits"',
    "If you have no animals, this animal cannot be attacked.": '"other animals"',
    "If this animal is fed and this animal is unfed, it cannot be attacked.": "contradict",
    "As a defence, if a die shows more than 6, stop the attack.": "can never hold",
    "When this animal eats an animal, the target loses 1 food.": "has left the table",
    "When another animal dies, that animal gets 1 blue token.": "has left the table",
    "As a free action, discard this animal to get 2 blue tokens.": "has left the table",
    "If this animal is fed, it scores 2 more points.": "all food has been cleared",
    "If this animal is fed, draw 1 card more at each deal.": "all food has been cleared",
    "A carnivore that eats this animal loses 1 food.": "the attacker eats later",
    "When an unfed animal takes a red token, draw a card.": "is about to take",
    "When this animal takes a red token, if it has no food, draw a card.": "is about to take",
    "When this animal attacks, if it has not attacked this round, draw a card.": "counts already",
    "When this animal attacks, it ignores Camouflage in this attack.": "keeps the attack from beginning",
    "This animal ignores Piracy.": "that trait is none",
    "When this animal attacks, the target loses this card.": "no other can lose it",
    f"{DIES}you get a new animal with 2 food.": "room for only 1",
    f"{LINK}When feeding starts, each linked animal gets 1 blue token.": "other links too",
    f"{LINK}When this card is played, this animal gets 1 blue token and draw a card.": "at each end",
    "The attacker gets 1 less food for a kill.": "does not say which attack",
}


@pytest.mark.parametrize("typed", IDLE)
def test_a_sentence_that_can_never_do_anything_is_refused_with_the_reason(typed):
    assert IDLE[typed] in refusal_of(typed)


@pytest.mark.parametrize(
    "more",
    [
        {"switches.food_before_development": True},
        {"traits.running.text": "When the round starts, add 1 red token to the bank."},
    ],
)
def test_other_rules_can_give_it_something_to_do(more):
    assert trait_of(rules_with("When this card is played, remove 1 red token from the bank.", **more)).abilities


@pytest.mark.parametrize(
    ("stored", "trigger"),
    [
        (f"{ATTACKED}if a die shows at least 4, stop the attack.", parts.IS_ATTACKED),
        ("When this card is played, remove 1 red token from the bank.", parts.IS_PLAYED),
        (f"Once a turn, {OTHER_ATTACKED.lower()}you may spend 1 food to get 1 blue token.", parts.IS_ATTACKED),
        ("When this animal is attacked by a carnivore, you may discard its running to draw 1 card.", parts.IS_ATTACKED),
        ("Unless this animal is fed, or if this animal is asleep, it cannot be attacked.", 0),
    ],
)
def test_the_rules_of_stored_games_keep_the_meaning_with_which_they_were_played(stored, trigger):
    rules = parse_rules(f'{rules_text(DEFAULT)}\n[traits.new]\nplayed_on = "opponent"\ntext = {json.dumps(stored)}\n')
    assert [ability.trigger for ability in trait_of(rules).abilities] == [trigger]
    assert parse_rules(rules_text(rules)) == rules


def test_a_sentence_of_many_unclear_clauses_is_refused_before_its_readings_are_listed():
    assert "too many ways" in refusal_of(DIES + " and ".join(["discard this card"] * 14))


def test_a_limit_for_each_turn_is_printed_with_the_note_that_a_round_has_several():
    lines = rules_text(DEFAULT, in_words=True).splitlines()
    noted = [line for line in lines if line.endswith("# A round has several turns.")]
    assert len(noted) == 3
    assert noted == [line for line in lines if "Once in each turn, " in line]

"""A trait keeps its designer's words, which decide no game and never say anything else than it does."""

import pytest

from evobalance.config.card_text.own_words import reworded
from evobalance.config.card_text.trait_text import text_of, words_of
from evobalance.config.rulesets.load import load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text

TYPED = "Draw two cards whenever this animal is attacked"


def rules_with(text, **keys):
    return load_rules("default", {"deck.new": 4, "traits.new.text": text} | _of_new(keys))


def _of_new(keys):
    return {f"traits.new.{key}": value for key, value in keys.items()}


def new(rules):
    return next(trait for trait in rules.traits if trait.name == "new")


def test_two_wordings_are_one_card():
    rules = rules_with(TYPED)
    ours = rules_with(text_of(new(rules), rules))
    assert words_of(new(rules), rules) == TYPED != words_of(new(ours), ours)
    assert (rules, repr(rules), rules_text(rules)) == (ours, repr(ours), rules_text(ours))
    assert rules_text(rules, in_words=True) == rules_text(ours, in_words=True)


@pytest.mark.parametrize("typed", [TYPED, "While this animal is fed, it can't be attacked."])
def test_the_words_outlast_storing_and_changes(save, typed):
    rules = rules_with(typed)
    stored = parse_rules(rules_text(rules, with_wording=True))
    saved = load_rules(save("all.toml", rules_text(rules, in_words=True, with_wording=True)))
    assert [new(one).wording for one in (stored, saved, load_rules(stored, _of_new({"points": 2})))] == [typed] * 3


def test_a_preset_has_no_words_of_its_own():
    assert not any(trait.wording for trait in load_rules("time_to_fly").traits)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"number_1": 1}, "Draw one card whenever this animal is attacked"),
        ({"stores": 2}, f"{TYPED}. This animal can store 2 fat."),
        ({"text": "If eaten, draw a card."}, "If eaten, draw a card."),
        ({"wording": "This animal cannot eat."}, "When this animal is attacked, draw 2 cards."),
    ],
)
def test_the_words_follow_a_change(keys, words):
    assert new(load_rules(rules_with(TYPED), _of_new(keys))).wording == words


@pytest.mark.parametrize(
    ("typed", "ours", "words"),
    [
        (TYPED, "Once a round, when this animal is attacked, draw 3 cards.", "Once a round, draw three cards whenever"),
        ("If eaten, draw a card.", "When this animal is eaten, draw 2 cards.", "If eaten, draw 2 cards."),
        (
            "Once per round, if attacked, draw 1 card.",
            "Once a game, when this animal is attacked, draw 1 card.",
            "Once per game, if",
        ),
        (
            "When played, put 2 quill counters on this card. Game end: score 1 point per quill counter on this card.",
            "When this card is played, put 1 quill counter on this card. "
            "At the end of the game, score 1 point for each quill counter on this card.",
            "When played, put 1 quill counter on",
        ),
        ("If eaten, draw a card.", "When this animal starves, draw 1 card.", "When this animal starves, draw 1 card."),
    ],
)
def test_a_fix_is_carried_into_them(typed, ours, words):
    rules = rules_with(typed)
    carried = reworded(new(rules), rules, ours)
    assert carried.startswith(words)
    assert rules_with(carried) == rules_with(ours)

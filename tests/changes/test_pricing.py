"""The search for a price, and the changes of wording that it can fall back on."""

import pytest
from planted_games import rules_with

from evobalance.experiments.changes.pricing import Pricing, Version
from evobalance.experiments.changes.rewording import rewordings

DRAWING = "When this animal is attacked, draw 4 cards."


def searched(effect_of, text=DRAWING, **keys):
    """Each version that is read, until the next would be one of them."""
    pricing = Pricing("card", rules_with({"card": 4}, {"card": {"text": text, **keys}}), tolerance=1)
    read = [pricing.original]
    while True:
        pricing.note(read[-1], effect_of(read[-1]), 0.2)
        if (guess := pricing.best_guess()) is None or pricing.is_read(guess):
            return read, guess
        read.append(guess)


@pytest.mark.parametrize(("slope", "fair"), [(1.3, 4), (0.6, 7), (2.4, 0), (1.3, 1)])
def test_it_finds_the_price_in_few_readings_whatever_a_point_is_worth(slope, fair):
    read, offer = searched(lambda version: slope * (version.points - fair))
    assert not offer.change
    assert abs(slope * (offer.points - fair)) <= 0.7
    assert len(read) <= 4


def test_the_points_of_a_card_for_opponents_count_the_other_way():
    text = "Play this card on an opponent's animal. This animal needs 1 token more."
    _, offer = searched(lambda version: 4 - 1.3 * version.points, text)
    assert offer == Version(3)


def test_a_card_too_strong_at_no_points_needs_more_food():
    _, offer = searched(lambda version: 1.3 * version.points + (-2.6 if version.change else 3))
    assert offer == Version(2, (("extra_food", "1"),))


def test_a_card_that_nothing_mends_gets_no_offer():
    assert searched(lambda version: 20 + version.points)[1] is None


@pytest.mark.parametrize(
    ("text", "weaker", "expected"),
    [
        (DRAWING, True, "When this animal is attacked, draw 2 cards."),
        (DRAWING, False, "When this animal is attacked, draw 6 cards."),
        (DRAWING, True, "Once a round, when this animal is attacked, draw 4 cards."),
        (DRAWING, True, "When this animal is attacked, you may discard 1 card to draw 4 cards."),
        ("When this animal is attacked, lose 2 points.", True, "When this animal is attacked, lose 3 points."),
        (
            "Once a round, as a free action, this animal steals 1 token from another animal.",
            True,
            "Once a round, as a free action, this animal steals 1 token from an opponent's animal.",
        ),
    ],
)
def test_a_wording_follows_from_the_text(text, weaker, expected):
    rules = rules_with({"card": 4}, {"card": {"text": text}})
    [trait] = [trait for trait in rules.traits if trait.name == "card"]
    assert expected in rewordings(trait, rules, weaker=weaker)
    assert expected not in rewordings(trait, rules, weaker=not weaker)


def test_a_wording_that_helps_is_taken_further():
    def effect_of(version):
        text = dict(version.change).get("text", DRAWING)
        return 1.3 * version.points + 3 * (int(text.split()[-2]) - 1)

    assert searched(effect_of)[1] == Version(0, (("text", "When this animal is attacked, draw 1 card."),))


def test_a_price_that_measures_unfair_gives_way_though_the_line_points_to_it():
    pricing = Pricing("card", rules_with({"card": 4}, {"card": {"text": DRAWING}}), tolerance=1)
    for points, effect in ((1, -2.6), (5, -0.5), (5, -0.4), (5, 1.1)):
        pricing.note(Version(points), effect, 0.25)
    assert pricing.best_guess() == Version(4)

"""What is proposed for a card, how the race finds the best of it, and what is then offered. No game is played."""

from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest

from evobalance.config.card_text.trait_text import text_of
from evobalance.experiments.changes.factors import Base
from evobalance.experiments.changes.proposals import Proposal, price_ladders, wording_ladders
from evobalance.experiments.changes.screening import Search
from evobalance.experiments.changes.try_card import _Even
from evobalance.experiments.changes.try_tables import _edits
from evobalance.stats.changes.compared import Tunings
from evobalance.stats.changes.fixes import Version, offers, splits_the_tables
from evobalance.stats.changes.forecast import Reading
from evobalance.stats.inference.estimate import estimate
from evobalance.stats.setting import Setting

DRAWING = "When this animal is attacked, draw 4 cards."
HOARD = "At the end of the game, if this animal has at least 4 fat, score 10 points."
BURDEN = "Play this card on an opponent's animal. This animal cannot attack."


def base_with(text, *changes):
    return Base("default", (f"traits.card.text={text}", "deck.card=4", *changes), (4,), "--allow")


def card_in(rules):
    return next(trait for trait in rules.traits if trait.name == "card")


@pytest.mark.parametrize(
    ("text", "weaker", "expected"),
    [
        (DRAWING, True, "When this animal is attacked, draw 2 cards."),
        (DRAWING, False, "When this animal is attacked, draw 6 cards."),
        (DRAWING, True, "Once a round, when this animal is attacked, draw 4 cards."),
        (DRAWING, True, "When this animal is attacked, you may discard 1 card to draw 4 cards."),
        (HOARD, True, HOARD.replace("10", "7")),
        (HOARD, True, HOARD.replace("4", "5")),
        (HOARD, False, HOARD.replace("4", "2")),
        ("When this animal is attacked, lose 2 points.", True, "When this animal is attacked, lose 3 points."),
        (
            "Once a round, as a free action, this animal steals 1 token from another animal.",
            True,
            "Once a round, as a free action, this animal steals 1 token from an opponent's animal.",
        ),
    ],
)
def test_a_wording_follows_from_the_text(text, weaker, expected):
    rules = base_with(text).with_levels({})

    def texts(weaker):
        ladders = wording_ladders(card_in(rules), rules, weaker=weaker)
        return [rung.levels["traits.card.text"] for ladder in ladders for rung in ladder.rungs]

    assert expected in texts(weaker)
    assert expected not in texts(not weaker)


@pytest.mark.parametrize("weaker", [True, False])
@pytest.mark.parametrize(("points", "food"), [(1, 0), (8, 2)])
def test_points_move_by_at_most_three_and_rise_on_a_strong_card_only_with_extra_food(points, food, weaker):
    base = base_with(DRAWING, f"traits.card.extra_food={food}", f"traits.card.points={points}")
    ladders = price_ladders(card_in(base.with_levels({})), weaker=weaker)
    versions = [card_in(base.with_levels(rung.levels)) for ladder in ladders for rung in ladder.rungs]
    assert 0 < max(abs(one.points - points) for one in versions) <= 3
    assert not weaker or all(one.extra_food > food for one in versions if one.points > points)


def finalists(effect_of, text, *changes):
    """Of a search whose readings have no noise."""
    base, goal = base_with(text, *changes), _Even("card", ["card"], None, tolerance=1)

    def reading(rules):
        return [Reading(1000, {"card": effect_of(card_in(rules), text_of(card_in(rules), rules))}, {"card": 0.1}, {})]

    start = Proposal(base.with_levels({}), {})
    search = Search(goal, base, start, 2, reading(start.rules))
    with suppress(StopIteration):
        field = next(search.asking)
        while True:
            field = search.asking.send([reading(one.rules) for one in field])
    return [one.levels for one in goal.finalists(search, start, reading(start.rules))]


def test_a_slightly_strong_prize_is_first_made_smaller():
    def effect_of(card, text):
        return (int(text.split()[-2]) - 7) / 2 + 1.3 * (card.points - 1) - 9 * card.extra_food - 4 * ("4" not in text)

    first, second = finalists(effect_of, HOARD)
    assert first == {"traits.card.text": HOARD.replace("10", "7")}
    assert second == {"traits.card.points": "0"}


def test_the_points_of_a_card_for_opponents_count_the_other_way():
    assert finalists(lambda card, text: 4 - 1.3 * card.points, BURDEN) == [{"traits.card.points": "3"}]


def test_a_second_change_is_added_where_no_single_one_will_do():
    found = finalists(lambda card, text: 2 * int(text.split()[-2]) + 2 * (card.points - 1), DRAWING)
    assert found[0] == {"traits.card.text": "When this animal is attacked, draw 1 card.", "traits.card.points": "0"}


def test_a_card_that_nothing_mends_has_no_finalist():
    assert finalists(lambda card, text: 20.0, DRAWING) == []


def played(effects, *changes, last_round=0.4, other=0.0):
    """The card at each table size, known to ±0.2 pp."""
    rules, tables = base_with(DRAWING, *changes).with_levels({}), []
    for players, effect in zip((2, 4), effects, strict=False):
        values = [{"card": effect, "swimming": other}.get(card.name, 0.0) for card in rules.cards]
        table = Tunings(Setting(rules, players, ("random",)), [{"bucket_games": np.array([10_000])}])
        rates = {"trait_last_round_rate": np.array([[last_round], [1]]).repeat(len(rules.traits), axis=1)}
        vars(table).update(draw_effects=(estimate(values, 0.1, 10_000),) * 2, pooled=(rates, []))
        tables.append(table)
    return tables


def offered(given, *fixed, kinds=("points",)):
    versions = [Version("card", ["card"], str(n), {}, list(kinds), size=n) for n in range(len(fixed))]
    return offers(versions, given, {str(n): one for n, one in enumerate(fixed)}, tolerance=1).get("card", [])


@pytest.mark.parametrize(
    ("given", "fixed", "is_offered"),
    [
        ([0.6], [0.0], False),
        ([1.0], [0.1], True),
        ([1.3], [1.2], False),
        ([1.3], [-1.6], False),
        ([2.0, 3.0], [-0.5, 0.5], True),
        ([0.2, 3.0], [-0.9, 0.5], False),
    ],
)
def test_an_offer_is_for_a_card_that_is_not_fair_and_is_nearer_to_even_at_every_size(given, fixed, is_offered):
    assert offered(played(given), played(fixed)) == [0] * is_offered


def test_a_version_that_mends_one_table_and_spoils_another_is_known_as_that():
    version = SimpleNamespace(trait="card", cards=["card"])
    assert splits_the_tables(version, played([0.2, 3]), played([-2, 0.5]))
    assert not splits_the_tables(version, played([2, 3]), played([-0.5, 0.5]))


def test_fair_fixes_lead_by_their_size_a_store_of_points_is_last_and_one_that_misses_is_left_out():
    store, missing = played([0.0], "traits.card.points=3", last_round=0.95), played([2.0])
    assert offered(played([4]), store, missing, played([1.0]), played([0.5]), played([0.1])) == [3, 4, 2, 0]
    assert offered(played([4]), played([3.0]), missing) == [1]


def test_a_card_gets_no_credit_for_what_the_fix_of_another_did_to_the_average():
    given = played([-1.3], "traits.swimming.points=20", other=12)
    assert offered(given, played([-0.2])) == []
    assert offered(played([-1.3]), played([-0.2])) == [0]


def test_a_version_that_closes_a_loop_is_offered_whatever_the_verdict():
    assert offered(played([0.1]), played([-0.6]), kinds=["loop"]) == [0]


def test_a_changed_number_is_told_once_with_what_it_counts():
    edits = _edits("Put 2 quill counters on this card.", "Put 1 quill counter on this card.")
    assert list(edits) == ["“1 quill counter” in place of “2 quill counters”"]

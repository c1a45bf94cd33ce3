from itertools import combinations

import pytest

from evobalance.config import limits
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.config.rulesets.table_limits import largest_bank, most_legal_moves

DEFAULT = load_rules("default")
PLAIN = ["swimming", "running", "piracy", "mimicry", "scavenger", "tail_loss"]


def with_deck(cards, changes=None):
    return load_rules(DEFAULT, {f"deck.{card.name}": 0 for card in DEFAULT.cards} | {"deck": cards} | (changes or {}))


def plain_cards(count):
    return {name: min(99, count - 99 * place) for place, name in enumerate(PLAIN) if count > 99 * place}


def test_cards_in_play(refusal):
    check_table(with_deck(plain_cards(500)), 4)
    check_table(with_deck(plain_cards(250)), 8)
    assert "501 cards in play with 2 players are past the limit of 500" in refusal(with_deck, plain_cards(501))
    assert "502 cards in play with 5 players (two decks)" in refusal(check_table, with_deck(plain_cards(251)), 5)


def test_a_deck_must_last_for_the_deal(refusal):
    check_table(with_deck({"running": 24}), 4)
    assert "23 cards are too few to deal 6 each to 4" in refusal(check_table, with_deck({"running": 23}), 4)


@pytest.mark.parametrize("players", [1, 9, "4", 4.0, None])
def test_table_sizes(refusal, players):
    assert "from 2 to 8" in refusal(check_table, DEFAULT, players)


def test_kinds_of_card(refusal):
    pairs = ["/".join(pair) for pair in combinations([trait.name for trait in DEFAULT.traits], 2)]
    assert len(with_deck(dict.fromkeys(pairs[:100], 1)).cards) == 100
    assert "101 kinds of card are past the limit of 100" in refusal(with_deck, dict.fromkeys(pairs[:101], 1))


def test_traits(refusal):
    def with_new_traits(count):
        names = [f"new{number}" for number in range(count)]
        return with_deck(dict.fromkeys(names, 1), {"traits": {name: {} for name in names}})

    assert len(with_new_traits(29).traits) == 48
    assert "49 traits are past the limit of 48" in refusal(with_new_traits, 30)


def test_the_bank_counts_added_food(refusal):
    rules = load_rules(DEFAULT, {"traits.swimming.adds_food": 23, "food.3": "2d6+4", "food.4": "2d6+5"})
    check_table(rules, 3)
    assert "could reach 201, past the limit of 200" in refusal(check_table, rules, 4)
    assert largest_bank(rules, 5) == 20 + 2 * 8 * 23


def test_a_link_adds_food_once():
    assert largest_bank(load_rules(DEFAULT, {"traits.symbiosis.adds_food": 40}), 2) == 8 + 4 * 40


def test_a_card_adds_food_by_one_of_its_traits_only():
    rules = with_deck({"running/piracy": 12}, {"traits.running.adds_food": 2, "traits.piracy.adds_food": 3})
    assert largest_bank(rules, 2) == 8 + 12 * 3


def test_the_bound_on_moves_covers_one_player_holding_everything():
    # One card of each of the three kinds is in the hand, and the other 497 are animals.
    cards = plain_cards(497) | {"symbiosis": 1, "cooperation": 1, "communication": 1}
    link_moves = 497 * 496 + 2 * (497 * 496 // 2)
    assert link_moves < most_legal_moves(with_deck(cards), 2) < 1.02 * link_moves


def test_the_bound_on_moves_covers_a_table_of_hunters():
    rules = with_deck(plain_cards(400), {f"traits.{name}": {"kill_food": 1, "steals": 1} for name in PLAIN})
    assert most_legal_moves(rules, 2) > 2 * 200 * 199


def test_legal_moves(refusal):
    links = {f"symbiosis/{name}": 1 for name in PLAIN[:5]}
    assert "legal moves at once, past the limit of 1,000,000" in refusal(with_deck, plain_cards(495) | links)


def test_file_size(save, refusal):
    assert "past the limit of 5 MB" in refusal(load_rules, save("big.toml", b"#" * (limits.MAX_FILE_BYTES + 1)))


def test_a_chain_of_files(save, refusal):
    save("0.toml", "extends = 'default'")
    for number in range(1, 20):
        save(f"{number}.toml", f"extends = '{number - 1}.toml'")
    assert load_rules("18.toml") == DEFAULT
    assert "past the limit of 20" in refusal(load_rules, "19.toml")


def test_a_text_that_could_offer_too_many_choices_is_refused(variant, refusal):
    text = "As a free action, discard a card to move a trait to another animal."
    assert variant(f'deck.new = 4\ntraits.new.text = "{text}"')
    assert "legal moves at once" in refusal(variant, f'deck.new = 40\ntraits.new.text = "{text}"')

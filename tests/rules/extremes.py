"""The fullest tables that the limits allow. test_extremes.py runs this file with Numba's bounds checking on."""

import random

import pytest
from case_boards import laid_out
from whole_state import check_state

from evobalance.config import limits
from evobalance.config.limits import MAX_CARDS
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.sim import vocabulary as v
from evobalance.sim.step import apply_move, list_moves
from evobalance.sim.table import new_game, start_game
from evobalance.stories.notation import Notation

BASE = load_rules("default")
NEW_TRAITS = [f"new{number}" for number in range(limits.MAX_TRAITS - len(BASE.traits))]
DICE = [6, 1] * 1000


def labels(count):
    notation = Notation(BASE, new_game(BASE, 2))
    notation.label_newborn(count)
    return notation.labels


def make(board, *moves):
    for text in moves:
        move, count = board.notation.read(text, board.game.prey), list_moves(board.game)
        assert move in board.game.moves[:count], text
        board.make(move)


def play_out(game, rules, cards, choose=lambda count: 0):
    """By default the first move, which is `pass` only when nothing else is left."""
    while count := list_moves(game):
        apply_move(game, game.moves[choose(count)])
        if game.moves_made % 200 == 0:
            check_state(game, rules, cards)
    check_state(game, rules, cards)


def test_bounds_checking_is_really_on():
    _, board = laid_out({"player": [{"hand": ["piracy"]}, {}]})
    move = board.notation.read("animal from piracy", 0)
    board.game.animal_count = MAX_CARDS
    with pytest.raises(IndexError):
        apply_move(board.game, move)
    board.game.players[0].kind_count = 10_000
    with pytest.raises(IndexError):
        list_moves(board.game)


def test_one_player_holds_every_card_as_an_animal():
    kinds = [card.name for card in BASE.cards]
    hand = ["piracy"] * (MAX_CARDS - len(kinds)) + kinds
    _, board = laid_out({"player": [{}, {"hand": hand}], "dice": DICE})
    make(board, "pass")
    for card in hand[: -len(kinds)]:
        board.make(board.notation.read(f"animal from {card}", 0))
    assert list_moves(board.game) > 500_000
    make(board, *(f"animal from {card}" for card in kinds))
    assert board.game.players[1].animal_count == MAX_CARDS
    play_out(board.game, board.rules, MAX_CARDS)
    assert board.game.players[1].discards == MAX_CARDS - 8


def test_one_animal_takes_every_trait_at_the_largest_numbers():
    largest = {"extra_food": 99, "points": 99, "stores": 99}
    changes = {f"traits.{name}": largest | {"stackable": True} for name in NEW_TRAITS}
    changes |= {f"deck.{name}": 1 for name in NEW_TRAITS} | {"traits.scavenger.excludes": False}
    single = [trait.name for trait in BASE.traits if not trait.link]
    links = [f"{trait.name} A B" for trait in BASE.traits if trait.link]
    hunter = ["carnivorous", "swimming", "sharp_vision", "high_body_weight"]
    stacked = (NEW_TRAITS * 20)[: MAX_CARDS - 3 - len(single + links + hunter)]
    giant = {"traits": single + stacked, "fat": 99 * len(stacked)}
    players = [{"animals": {"C": {"traits": hunter}}}, {"animals": {"A": giant, "B": {}}, "links": links}]
    _, board = laid_out({"set": changes, "phase": "feeding", "bank": limits.MAX_BANK, "dice": DICE, "player": players})
    assert board.game.animals[1].traits == 2**limits.MAX_TRAITS - 1
    make(board, "attack C A", "drop new0", "pass")
    assert list_moves(board.game) > 45_000
    make(board, "burn A 45000")
    play_out(board.game, board.rules, MAX_CARDS, lambda count: max(count - 2, 0))


def test_every_card_is_a_link_and_every_link_gives():
    herd = labels(23)
    pairs = [(one, other) for place, one in enumerate(herd) for other in herd[:place]]
    links = [f"{kind} {one} {other}" for kind in ("cooperation", "communication") for one, other in pairs]
    links = links[: MAX_CARDS - 2 * len(herd)]
    players = [{"animals": {label: {"traits": ["parasite"]} for label in herd}, "links": links}, {}]
    position = {"set": {"traits.parasite.extra_food": 99}, "phase": "feeding", "bank": limits.MAX_BANK}
    _, board = laid_out(position | {"player": players})
    board.game.telling = True
    make(board, "feed A")
    assert board.game.event_count > 440
    play_out(board.game, board.rules, MAX_CARDS)
    assert board.game.players[0].discards == MAX_CARDS


def test_the_largest_deck_with_eight_players():
    names = NEW_TRAITS + [trait.name for trait in BASE.traits if not trait.link]
    new_cards = ["/".join(names[n % 41 : n % 41 + 3 + n // 41]) for n in range(limits.MAX_CARD_KINDS - len(BASE.cards))]
    changes = {f"traits.{name}": {"like": BASE.traits[n % 3].name} for n, name in enumerate(NEW_TRAITS)}
    changes |= {f"deck.{card}": 2 for card in new_cards} | {"deck.swimming": 14, "food.8": "20d6+80"}
    rules = load_rules("default", changes)
    check_table(rules, limits.MAX_PLAYERS)
    game = new_game(rules, limits.MAX_PLAYERS)
    game.telling = game.counting = True
    for number in range(3):
        start_game(game, 0, number)
        assert (game.deck_size, len(rules.cards), len(rules.traits)) == (MAX_CARDS, 100, 48)
        play_out(game, rules, MAX_CARDS, random.Random(number).randrange)


def test_the_longest_game_deals_two_cards_a_round():
    _, board = laid_out({"deck": ["piracy"] * MAX_CARDS, "dice": DICE, "player": [{}, {}], "set": {"game.refill": 1}})
    play_out(board.game, board.rules, MAX_CARDS, lambda count: count - 1)
    assert (board.game.phase, board.game.round) == (v.OVER, MAX_CARDS // 2 + 1)

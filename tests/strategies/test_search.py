from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from case_boards import laid_out
from positions_in_play import Table

from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.search import decider as searching
from evobalance.strategies.search.determinize import determinize

RULES = load_rules("default")


@pytest.mark.slow
def test_search_finds_the_win_that_its_bot_misses():
    mine = {"animals": {"A": {"traits": ["carnivorous"]}}}
    theirs = {"animals": {"B": {"traits": ["grazing"]}, "C": {"traits": ["piracy"], "food": 1}}}
    _, board = laid_out({"phase": "feeding", "player": [mine, theirs]})
    board.legal_moves()
    # It goes for hungry prey, which would have starved anyway.
    misled = load_strategy("generalist", RULES, 2)
    misled = replace(misled, weights=misled.weights | {"attacking.harm": -0.2, "attacking.harm_to_leader": 0.0})
    moves = []
    for bot in (misled, replace(misled, kind="search", playouts=40)):
        decider = make_decider(bot, RULES, 2)
        moves.append(board.notation.write(decider.function(board.game, decider.own)))
    assert moves == ["attack A B", "attack A C"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["search", "master"])
def test_the_same_position_gets_the_same_move_whatever_came_before(name):
    table, copy = Table(RULES, 3), Table(RULES, 3)
    bot = replace(load_strategy(name, RULES, 3), playouts=24)
    seasoned = make_decider(bot, RULES, 3)
    for _ in table.positions(1, every=12):
        copy.take_position(table)
        first = copy.ask(seasoned)
        copy.take_position(table)
        assert copy.ask(make_decider(bot, RULES, 3)) == first


def test_a_guess_keeps_what_is_seen_and_uses_only_unseen_cards():
    table, world = Table(RULES, 4), Table(RULES, 4)
    changed = 0
    for number, game in enumerate(table.positions(2, every=9)):
        world.take_position(table)
        guess, me = world.game, game.to_move
        determinize(guess, np.zeros(100, np.int16), 5, number)
        assert (guess.players[me].hand == game.players[me].hand).all()
        assert [seat.hand.sum() for seat in guess.players] == [seat.hand_size for seat in game.players]

        cards = Counter(draw.card for draw in guess.deck[guess.drawn : guess.deck_size])
        cards += Counter(dict(enumerate(sum(seat.hand for seat in guess.players))))
        cards += Counter(animal.card for animal in game.animals[: game.animal_count] if animal.owner == me)
        pieces = game.pieces[: game.piece_count]
        cards += Counter(piece.card for piece in pieces if not piece.removed or game.animals[piece.animal].owner == me)
        assert all(cards[kind] <= card.copies for kind, card in enumerate(RULES.cards))
        changed += (guess.players[me - 1 if me else 3].hand != game.players[me - 1 if me else 3].hand).any()
    assert changed > number / 3


@pytest.mark.slow
def test_master_takes_its_opponents_for_rival_and_search_for_itself(monkeypatch):
    asked = []
    monkeypatch.setattr(
        searching, "make_decider", lambda bot, *table: asked.append(bot.name) or make_decider(bot, *table)
    )
    for name in ("search", "master"):
        own = make_decider(load_strategy(name, RULES, 4), RULES, 4).own
        assert (own.ask_own.data == own.ask_others.data) == (name == "search")
    assert asked == ["rival"]

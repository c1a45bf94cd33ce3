"""The house rules that act before a case can begin, and the bots and statistics under all of them."""

from collections import Counter

import numpy as np
import pytest
from planted_games import OneByOne, job_of, rules_with, sums_of, tables_of
from positions_in_play import Table

from evobalance.config.rulesets.load import load_rules
from evobalance.sim.hands import add_to_hand, empty_hand, enforce_hand_limit
from evobalance.sim.moves import unpack
from evobalance.sim.step import settle
from evobalance.sim.table import new_game, start_game
from evobalance.sim.vocabulary import DISCARD, DISCARDING
from evobalance.stats.tables.cards import cards_table

TIGHT = {
    "game": {"hand_limit": 3, "cards_per_round": 2, "traits_per_animal": 1, "animal_limit": 2, "cards_in_play": 60},
    "switches.food_before_development": True,
}
SHORT = {"game": {"hand_size": [4, 6, 8], "cards_in_play": 70, "rounds": 4, "hand_limit": 5, "round_points": 1}}


def test_hands_go_by_seat_and_each_game_sets_other_cards_aside():
    rules = load_rules("default", {"game": {"hand_size": [2, 3, 5], "decks": 2, "cards_in_play": 100}})
    game, seen = new_game(rules, 4), set()
    for number in range(5):
        start_game(game, 0, number)
        assert [player.hand_size for player in game.players[:4]] == [2, 3, 5, 5]
        assert (game.deck_size, game.set_aside) == (100, 68)
        assert np.bincount(game.deck["card"][:168]).tolist() == [2 * card.copies for card in rules.cards]
        seen.add(tuple(np.bincount(game.deck["card"][:100])))
    assert len(seen) == 5


def test_the_opening_hand_is_held_to_the_limit_too():
    game = new_game(load_rules("default", {"game": {"hand_size": [4, 6], "hand_limit": 5}}), 3)
    start_game(game, 0, 0)
    assert (game.phase, game.to_move) == (DISCARDING, 1)


@pytest.mark.parametrize("bot", ["random", "generalist", "expert"])
def test_bots_choose_only_legal_moves(bot):
    table, actions = Table(load_rules("default", TIGHT), 3), Counter()
    decider = table.decider(bot)
    for game in table.positions(games=6):
        legal = game.moves[: game.move_count].tolist()
        move = table.ask(decider)
        assert move in legal
        actions[unpack(move)[0]] += 1
    assert actions[DISCARD] > 50


@pytest.mark.parametrize("bot", ["expert", "rival"])
def test_a_tuned_bot_discards_a_blank_card_before_a_good_one(bot):
    rules = rules_with({"blank": 4}, {"blank": {"points": 0}}, **{"game.hand_limit": 6})
    table, names = Table(rules, 4), [card.name for card in rules.cards]
    start_game(table.game, 0, 0)
    empty_hand(table.game.players[0])
    for name in ["blank", *3 * ["tail_loss", "piracy"]]:
        add_to_hand(table.game.players[0], names.index(name))
    enforce_hand_limit(table.game)
    settle(table.game)
    table.list_moves()
    action, card, *_ = unpack(table.ask(table.decider(bot)))
    assert (action, names[card]) == (DISCARD, "blank")


def test_rates_count_only_the_copies_that_were_drawn():
    job = job_of(load_rules("default", SHORT))
    games, drawn, animals = OneByOne(job), Counter(), Counter()
    for number in range(100):
        games.start(number)
        game = games.finish()
        drawn.update(game.deck["card"][: game.drawn].tolist())
        animals.update(game.animals["card"][: game.animal_count].tolist())
    cards = tables_of(job, 100)["cards"]
    assert drawn.total() < 100 * 70
    assert cards.animal_rate.tolist() == pytest.approx([100 * animals[card] / drawn[card] for card in range(20)])


def test_cards_that_are_all_alike_show_no_effect_when_many_are_never_drawn():
    names = [f"plain_{letter}" for letter in "abcdefghij"]
    rules = rules_with(dict.fromkeys(names, 8), {name: {"like": "running"} for name in names}, alone=True, **SHORT)
    covered = []
    for seed in range(30):
        job = job_of(rules, seed=seed)
        cards = cards_table(job.setting, sums_of(job, 400), tolerance=1)
        covered += list((cards["draw_effect_low"] < 0) & (cards["draw_effect_high"] > 0))
    assert 0.92 < np.mean(covered) < 0.985

"""Bots and tallies under any rules. test_extremes.py runs this file with Numba's bounds checking on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted_games import OneByOne, job_of
from random_rules import expansions, seeded, tables
from whole_state import check_state

from evobalance.config.limits import MAX_CARDS, MAX_NUMBER
from evobalance.config.rulesets.load import load_rules
from evobalance.running.retelling import retell
from evobalance.running.worker import play_block
from evobalance.sim.step import apply_move, list_moves
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy

GO_ON = np.zeros(1, np.uint8)


@seeded(150)
@given(tables(texts=2**32))
def test_a_batch_stays_within_its_arrays_and_a_replay_plays_the_same_game(table):
    rules, players = table
    job = Job(rules, players, tuple(load_strategy(name, *table) for name in ("expert", "random")), 0, random_bar=True)
    _, tally = play_block(job, range(10), GO_ON)
    assert np.allclose(tally.wins.sum(axis=1), 1)
    again = retell(job, 9, GO_ON, 50_000).rows
    assert again["score"].tolist() == tally.scores[9].tolist()
    assert again["moves"][0] == tally.games["moves"][9]


def play_checking(rules, players, seed):
    game, rng = OneByOne(job_of(rules, players=players, seed=seed)).start(0), np.random.default_rng(seed)
    while count := list_moves(game):
        assert game.moves_made < 100_000
        if rng.random() < (0.3 if game.task_count else 0.03):
            check_state(game, rules, game.deck_size)
        apply_move(game, game.moves[rng.integers(count)])
    check_state(game, rules, game.deck_size)


@seeded(90)
@given(tables(texts=2**32), st.integers(0, 2**32))
def test_cards_are_conserved_and_there_is_always_a_move_until_the_game_ends(table, seed):
    play_checking(*table, seed)


@pytest.mark.parametrize("players", range(2, 9))
def test_the_expansions_and_their_mix_at_every_table(players):
    for seed, rules in enumerate(expansions()):
        play_checking(rules, players, seed)


@pytest.mark.parametrize("players", [2, 5, 8])
def test_the_expansions_with_the_most_cards_and_food_for_all(players):
    for seed, rules in enumerate(expansions()):
        decks = MAX_CARDS // sum(card.copies for card in rules.cards)
        crowded = {"game.decks": decks, "game.hand_size": 40, f"food.{players}": MAX_NUMBER}
        play_checking(load_rules(rules, crowded), players, seed)

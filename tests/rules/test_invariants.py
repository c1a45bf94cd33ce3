"""What holds under any rules, for any number of players, whatever legal moves they make."""

import random

from hypothesis import given
from hypothesis import strategies as st
from random_rules import seeded, tables
from whole_state import check_state, position_of

from evobalance.sim import vocabulary as v
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.loop import Seats, play_on, write_deciders
from evobalance.sim.moves import action_of
from evobalance.sim.rng import below
from evobalance.sim.state import Game
from evobalance.sim.step import apply_move, list_moves
from evobalance.sim.table import copy_game, new_game, start_game
from evobalance.strategies.random_bot import Lots, choose_at_random, draw_bits

LONGEST_GAME = 2_000_000
MOST_MOVES_TRIED = 12  # of one position; past this, each kind of action is still tried


@kernel
def never_pass(game: Game, lots: Lots) -> int:
    """`pass` is listed last, so this drags each phase out for as long as the rules let it."""
    return game.moves[below(draw_bits(game), list_moves(game) - 1)]


def seats_of(chooser):
    callback, seats = Callback(chooser, Lots.new()), Seats.new()
    write_deciders(seats.deciders, [callback] * len(seats.deciders))
    return seats, callback


def games(examples):
    drawn = given(tables(), st.integers(0, 2**63 - 1), st.sampled_from([choose_at_random, never_pass]))
    return lambda test: seeded(examples)(drawn(test))


def started(table, seed):
    game = new_game(*table)
    start_game(game, seed, 0)
    return game


@games(40)
def test_every_state_is_sound_and_every_game_ends(table, seed, chooser):
    game, (seats, _callback) = started(table, seed), seats_of(chooser)
    while game.phase != v.OVER:
        check_state(game, table[0], game.deck_size)
        assert game.moves_made < LONGEST_GAME
        play_on(game, seats, 1 + game.moves_made // 30)  # every move at first, and ever fewer of a long game
    check_state(game, table[0], game.deck_size)


@games(25)
def test_every_listed_move_applies(table, seed, chooser):
    game, copy, (seats, _callback) = started(table, seed), new_game(*table), seats_of(chooser)
    dice = random.Random(seed)
    while not play_on(game, seats, dice.randint(1, 20 + game.moves_made // 2)):
        moves = game.moves[: list_moves(game)].tolist()
        one_of_each = {action_of(move): move for move in moves}
        for move in {*dice.sample(moves, min(len(moves), MOST_MOVES_TRIED)), *one_of_each.values()}:
            copy_game(game, copy)
            apply_move(copy, move)
            check_state(copy, table[0], game.deck_size)


@games(40)
def test_a_copy_plays_on_exactly_as_the_original_even_on_a_used_table(table, seed, chooser):
    game, copy, (seats, _callback) = started(table, seed), started(table, seed // 2 + 1), seats_of(chooser)
    assert play_on(copy, seats, LONGEST_GAME)
    play_on(game, seats, seed % copy.moves_made)
    copy_game(game, copy)
    assert position_of(copy) == position_of(game)
    assert play_on(game, seats, LONGEST_GAME)
    assert play_on(copy, seats, LONGEST_GAME)
    assert position_of(copy) == position_of(game)


@games(25)
def test_a_game_does_not_depend_on_the_one_played_before_it(table, seed, chooser):
    fresh, used, (seats, _callback) = started(table, seed), started(table, seed // 2 + 1), seats_of(chooser)
    play_on(used, seats, LONGEST_GAME)
    start_game(used, seed, 0)
    for game in (fresh, used):
        assert play_on(game, seats, LONGEST_GAME)
        game.hunter = game.prey = game.ignored = game.spared = game.named = (
            0  # of the last attack, if this game had none
        )
    assert position_of(used) == position_of(fresh)

"""Rule 2.3: change the hidden cards and the future dice, and the decision stays the same."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from case_boards import played
from positions_in_play import Table, change_what_is_hidden

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.sim import state
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record, bytes_of
from evobalance.sim.rng import mix
from evobalance.sim.state import Game, Long
from evobalance.sim.table import copy_game, new_game
from evobalance.sim.vocabulary import ALIVE, DEFENCE, DEVELOPMENT, FEEDING
from evobalance.strategies.files.loading import built_in_strategies, load_strategy
from evobalance.strategies.plugins.observation import Observation
from evobalance.strategies.search.determinize import determinize

EXPANSION = Path(__file__).parents[2] / "examples" / "expansion.toml"
HOUSE_RULES = ["game.hand_limit=3", "game.cards_in_play=70", "switches.food_before_development=true"]
TABLES = [
    ("default", 4),
    *(pytest.param(table, marks=pytest.mark.slow) for table in [("publisher", 2), (EXPANSION, 5)]),
    pytest.param(("default", 3, HOUSE_RULES), marks=pytest.mark.slow),
    pytest.param(("time_to_fly", 4, ["deck.anglerfish=24"]), marks=pytest.mark.slow),
]
SEARCHERS = ("search", "master")  # slow to compile
BUILT_INS = [pytest.param(name, marks=[pytest.mark.slow] * (name in SEARCHERS)) for name in built_in_strategies()]
SECRETS = ("deck", "hand", "face-down card", "discarded animal", "discarded trait", "food dice", "escape dice")


@pytest.fixture(scope="module", params=TABLES, ids=["default", "publisher", "expansion", "house rules", "anglerfish"])
def twins(request):
    """Pairs of tables that the player to move cannot tell apart."""
    return twin_positions(*request.param)


def twin_positions(source, players, changes=(), *, last_round=False):
    rules, rng = load_rules(source, changes), np.random.default_rng(0)
    table, one, other = (Table(rules, players) for _ in range(3))
    stored = []
    for game in table.positions(
        games=(80 // players**2 if last_round else 20 // players), every=3 if last_round else 15
    ):
        if last_round and not game.last_round:
            continue
        other.take_position(table)
        change_what_is_hidden(other.game, rng)
        stored.append((table.position().copy(), other.position().copy()))

    def each_pair():
        for pair in stored:
            for side, position in zip((one, other), pair, strict=True):
                side.position()[:] = position
                side.list_moves()
            yield one, other

    each_pair.table = table
    each_pair.in_last_round = lambda: twin_positions(source, players, changes, last_round=True)
    return each_pair


def changed_decisions(twins, decider):
    return sum(one.ask(decider) != other.ask(decider) for one, other in twins())


def quick_decider(table, name):
    strategy = load_strategy(name, table.rules, table.players)
    return table.decider(replace(strategy, playouts=12) if name == "search" else strategy)


def test_the_positions_are_many_and_of_every_phase(twins):
    phases = [one.game.phase for one, _ in twins()]
    assert len(phases) >= 30
    assert set(phases) >= {DEVELOPMENT, FEEDING, DEFENCE}


@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_goes_by_what_its_player_may_see(twins, name):
    assert changed_decisions(twins, quick_decider(twins.table, name)) == 0


def clear_the_next_animal(game):
    """The network tries plans out in its place, which is no part of the position yet."""
    for places in (game.animals, game.marks, game.counters):
        np.asarray(places)[game.animal_count] = 0
    game.living[game.living_count] = 0


@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_changes_nothing_but_its_own_random_numbers(twins, name):
    decider = quick_decider(twins.table, name)
    for table, _ in twins():
        game = table.game
        clear_the_next_animal(game)
        before, moves = table.position().copy(), game.moves[: game.move_count].copy()
        stream = game.players[game.to_move].stream
        table.ask(decider)
        game.players[game.to_move].stream = stream
        clear_the_next_animal(game)
        assert np.array_equal(table.position(), before)
        assert np.array_equal(game.moves[: game.move_count], moves)


@pytest.mark.slow
@pytest.mark.parametrize("name", SEARCHERS)
def test_a_searcher_plays_out_the_same_guesses(twins, name):
    """Few playouts seldom change a decision, so look at the last playout itself, and at what the network made of it."""
    twins = twins.in_last_round() if name == "master" else twins  # it searches no other
    decider, endings = quick_decider(twins.table, name), set()
    for tables in twins():
        worlds = set()
        for table in tables:
            world = decider.own.world
            world.deck_size, chances = 0, decider.own.bot.chances  # in case there is nothing to play out
            chances[:] = 0
            move = table.ask(decider)
            deck = bytes(draw.card for draw in world.deck[table.game.drawn : world.deck_size])
            worlds.add(
                (deck, world.moves_made, world.food_seed, *chances, move, *(player.score for player in world.players))
            )
        assert len(worlds) == 1
        endings |= worlds
    assert len(endings) > (15 if name == "search" else 5)
    assert any(ending[3] for ending in endings) == (name == "master")


def test_what_a_plug_in_is_given_is_the_same_to_the_last_byte(twins):
    first = evobalance.strategy(compiled=False)(lambda view, moves, rng: 0)
    deciders = [twins.table.decider(first) for _ in range(2)]
    for tables in twins():
        copies = []
        for table, decider in zip(tables, deciders, strict=True):
            table.ask(decider)
            observation = decider.own.observation
            used = bytes_of(observation)[: Observation.offset_of("listed") + 8 * observation.listed_count]
            copies.append(used.tobytes() + observation.moves[: table.game.move_count].tobytes())
        assert copies[0] == copies[1]


ATTACK_ON_A_BARE_ANIMAL = """
rules = "time_to_fly"
phase = "feeding"
bank = 2
steps = [{steps}]
[[player]]
animals.A = {{ traits = ["carnivorous"] }}
[[player]]
animals.B = {{ card = "piracy" }}
animals.X = {{ card = "{card}" }}
"""


def test_nothing_that_a_bot_reads_shows_that_an_opponent_declined_to_turn_an_anglerfish_over():
    first, seen = evobalance.strategy(compiled=False)(lambda view, moves, rng: 0), []
    for card, steps in (("anglerfish", '"attack A B", "decline"'), ("shell", '"attack A B"')):
        board, _ = played(ATTACK_ON_A_BARE_ANIMAL.format(card=card, steps=steps))
        decider = Table(board.rules, 2).decider(first)
        board.legal_moves()
        decider.function(board.game, decider.own)
        observation = decider.own.observation
        seen.append(
            (bytes_of(observation)[: Observation.offset_of("listed") + 8 * observation.listed_count].tobytes(),)
        )
        seen[-1] += (board.game.moves_made, board.game.turn, board.game.piece_count)  # which built-in bots hash
    assert seen[0] == seen[1]


@pytest.mark.slow
def test_search_guesses_which_animals_are_anglerfish():
    rules, guesses = load_rules("time_to_fly", ["deck.anglerfish=24"]), set()
    table, world, unseen = Table(rules, 4), new_game(rules, 4), np.zeros(100, np.int16)
    game = next(game for game in table.positions(games=1) if game.phase == FEEDING)
    theirs = next(animal.id for animal in game.animals[: game.animal_count] if animal.owner != game.to_move)
    for number in range(40):
        copy_game(game, world)
        determinize(world, unseen, 0, number)
        is_anglerfish = rules.cards[world.animals[theirs].card].name == "anglerfish"
        assert is_anglerfish == any(held.piece == state.SECRETS + theirs for held in world.held[: world.held_count])
        guesses.add(is_anglerfish)
    assert guesses == {False, True}


class Spy(Record):
    secret: Long


@kernel
def cheat(game: Game, spy: Spy) -> int:
    """Chooses by one of the SECRETS."""
    opponent = (game.to_move + 1) % game.player_count
    seen = 0
    if spy.secret == 0 and game.drawn < game.deck_size:
        seen = game.deck[game.drawn].card
    for card in range(game.rules.card_count * (spy.secret == 1)):
        seen += (card + 1) * game.players[opponent].hand[card]
    for number in range(game.animal_count):
        animal = game.animals[number]
        if animal.owner == opponent and spy.secret == (2 if animal.fate == ALIVE else 3):
            seen = animal.card
    for number in range(game.piece_count):
        piece = game.pieces[number]
        if spy.secret == 4 and piece.removed and game.animals[piece.animal].owner == opponent:
            seen = piece.card
    if spy.secret >= 5:
        seen = mix(game.food_seed if spy.secret == 5 else game.escape_stream, game.round) % 6
    return game.moves[seen % game.move_count]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_bot_that_peeks_is_caught(twins, secret):
    spy = Spy.new()
    spy.secret = SECRETS.index(secret)
    assert changed_decisions(twins, Callback(cheat, spy)) > 0

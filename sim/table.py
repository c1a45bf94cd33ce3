"""Making, starting and copying games."""

import numpy as np
from numpy.typing import NDArray

from evobalance.config.card_text.parts import NOT_ON
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import Rules
from evobalance.sim.abilities.budget import refusal
from evobalance.sim.abilities.holding import begin_text
from evobalance.sim.abilities.standing import stands
from evobalance.sim.hands import deal, empty_hand
from evobalance.sim.jit.kernel import kernel, rare
from evobalance.sim.jit.primitives import copy_start
from evobalance.sim.rng import CHOICES, ESCAPES, FOOD, SHUFFLE, below, mix, stream_seed
from evobalance.sim.rounds import open_round
from evobalance.sim.rulebook import write_rulebook
from evobalance.sim.state import ON_PIECES, ON_PLAYERS, SECRETS, STAND_INS, Game
from evobalance.sim.step import settle
from evobalance.sim.vocabulary import NO_ANIMAL, NOBODY

_SCALARS_SIZE = Game.offset_of("players")
_NEVER_STOP = np.zeros(1, np.uint8)


def new_game(rules: Rules, players: int, stop: NDArray[np.uint8] = _NEVER_STOP) -> Game:
    """An empty table, to be used again and again. Setting `stop[0]` halts its loop; keep that array alive."""
    game = Game.new()
    write_rulebook(game.rules, rules, players)
    game.player_count = players
    game.scripted_dice = NOBODY
    game.stop_flag = stop.ctypes.data
    game.refusal = id(refusal(tuple(trait.label for trait in rules.traits_and_game), players))
    for seat in range(players * bool(rules.text)):
        stand_in, piece = game.animals[STAND_INS + seat], game.pieces[STAND_INS + seat]
        stand_in.id = piece.animal = piece.partner = STAND_INS + seat
        stand_in.owner, stand_in.fate, piece.trait, piece.played_by = seat, NO_ANIMAL, game.rules.game_text, seat
    return game


@kernel
def seed_streams(game: Game, seed: int, number: int) -> None:
    game.food_seed = stream_seed(seed, number, FOOD)
    game.escape_stream = stream_seed(seed, number, ESCAPES)
    for seat in range(game.player_count):
        game.players[seat].stream = stream_seed(seed, number, CHOICES + seat)


@kernel
def start_game(game: Game, seed: int, number: int) -> None:
    """Up to the first decision."""
    deal_game(game, seed, number)
    open_round(game)
    settle(game)


@kernel
def deal_game(game: Game, seed: int, number: int) -> None:
    """Rules 2.1 and 2.2. Player 0 is the one who won the roll to start. Bars and scripted dice stay as they are."""
    game.number = number
    game.moves_made = game.turn = game.attacks_begun = game.open_attack = game.bank = game.added_food = (
        game.dice_used
    ) = 0
    game.first = game.animal_count = game.living_count = game.piece_count = 0
    game.drawn = game.dealt = game.round = game.event_count = game.discard_count = game.stocked = 0
    game.listening = game.standing = game.held_count = game.loose_count = game.work = 0
    game.task_count = game.triggered_count = game.chain_count = 0
    game.has_reached_cap = False
    for seat in range(game.player_count):
        player = game.players[seat]
        empty_hand(player)
        player.score = player.discards = player.powers = player.usable = player.stolen = 0
        player.animal_count = player.link_count = player.blue_links = 0
        player.due = game.rules.hand_sizes[seat]
    seed_streams(game, seed, number)

    game.deck_size, game.set_aside = game.rules.cards_used, game.rules.deck_size - game.rules.cards_used
    shuffle = stream_seed(seed, number, SHUFFLE)
    for place in range(game.rules.deck_size):  # Fisher and Yates, inside out
        other = below(mix(shuffle, place), place + 1)
        game.deck[place].card = game.deck[other].card
        game.deck[other].card = game.rules.deck[place]
    if game.rules.has_abilities:
        begin_text(game)
    deal(game)


@kernel
def copy_game(source: Game, target: Game) -> None:
    """Copy the position onto a table with the same rules. List its moves again before you use them."""
    copy_start(source, target, _SCALARS_SIZE)
    for seat in range(source.player_count):
        target.players[seat] = source.players[seat]
    for number in range(source.animal_count):
        target.animals[number] = source.animals[number]
    for place in range(source.living_count):
        target.living[place] = source.living[place]
    for number in range(source.piece_count):
        target.pieces[number] = source.pieces[number]
    for place in range(source.deck_size + source.set_aside):
        target.deck[place] = source.deck[place]
    for place in range(source.discard_count):
        target.discarded[place] = source.discarded[place]
    for number in range(source.round + 1):
        target.rounds[number] = source.rounds[number]
    for die in range(source.scripted_dice):
        target.script[die] = source.script[die]
    for place in range(source.task_count):
        target.tasks[place] = source.tasks[place]
    if source.rules.has_abilities:
        _copy_text(source, target)


@rare
def _copy_text(source: Game, target: Game) -> None:
    for place in range(source.held_count):
        target.held[place] = source.held[place]
    for number in range(source.animal_count):
        target.marks[number], target.pieces[SECRETS + number] = source.marks[number], source.pieces[SECRETS + number]
    for place in range(source.piece_count * MAX_ABILITIES):
        target.use_counters[place] = source.use_counters[place]
    for place in range(SECRETS * MAX_ABILITIES, (SECRETS + source.animal_count) * MAX_ABILITIES):
        target.use_counters[place] = source.use_counters[place]
    for place in range(source.lasting_count):
        target.lasting[place] = source.lasting[place]
    for seat in range(source.player_count):
        target.unplayable[seat] = source.unplayable[seat]
        for owner in range(source.player_count * stands(source, NOT_ON)):
            target.unplayable_on[seat, owner] = source.unplayable_on[seat, owner]
    for place in range((source.deck_size + source.set_aside) * (source.put_back > 0)):
        target.is_put_back[place] = source.is_put_back[place]
    for place in range(source.player_count * MAX_ABILITIES * (source.rules.game_text != NOBODY)):
        target.use_counters[STAND_INS * MAX_ABILITIES + place] = source.use_counters[STAND_INS * MAX_ABILITIES + place]
    if source.rules.counter_count:
        _copy_counters(source, target, 0, source.animal_count)
        _copy_counters(source, target, ON_PIECES, source.piece_count)
        _copy_counters(source, target, ON_PIECES + SECRETS, source.animal_count)
        _copy_counters(source, target, ON_PLAYERS, source.player_count)


@kernel
def _copy_counters(source: Game, target: Game, first: int, holders: int) -> None:
    for holder in range(first, first + holders):
        target.counters[holder] = source.counters[holder]

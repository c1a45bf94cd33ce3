"""`search`: information-set Monte Carlo over the heuristic's best few moves.

It guesses the hidden cards and the dice, plays each candidate out in the same guessed world with the heuristic
in every seat, and races the candidates against the heuristic's own choice.
"""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.primitives import is_raised
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import MOVE_CAP, Seats, ask, play_on, write_deciders
from evobalance.sim.moves import action_of, without_card
from evobalance.sim.rulebook import Flag, write_rulebook
from evobalance.sim.state import Game, Long
from evobalance.sim.step import apply_move
from evobalance.sim.table import copy_game
from evobalance.sim.vocabulary import DISCARD, USE
from evobalance.strategies.policy.greedy import best_index, choose_by_weights, move_at
from evobalance.strategies.policy.state import Number, PolicyState, write_policy
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.reward import reward
from evobalance.strategies.search.determinize import determinize
from evobalance.strategies.strategy import Strategy

_CANDIDATES = 6
_REACH = 4.0  # a move that the heuristic rates this far below its best is not tried
_WORLDS_PER_LOOK = 6

# What is believed of a candidate's gain in reward over the heuristic's choice, before any playout.
_GAIN_PER_WORTH = 0.006
_DOUBT = 0.03
_USUAL_VARIANCE = 0.03  # of one world's gain; counted as one more world, lest a few equal results look certain


class Candidate(Record):
    move: Long
    is_racing: Flag
    expected: Number
    worlds: Long
    total: Number
    squares: Number


class Searcher(Record):
    policy: Annotated[PolicyState, PolicyState.DTYPE]
    world: Annotated[Game, Game.DTYPE]
    seats: Annotated[Seats, Seats.DTYPE]
    playouts: Long
    count: Long
    candidates: Annotated[list[Candidate], Candidate.DTYPE, (_CANDIDATES,)]
    unseen: Annotated[list[int], np.int16, (MAX_CARD_KINDS,)]


class SearchDecider(Callback):
    def __init__(self, strategy: Strategy, rules: Rules, players: int) -> None:
        searcher = Searcher.new()
        searcher.playouts = strategy.playouts
        write_policy(searcher.policy, strategy.matrix, rules, players)
        write_rulebook(searcher.world.rules, rules, players)
        self._heuristic = Callback(choose_by_weights, searcher.policy)
        write_deciders(searcher.seats.deciders, [self._heuristic] * players)
        super().__init__(choose_by_search, searcher)


@kernel
def choose_by_search(game: Game, searcher: Searcher) -> int:
    move = ask(searcher.seats.deciders[0], game)
    if searcher.policy.move_count == 1:
        return move
    _pick_candidates(game, searcher)
    searcher.world.stop_flag = game.stop_flag
    key, racing, left = draw_bits(game), searcher.count, searcher.playouts
    world = 0
    while 1 < racing <= left and not is_raised(game.stop_flag):
        _try_world(game, searcher, key, world)
        left -= racing
        world += 1
        if world % _WORLDS_PER_LOOK == 0:
            racing = _drop_stragglers(searcher)
    return searcher.candidates[_favourite(searcher)].move


@kernel
def _pick_candidates(game: Game, searcher: Searcher) -> None:
    """In order of worth. Moves of equal worth are alike, and a play is tried from one card only."""
    policy, worths = searcher.policy, searcher.policy.worths
    searcher.count = 0
    index = best = best_index(game, policy)
    while index >= 0 and searcher.count < _CANDIDATES:
        candidate = searcher.candidates[searcher.count]
        searcher.count += 1
        candidate.move, candidate.is_racing = move_at(game, policy, index), True
        candidate.expected = _GAIN_PER_WORTH * (worths[index] - worths[best])
        candidate.worlds, candidate.total, candidate.squares = 0, 0.0, 0.0
        ceiling, floor, index = worths[index], worths[best] - _REACH, -1
        for other in range(policy.move_count):
            if floor < worths[other] < ceiling and not _is_tried(searcher, policy.moves[other]):
                index, floor = other, worths[other]


@kernel
def _is_tried(searcher: Searcher, move: int) -> bool:
    for candidate in head(searcher.candidates, searcher.count):
        if without_card(candidate.move) == without_card(move) and action_of(move) not in (DISCARD, USE):
            return True
    return False


@kernel
def _try_world(game: Game, searcher: Searcher, key: int, number: int) -> None:
    world, standard = searcher.world, 0.0
    for place in range(searcher.count):
        candidate = searcher.candidates[place]
        if candidate.is_racing:
            copy_game(game, world)
            determinize(world, searcher.unseen, key, number)
            apply_move(world, candidate.move)
            play_on(world, searcher.seats, MOVE_CAP)
            outcome = reward(world, game.to_move)
            standard = outcome if place == 0 else standard
            candidate.worlds += 1
            candidate.total += outcome - standard
            candidate.squares += (outcome - standard) ** 2


@kernel
def _belief(candidate: Candidate) -> tuple[float, float]:
    """The mean and the spread of its gain, from the heuristic's opinion and the playouts together."""
    worlds = max(candidate.worlds, 1)
    variance = (candidate.squares - candidate.total**2 / worlds + _USUAL_VARIANCE) / worlds
    precision = candidate.worlds / variance + 1 / _DOUBT**2
    return (candidate.total / variance + candidate.expected / _DOUBT**2) / precision, np.sqrt(1 / precision)


@kernel
def _favourite(searcher: Searcher) -> int:
    favourite, most = 0, 0.0
    for place in range(1, searcher.count):
        gain = _belief(searcher.candidates[place])[0]
        if gain > most:
            favourite, most = place, gain
    return favourite


@kernel
def _drop_stragglers(searcher: Searcher) -> int:
    """The heuristic's choice races to the end, as the standard. Returns how many race on."""
    favourite = _favourite(searcher)
    most = _belief(searcher.candidates[favourite])[0] if favourite > 0 else 0.0
    racing = 1
    for place in range(1, searcher.count):
        candidate = searcher.candidates[place]
        gain, spread = _belief(candidate)
        candidate.is_racing &= gain + spread > most
        racing += candidate.is_racing
    if racing == 2 and favourite > 0 and most > 2 * _belief(searcher.candidates[favourite])[1]:
        return 1
    return racing

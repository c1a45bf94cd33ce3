"""`master` and `search`: information-set Monte Carlo over the heuristic's best few moves.

It guesses the hidden cards and the dice, plays each candidate on in the same guessed world with the heuristic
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
from evobalance.sim.step import apply_move, forced_move
from evobalance.sim.table import copy_game
from evobalance.sim.vocabulary import DEVELOPMENT, DISCARD, NOBODY, OVER, PASS, USE
from evobalance.strategies.network.matrix import unpacked_rows
from evobalance.strategies.policy.greedy import best_index, choose_by_weights, move_at
from evobalance.strategies.policy.preparing import write_policy
from evobalance.strategies.policy.state import Number, PolicyState
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.reward import softened_win
from evobalance.strategies.search.determinize import determinize
from evobalance.strategies.search.plans import MOST_CANDIDATES, TO_THE_END, plans_of
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.value.judge import Judge, judge_position, write_judge
from evobalance.strategies.value.layout import VALUE

_NOTHING = 0.002  # a gain in reward that is not worth leaving the heuristic's choice for


class Effort(Record):
    """A `plans.Plan`."""

    playouts: Long
    depth: Long
    candidates: Long
    reach: Number
    worlds_per_look: Long
    gain_per_worth: Number
    doubt: Number
    usual_variance: Number
    softness: Number
    is_exact: Flag
    least_chance: Number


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
    judge: Annotated[Judge, Judge.DTYPE]
    efforts: Annotated[list[Effort], Effort.DTYPE, (VALUE.pages,)]
    count: Long
    candidates: Annotated[list[Candidate], Candidate.DTYPE, (MOST_CANDIDATES,)]
    unseen: Annotated[list[int], np.int16, (MAX_CARD_KINDS,)]


class SearchDecider(Callback):
    def __init__(self, strategy: Strategy, rules: Rules, players: int) -> None:
        searcher = Searcher.new()
        searcher.efforts[:] = plans_of(strategy)  # type: ignore[assignment]
        write_judge(searcher.judge, unpacked_rows(strategy.value, VALUE), rules, players)
        write_policy(searcher.policy, strategy.matrix_for(rules), rules, players)
        write_rulebook(searcher.world.rules, rules, players)
        self._heuristic = Callback(choose_by_weights, searcher.policy)
        write_deciders(searcher.seats.deciders, [self._heuristic] * players)
        super().__init__(choose_by_search, searcher)


@kernel
def choose_by_search(game: Game, searcher: Searcher) -> int:
    move, policy = ask(searcher.seats.deciders[0], game), searcher.policy
    effort = searcher.efforts[2 * game.last_round + (game.stage != DEVELOPMENT)]
    chance = policy.sides[game.to_move].chance
    if policy.move_count == 1 or (policy.is_far_sighted and min(chance, 1 - chance) < effort.least_chance):
        return move
    _pick_candidates(game, searcher, effort)
    searcher.world.stop_flag = game.stop_flag
    key, racing, left = draw_bits(game), searcher.count, effort.playouts
    world = 0
    while 1 < racing <= left and not is_raised(game.stop_flag):
        is_sure = _try_world(game, searcher, effort, key, world)
        if is_sure and world == 0 and effort.is_exact and not game.rules.secrets:
            return searcher.candidates[_surely_best(searcher)].move
        left -= racing
        world += 1
        if world % effort.worlds_per_look == 0:
            racing = _drop_stragglers(searcher, effort)
    return searcher.candidates[_favourite(searcher, effort)].move


@kernel
def _pick_candidates(game: Game, searcher: Searcher, effort: Effort) -> None:
    """In order of worth. Moves of equal worth are alike, and a play is tried from one card only."""
    policy, worths = searcher.policy, searcher.policy.worths
    searcher.count = 0
    index = best = best_index(game, policy)
    while index >= 0 and searcher.count < effort.candidates:
        candidate = searcher.candidates[searcher.count]
        searcher.count += 1
        candidate.move, candidate.is_racing = move_at(game, policy, index), True
        candidate.expected = effort.gain_per_worth * (worths[index] - worths[best])
        candidate.worlds, candidate.total, candidate.squares = 0, 0.0, 0.0
        ceiling, floor, index = worths[index], worths[best] - effort.reach, -1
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
def _try_world(game: Game, searcher: Searcher, effort: Effort, key: int, number: int) -> bool:
    """Returns whether no playout rolled a die."""
    world, standard, is_sure = searcher.world, 0.0, True
    for place in range(searcher.count):
        candidate = searcher.candidates[place]
        if candidate.is_racing:
            copy_game(game, world)
            determinize(world, searcher.unseen, key, number)
            dice = world.escape_stream
            outcome = _play_out(searcher, effort, candidate.move, game.to_move)
            is_sure &= world.escape_stream == dice
            standard = outcome if place == 0 else standard
            candidate.worlds += 1
            candidate.total += outcome - standard
            candidate.squares += (outcome - standard) ** 2
    return is_sure


@kernel
def _play_out(searcher: Searcher, effort: Effort, move: int, seat: int) -> float:
    world = searcher.world
    if effort.depth == TO_THE_END:
        apply_move(world, move)
        play_on(world, searcher.seats, MOVE_CAP)
    for depth in range(effort.depth):
        if depth > 0:
            move = forced_move(world)
            move = ask(searcher.seats.deciders[0], world) if move == NOBODY else move
        if world.phase == DEVELOPMENT and move == PASS and world.passes + 1 == world.player_count:
            world.players[world.to_move].passed = True
            break  # the network knows the odds of the food, and one roll would be only noise
        apply_move(world, move)
        if world.phase == OVER:
            break
    if world.phase == OVER:
        return softened_win(world, seat, effort.softness)
    judge_position(world, searcher.judge)
    return searcher.judge.valuation.chances[seat]


@kernel
def _surely_best(searcher: Searcher) -> int:
    best = 0
    for place in range(1, searcher.count):
        best = place if searcher.candidates[place].total > searcher.candidates[best].total + _NOTHING else best
    return best


@kernel
def _belief(candidate: Candidate, effort: Effort) -> tuple[float, float]:
    """The mean and the spread of its gain, from the heuristic's opinion and the playouts together."""
    worlds = max(candidate.worlds, 1)
    variance = (candidate.squares - candidate.total**2 / worlds + effort.usual_variance) / worlds
    precision = candidate.worlds / variance + 1 / effort.doubt**2
    return (candidate.total / variance + candidate.expected / effort.doubt**2) / precision, np.sqrt(1 / precision)


@kernel
def _favourite(searcher: Searcher, effort: Effort) -> int:
    favourite, most = 0, 0.0
    for place in range(1, searcher.count):
        gain = _belief(searcher.candidates[place], effort)[0]
        if gain > most:
            favourite, most = place, gain
    return favourite


@kernel
def _drop_stragglers(searcher: Searcher, effort: Effort) -> int:
    """The heuristic's choice races to the end, as the standard. Returns how many race on."""
    favourite = _favourite(searcher, effort)
    most = _belief(searcher.candidates[favourite], effort)[0] if favourite > 0 else 0.0
    racing = 1
    for place in range(1, searcher.count):
        candidate = searcher.candidates[place]
        gain, spread = _belief(candidate, effort)
        candidate.is_racing &= gain + spread > most
        racing += candidate.is_racing
    if racing == 2 and favourite > 0 and most > 2 * _belief(searcher.candidates[favourite], effort)[1]:
        return 1
    return racing

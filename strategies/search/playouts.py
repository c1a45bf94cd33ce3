"""`master` and `search`: information-set Monte Carlo over the bot's best few moves.

It guesses the hidden cards and the dice, plays each candidate on in the same guessed world with a bot
in every seat, and races the candidates against the bot's own choice.
"""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.primitives import is_raised
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import MOVE_CAP, Decider, Seats, ask, play_on
from evobalance.sim.moves import action_of, without_card
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Game, Long
from evobalance.sim.step import apply_move
from evobalance.sim.table import copy_game
from evobalance.sim.vocabulary import DEVELOPMENT, DISCARD, USE
from evobalance.strategies.choosing import Judged, best_index, move_at
from evobalance.strategies.heuristic.policy.state import Number, PolicyState
from evobalance.strategies.network.judging import judge_position
from evobalance.strategies.network.state import Bot
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.reward import softened_win
from evobalance.strategies.search.determinize import determinize
from evobalance.strategies.search.plans import MOST_CANDIDATES, Plan

_NOTHING = 0.002  # a gain in reward that is not worth leaving the bot's choice for


class Candidate(Record):
    move: Long
    is_racing: Flag
    expected: Number
    worlds: Long
    total: Number
    squares: Number


class Searcher(Record):
    bot: Annotated[Bot, Bot.DTYPE]  # it judges positions, and unless `has_named_weights` it moves too
    policy: Annotated[PolicyState, PolicyState.DTYPE]
    has_named_weights: Flag
    ask_own: Annotated[Decider, Decider.DTYPE]
    ask_others: Annotated[Decider, Decider.DTYPE]  # as it takes its opponents to play
    world: Annotated[Game, Game.DTYPE]
    seats: Annotated[Seats, Seats.DTYPE]
    plans: Annotated[list[Plan], Plan.DTYPE, (4,)]
    count: Long
    candidates: Annotated[list[Candidate], Candidate.DTYPE, (MOST_CANDIDATES,)]
    unseen: Annotated[list[int], np.int16, (MAX_CARD_KINDS,)]


@kernel
def choose_by_search(game: Game, searcher: Searcher) -> int:
    move, plan = ask(searcher.ask_own, game), searcher.plans[2 * game.last_round + (game.stage != DEVELOPMENT)]
    if (
        plan.playouts == 0
        or (searcher.policy.move_count if searcher.has_named_weights else searcher.bot.move_count) == 1
    ):
        return move
    if searcher.has_named_weights:
        _pick_candidates(game, searcher, searcher.policy, plan)
    else:
        _pick_candidates(game, searcher, searcher.bot, plan)
    searcher.world.stop_flag = game.stop_flag
    seed, racing, left = draw_bits(game), searcher.count, plan.playouts
    if racing > 1 and plan.least_chance > 0 and _is_decided(game, searcher, plan, seed):
        return move
    world, is_sure = 0, plan.is_exact and not game.rules.secrets
    while 1 < racing <= left and not is_raised(game.stop_flag):
        is_sure &= _try_world(game, searcher, plan, seed, world)
        if is_sure:
            return searcher.candidates[_surely_best(searcher)].move
        left -= racing
        world += 1
        if world % plan.worlds_per_look == 0:
            racing = _drop_stragglers(searcher, plan)
    return searcher.candidates[_favourite(searcher, plan)].move


@kernel
def _is_decided(game: Game, searcher: Searcher, plan: Plan, seed: int) -> bool:
    """In a guessed world, since the chances read every hand."""
    copy_game(game, searcher.world)
    determinize(searcher.world, searcher.unseen, seed, 0)
    judge_position(searcher.world, searcher.bot)
    return min(searcher.bot.chances[game.to_move], 1 - searcher.bot.chances[game.to_move]) < plan.least_chance


@kernel
def _pick_candidates(game: Game, searcher: Searcher, policy: Judged, plan: Plan) -> None:
    """In order of worth. Moves of equal worth are alike, and a play is tried from one card only."""
    worths, searcher.count = policy.worths, 0
    index = best = best_index(game, policy)
    while index >= 0 and searcher.count < plan.candidates:
        candidate = searcher.candidates[searcher.count]
        searcher.count += 1
        candidate.move, candidate.is_racing = move_at(game, policy, index), True
        candidate.expected = plan.gain_per_worth * (worths[index] - worths[best])
        candidate.worlds, candidate.total, candidate.squares = 0, 0.0, 0.0
        ceiling, floor, index = worths[index], worths[best] - plan.reach, -1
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
def _try_world(game: Game, searcher: Searcher, plan: Plan, seed: int, number: int) -> bool:
    """Returns whether no playout rolled a die."""
    world, standard, is_sure = searcher.world, 0.0, True
    for seat in range(game.player_count):
        searcher.seats.deciders[seat] = searcher.ask_own if seat == game.to_move else searcher.ask_others
    for place in range(searcher.count):
        candidate = searcher.candidates[place]
        if candidate.is_racing:
            copy_game(game, world)
            determinize(world, searcher.unseen, seed, number)
            dice = world.escape_stream
            outcome = _play_out(searcher, plan, candidate.move, game.to_move)
            is_sure &= world.escape_stream == dice
            standard = outcome if place == 0 else standard
            candidate.worlds += 1
            candidate.total += outcome - standard
            candidate.squares += (outcome - standard) ** 2
    return is_sure


@kernel
def _play_out(searcher: Searcher, plan: Plan, move: int, seat: int) -> float:
    apply_move(searcher.world, move)
    play_on(searcher.world, searcher.seats, MOVE_CAP)
    return softened_win(searcher.world, seat, plan.softness)


@kernel
def _surely_best(searcher: Searcher) -> int:
    best = 0
    for place in range(1, searcher.count):
        best = place if searcher.candidates[place].total > searcher.candidates[best].total + _NOTHING else best
    return best


@kernel
def _belief(candidate: Candidate, plan: Plan) -> tuple[float, float]:
    """The mean and the spread of its gain, from the bot's opinion and the playouts together."""
    worlds = max(candidate.worlds, 1)
    variance = (candidate.squares - candidate.total**2 / worlds + plan.usual_variance) / worlds
    precision = candidate.worlds / variance + 1 / plan.doubt**2
    return (candidate.total / variance + candidate.expected / plan.doubt**2) / precision, np.sqrt(1 / precision)


@kernel
def _favourite(searcher: Searcher, plan: Plan) -> int:
    favourite, most = 0, 0.0
    for place in range(1, searcher.count):
        gain = _belief(searcher.candidates[place], plan)[0]
        if gain > most:
            favourite, most = place, gain
    return favourite


@kernel
def _drop_stragglers(searcher: Searcher, plan: Plan) -> int:
    """The bot's choice races to the end, as the standard. Returns how many race on."""
    favourite = _favourite(searcher, plan)
    most = _belief(searcher.candidates[favourite], plan)[0] if favourite > 0 else 0.0
    racing = 1
    for place in range(1, searcher.count):
        candidate = searcher.candidates[place]
        gain, spread = _belief(candidate, plan)
        candidate.is_racing &= gain + spread > most
        racing += candidate.is_racing
    if racing == 2 and favourite > 0 and most > 2 * _belief(searcher.candidates[favourite], plan)[1]:
        return 1
    return racing

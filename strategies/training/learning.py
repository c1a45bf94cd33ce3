"""The bot while it learns: by imitating a teacher, or by a policy gradient whose critic is its own chances to win."""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARDS, MAX_LEGAL_MOVES, MAX_PLAYERS
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import Decider, Seats, ask, play_game
from evobalance.sim.moves import action_of, card_of
from evobalance.sim.rng import fraction
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Game, Long
from evobalance.sim.vocabulary import DISCARD, NOBODY, PASS
from evobalance.strategies.choosing import is_about_cards, move_at
from evobalance.strategies.heuristic.policy.state import Number, PolicyState
from evobalance.strategies.network.backprop import backpropagate
from evobalance.strategies.network.chances import estimate_chances
from evobalance.strategies.network.development import evaluate_play
from evobalance.strategies.network.feeding import card_spent, evaluate_move, price_of
from evobalance.strategies.network.signals import embed_table
from evobalance.strategies.network.state import TracingBot
from evobalance.strategies.network.weighing import MAX_TERMS, TRACE_SIZE, end_context, end_term
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.reward import decay, softened_win

MAX_SAMPLES = 4096  # of one game; later decisions are made, but give no gradient
INVERSE_TEMPERATURE = 2.0  # a move worth one more is e^2 times as likely

_LEAST_WEIGHT = 0.15  # a sample that weighs less is kept by lot, at this weight
_DRAWS = 4  # moves that stand for all those that should be more likely, and as many for the others
_PLAIN_SHARE = 0.1  # of the positions with an all but certain move, the critic looks at so many
_TRACE_MARGIN, _TERM_MARGIN = 200 * MAX_CARDS, 4 * MAX_CARDS  # more than one decision can add


class Sample(Record):
    """One decision, with its terms in the trace: first the critic's, and then those of its moves."""

    seat: Long
    surprisal: Number  # how much less likely the choice was than is usual here
    # Earlier moves may be judged by its estimates. That must not depend on this move, which would flatter them.
    is_anchor: Flag
    decisions: Long  # since the anchor before
    first_term: Long
    first_move_term: Long
    last_term: Long
    estimates: Annotated[list[float], np.float64, (MAX_PLAYERS,)]


class Learner(Record, whole_lines=True):
    bot: Annotated[TracingBot, TracingBot.DTYPE]
    teacher: Annotated[PolicyState, PolicyState.DTYPE]
    ask_bot: Annotated[Decider, Decider.DTYPE]
    ask_teacher: Annotated[Decider, Decider.DTYPE]
    is_taught: Flag
    teacher_share: Number  # of the moves that are made
    entropy_bonus: Number  # the reward for an unlikely move, which keeps it trying other moves
    gae_lambda: Number  # the share of a move's advantage that waits for what comes after each decision
    critic_lambda: Number  # the same for the critic's targets
    critic_share: Number  # of the anchors that the critic learns from; neighbours tell it much the same
    softness: Number  # of the reward
    sample_count: Long
    decisions: Long  # since the last anchor
    totals: Annotated[list[float], np.float64, (4,)]  # decisions, their regret or doubt; estimates, their error
    targets: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    critic_targets: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    samples: Annotated[list[Sample], Sample.DTYPE, (MAX_SAMPLES,)]
    odds: Annotated[list[float], np.float64, (MAX_LEGAL_MOVES,)]
    taught: Annotated[list[float], np.float64, (MAX_LEGAL_MOVES,)]


@kernel
def learn_move(game: Game, learner: Learner) -> int:
    bot = learner.bot
    move = ask(learner.ask_bot, game)
    if bot.move_count == 1:
        return move
    doubt = softmax(bot.worths, learner.odds, bot.move_count)
    chosen = draw(game, learner.odds, bot.move_count)
    move = move_at(game, bot, chosen)
    learner.decisions += 1
    learner.totals[0] += 1
    has_room = bot.traced + _TRACE_MARGIN < TRACE_SIZE and bot.term_count + _TERM_MARGIN < MAX_TERMS
    if learner.sample_count == MAX_SAMPLES or not has_room:
        return move
    if learner.is_taught:
        taught = _imitate(game, learner)
        return taught if fraction(draw_bits(game)) < learner.teacher_share else move
    learner.totals[1] += doubt
    _explore(game, learner, chosen, doubt)
    return move


@kernel
def softmax(worths: list[float], odds: list[float], count: int) -> float:
    """Returns the chance of any but the best."""
    most, total = worths[0], 0.0
    for index in range(count):
        most = max(most, worths[index])
    for index in range(count):
        gap = INVERSE_TEMPERATURE * (most - worths[index])
        odds[index] = decay(gap) if gap < 12 else 0.0
        total += odds[index]
    for index in range(count):
        odds[index] /= total
    return 1 - 1 / total


@kernel
def draw(game: Game, odds: list[float], count: int) -> int:
    left, index = fraction(draw_bits(game)), 0
    while index + 1 < count and left >= odds[index]:
        left -= odds[index]
        index += 1
    return index


@kernel
def by_lot(game: Game, weight: float) -> float:
    """A small weight becomes the least or nothing, with the same mean."""
    return weight if weight >= _LEAST_WEIGHT else _LEAST_WEIGHT * (fraction(draw_bits(game)) * _LEAST_WEIGHT < weight)


@kernel
def _imitate(game: Game, learner: Learner) -> int:
    """The gradient of the cross-entropy with the teacher's softmax. Returns the teacher's move."""
    bot, teacher, place = learner.bot, learner.teacher, 0
    move = ask(learner.ask_teacher, game)
    best = regret = 0.0
    for index in range(bot.move_count):
        learner.taught[index] = -1e9
        for _ in range(teacher.move_count):
            if teacher.moves[place] == bot.moves[index]:
                learner.taught[index] = teacher.worths[place] if teacher.move_count > 1 else 0.0
                break
            place = (place + 1) * (place + 1 < teacher.move_count)
        best = learner.taught[index] if index == 0 else max(best, learner.taught[index])
    for index in range(bot.move_count):
        regret += learner.odds[index] * min(best - learner.taught[index], 4.0)
    learner.totals[1] += regret
    softmax(learner.taught, learner.taught, bot.move_count)
    sample = begin_sample(game, learner, fraction(draw_bits(game)) < 2 * _PLAIN_SHARE, False)
    distance = 0.0
    for index in range(bot.move_count):
        distance += max(learner.taught[index] - learner.odds[index], 0.0)
    _trace_moves(game, learner, sample, distance, by_lot(game, distance))
    return move


@kernel
def _explore(game: Game, learner: Learner, chosen: int, doubt: float) -> None:
    """The gradient of log p(chosen) is that of being taught the chosen move."""
    bot, rest, mean = learner.bot, 1 - learner.odds[chosen], 0.0
    is_anchor = doubt >= _LEAST_WEIGHT or fraction(draw_bits(game)) < _PLAIN_SHARE
    weight = by_lot(game, rest)
    if not is_anchor and weight == 0:
        return
    for index in range(bot.move_count):
        mean += learner.odds[index] * bot.worths[index]
        learner.taught[index] = index == chosen
    sample = begin_sample(game, learner, is_anchor, True)
    sample.surprisal = INVERSE_TEMPERATURE * (mean - bot.worths[chosen])
    _trace_moves(game, learner, sample, rest, weight)


@kernel
def begin_sample(game: Game, learner: Learner, is_anchor: bool, needs_estimates: bool) -> Sample:
    bot, sample = learner.bot, learner.samples[learner.sample_count]
    learner.sample_count += 1
    sample.seat, sample.is_anchor, sample.decisions = game.to_move, is_anchor, learner.decisions
    learner.decisions *= not is_anchor
    sample.first_term = bot.term_count
    if is_anchor or needs_estimates:
        bot.tracing = is_anchor and fraction(draw_bits(game)) < learner.critic_share
        estimate_chances(game, bot)
        for seat in range(game.player_count):
            sample.estimates[seat] = bot.chances[seat]
    sample.first_move_term = bot.term_count
    return sample


@kernel
def _trace_moves(game: Game, learner: Learner, sample: Sample, distance: float, weight: float) -> None:
    """From the bot's odds towards the taught ones, which are `distance` away. The draws are evenly spaced."""
    bot = learner.bot
    if weight > 0:
        bot.tracing = True
        table = embed_table(game, bot)
        end_context(bot)
        up = down = 0.001 + 0.998 * fraction(draw_bits(game))
        for index in range(bot.move_count):
            drawn, gap = int(down) - int(up), (learner.taught[index] - learner.odds[index]) * _DRAWS / distance
            up, down = up + max(gap, 0.0), down + max(-gap, 0.0)
            drawn += int(up) - int(down)
            if drawn != 0:
                _trace_move(game, bot, table, index, weight * drawn / _DRAWS)
    sample.last_term, bot.tracing = bot.term_count, False


@kernel
def _trace_move(game: Game, bot: TracingBot, table: Lanes, index: int, weight: float) -> None:
    move = move_at(game, bot, index)
    card = card_spent(move)
    if not is_about_cards(game):
        evaluate_move(game, bot, table, move)
    else:
        card = NOBODY if move == PASS else card_of(move)
        if action_of(move) != DISCARD:  # which is worth only the card that it costs
            evaluate_play(game, bot, table, move)
    end_term(bot, 0, weight)
    if card != NOBODY:
        price_of(game, bot, table, card)
        end_term(bot, 0, -weight)


@kernel
def play_and_learn(game: Game, seats: Seats, learner: Learner, seed: int, first: int, end: int) -> None:
    for number in range(first, end):
        learner.sample_count = learner.decisions = learner.bot.traced = learner.bot.term_count = 0
        learner.bot.edition += 1
        if not play_game(game, seats, seed, number):
            return
        _credit(game, learner)
        backpropagate(learner.bot, 0, learner.bot.term_count)


@kernel
def _credit(game: Game, learner: Learner) -> None:
    """Backwards through the game, with the lambda-return of each seat as its target."""
    bot = learner.bot
    for seat in range(game.player_count):
        learner.targets[seat] = learner.critic_targets[seat] = softened_win(game, seat, learner.softness)
    for index in range(learner.sample_count - 1, -1, -1):
        sample = learner.samples[index]
        advantage = learner.targets[sample.seat] - sample.estimates[sample.seat]
        advantage = 1.0 if learner.is_taught else advantage + learner.entropy_bonus * sample.surprisal
        for number in range(sample.first_move_term, sample.last_term):
            bot.terms[number].weight = bot.terms[number].estimate * advantage
        for number in range(sample.first_term, sample.first_move_term):
            seat = bot.terms[number].subject
            bot.terms[number].weight = learner.critic_targets[seat] - sample.estimates[seat]
        if sample.is_anchor:
            learner.totals[2] += 1
            learner.totals[3] += (
                softened_win(game, sample.seat, learner.softness) - sample.estimates[sample.seat]
            ) ** 2
            _bootstrap(game, learner.targets, sample, learner.gae_lambda)
            _bootstrap(game, learner.critic_targets, sample, learner.critic_lambda)


@kernel
def _bootstrap(game: Game, targets: list[float], sample: Sample, waiting: float) -> None:
    share = 1 - waiting**sample.decisions
    for seat in range(game.player_count):
        targets[seat] += share * (sample.estimates[seat] - targets[seat])

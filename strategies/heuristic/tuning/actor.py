"""The actor: a heuristic bot that samples its moves from a softmax of their worths, and traces its inputs.

Its *critic* is a value network. A move is credited with the change in that estimate, which is far less noisy than who
won. The critic sees every hand, for it only judges moves afterwards, and never chooses one.
"""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARDS, MAX_LEGAL_MOVES, MAX_PLAYERS
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.jit.record import Record
from evobalance.sim.moves import action_of, card_of
from evobalance.sim.rng import fraction
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Game, Long
from evobalance.sim.vocabulary import DISCARD, PASS, PLAY_ANIMAL
from evobalance.strategies.choosing import move_at
from evobalance.strategies.heuristic.features.lending import take_back
from evobalance.strategies.heuristic.features.table_embedding import embed_table, is_about_cards
from evobalance.strategies.heuristic.policy.cards import evaluate_card, evaluate_new_animal, evaluate_stopping
from evobalance.strategies.heuristic.policy.development import evaluate_play
from evobalance.strategies.heuristic.policy.feeding import evaluate_feeding_move
from evobalance.strategies.heuristic.policy.greedy import evaluate_moves
from evobalance.strategies.heuristic.policy.state import Number, TracingState
from evobalance.strategies.heuristic.policy.uses import evaluate_idling, evaluate_use, is_of_text
from evobalance.strategies.network.weighing import MAX_TERMS, TRACE_SIZE, Trace, TracingNetwork, end_context, end_term
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.reward import decay
from evobalance.strategies.value.evaluation import Valuation, evaluate

MAX_SAMPLES = 4096  # of one game; later decisions are made, but give no gradient
INVERSE_TEMPERATURE = 2.0  # a move worth one more is e^2 times as likely

_LEAST_WEIGHT = 0.15  # a sample that weighs less is kept by lot, at this weight
_PLAIN_SHARE = 0.1  # of the positions with an all but certain move, the critic looks at so many
_TRACE_MARGIN = 80 * MAX_CARDS  # more than one decision can add


class Sample(Record):
    """One decision, with its terms in the two traces."""

    seat: Long
    round: Long
    weight: Number  # 0 if the moves were not traced
    surprisal: Number  # how much less likely the choice was than is usual here
    # Earlier moves may be judged by its estimates. That must not depend on this move, which would flatter them.
    is_anchor: Flag
    decisions: Long  # since the anchor before
    first_term: Long
    last_term: Long
    first_critic_term: Long
    last_critic_term: Long
    estimates: Annotated[list[float], np.float64, (MAX_PLAYERS,)]


class Actor(Record):
    policy: Annotated[TracingState, TracingState.DTYPE]
    critic: Annotated[TracingNetwork, TracingNetwork.DTYPE]
    valuation: Annotated[Valuation, Valuation.DTYPE]
    entropy_bonus: Number  # the reward for an unlikely move, which keeps it trying other moves
    gae_lambda: Number  # the share of a move's advantage that waits for what comes after each decision
    critic_lambda: Number  # the same for the critic's targets
    critic_share: Number  # of the anchors that the critic learns from; neighbours tell it much the same
    softness: Number  # of the reward
    sample_count: Long
    decisions: Long  # since the last anchor
    targets: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    critic_targets: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    samples: Annotated[list[Sample], Sample.DTYPE, (MAX_SAMPLES,)]
    odds: Annotated[list[float], np.float64, (MAX_LEGAL_MOVES,)]


@kernel
def sample_move(game: Game, actor: Actor) -> int:
    policy = actor.policy
    if not evaluate_moves(game, policy):
        return policy.moves[0]
    most = policy.worths[0]
    for index in range(policy.move_count):
        most = max(most, policy.worths[index])
    total = mean = 0.0
    for index in range(policy.move_count):
        actor.odds[index] = decay(INVERSE_TEMPERATURE * (most - policy.worths[index]))
        total += actor.odds[index]
        mean += actor.odds[index] * policy.worths[index]
    chosen = _draw(game, actor, total)
    actor.decisions += 1
    if actor.sample_count < MAX_SAMPLES and _has_room(policy) and _has_room(actor.critic):
        _take_sample(game, actor, chosen, total, INVERSE_TEMPERATURE * (mean / total - policy.worths[chosen]))
    take_back(game, policy)
    return move_at(game, policy, chosen)


@kernel
def _has_room(trace: Trace) -> bool:
    return trace.traced + _TRACE_MARGIN < TRACE_SIZE and trace.term_count + 2 * MAX_CARDS < MAX_TERMS


@kernel
def _draw(game: Game, actor: Actor, total: float) -> int:
    left = fraction(draw_bits(game)) * total
    index = 0
    while index + 1 < actor.policy.move_count and left >= actor.odds[index]:
        left -= actor.odds[index]
        index += 1
    return index


@kernel
def _take_sample(game: Game, actor: Actor, chosen: int, total: float, surprisal: float) -> None:
    rest, critic = total - actor.odds[chosen], actor.critic
    is_anchor = (total - 1) / total >= _LEAST_WEIGHT or fraction(draw_bits(game)) < _PLAIN_SHARE
    weight = rest / total
    if weight < _LEAST_WEIGHT:
        weight = _LEAST_WEIGHT if fraction(draw_bits(game)) * _LEAST_WEIGHT < weight else 0.0
    if not is_anchor and weight == 0:
        return
    sample = actor.samples[actor.sample_count]
    actor.sample_count += 1
    sample.seat, sample.round, sample.weight, sample.surprisal = game.to_move, game.round, weight, surprisal
    sample.is_anchor, sample.decisions = is_anchor, actor.decisions
    actor.decisions *= not is_anchor

    critic.tracing = is_anchor and fraction(draw_bits(game)) < actor.critic_share
    sample.first_critic_term = critic.term_count
    evaluate(game, actor.policy, critic, actor.valuation)
    sample.last_critic_term = critic.term_count
    for seat in range(game.player_count):
        sample.estimates[seat] = actor.valuation.chances[seat]

    sample.first_term = actor.policy.term_count
    if weight > 0:
        actor.odds[chosen] = 0.0
        _trace_moves(game, actor.policy, chosen, _draw(game, actor, rest))
    sample.last_term = actor.policy.term_count


@kernel
def _trace_moves(game: Game, policy: TracingState, chosen: int, other: int) -> None:
    """The gradient of log p(chosen) is (1 - p) times that of its worth less the mean of the others'.

    One other move, drawn by its chance, stands for that mean. The estimate of each term is its sign in that difference.
    """
    policy.tracing = True
    table = embed_table(game, policy)
    end_context(policy)
    for sign in (1, -1):
        move = move_at(game, policy, chosen if sign == 1 else other)
        _trace_move(game, policy, table, move)
        end_term(policy, 0, sign)
        if is_about_cards(game) and action_of(move) != PASS:
            evaluate_card(game, policy, table, card_of(move))
            end_term(policy, 0, -sign)
        elif is_of_text(move):
            evaluate_idling(game, policy, table, move)
            end_term(policy, 0, sign)
    policy.tracing = False


@kernel
def _trace_move(game: Game, policy: TracingState, table: Lanes, move: int) -> None:
    policy.weighing += 1
    if is_of_text(move):
        evaluate_use(game, policy, table, move)
    elif not is_about_cards(game):
        evaluate_feeding_move(game, policy, table, move)
    elif action_of(move) == PASS:
        evaluate_stopping(game, policy, table)
    elif action_of(move) == PLAY_ANIMAL:
        evaluate_new_animal(game, policy, table)
    elif action_of(move) != DISCARD:  # which is worth only the card that it costs
        evaluate_play(game, policy, table, move)

"""The actor: a heuristic bot that samples its moves from a softmax of their worths, and traces its inputs."""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARDS, MAX_LEGAL_MOVES, MAX_PLAYERS
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes, Rows, row_of
from evobalance.sim.jit.record import WIDTH, Record
from evobalance.sim.moves import action_of, card_of
from evobalance.sim.rng import fraction
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Game, Long
from evobalance.sim.vocabulary import DISCARD, PASS, PLAY_ANIMAL
from evobalance.strategies.features.embedding import embed_table, is_about_cards, worth_of
from evobalance.strategies.policy.cards import evaluate_card, evaluate_new_animal, evaluate_stopping
from evobalance.strategies.policy.development import evaluate_play
from evobalance.strategies.policy.feeding import evaluate_feeding_move
from evobalance.strategies.policy.greedy import evaluate_moves, move_at
from evobalance.strategies.policy.layout import ROW_COUNT, STRENGTH
from evobalance.strategies.policy.state import TRACE_SIZE, Number, TracingState
from evobalance.strategies.policy.uses import is_weighed
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.reward import decay
from evobalance.strategies.training.critic import embed_player

MAX_SAMPLES = 4096  # of one game; later decisions are made, but give no gradient
INVERSE_TEMPERATURE = 2.0  # a move worth one more is e^2 times as likely

_LEAST_WEIGHT = 0.15  # a sample that weighs less is kept by lot, at this weight
_CRITIC_SHARE = 0.25  # of the positions; neighbours tell it much the same
_TRACE_MARGIN = 8 * MAX_CARDS  # more than one decision can add


class Sample(Record):
    """One decision. `parts` and `players` point into the traces."""

    seat: Long
    weight: Number  # 0 if the moves were not traced
    surprisal: Number  # how much less likely the choice was than is usual here
    # Where five parts begin and end: the table; the chosen move and its card; another move and its card.
    parts: Annotated[list[int], np.int64, (6,)]
    trains_critic: Flag
    players: Annotated[list[int], np.int64, (MAX_PLAYERS + 1,)]
    estimates: Annotated[list[float], np.float64, (MAX_PLAYERS,)]


class Actor(Record):
    gradient: Annotated[Rows, np.float32, (ROW_COUNT, WIDTH)]
    critic_gradient: Annotated[Rows, np.float32, (ROW_COUNT, WIDTH)]
    policy: Annotated[TracingState, TracingState.DTYPE]
    critic: Annotated[TracingState, TracingState.DTYPE]
    entropy_bonus: Number  # the reward for an unlikely move, which keeps it trying other moves
    gae_lambda: Number  # the share of a decision's advantage that waits for what comes later
    sample_count: Long
    targets: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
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

    if actor.sample_count < MAX_SAMPLES and max(policy.traced, actor.critic.traced) + _TRACE_MARGIN < TRACE_SIZE:
        sample = actor.samples[actor.sample_count]
        actor.sample_count += 1
        sample.seat = game.to_move
        sample.surprisal = INVERSE_TEMPERATURE * (mean / total - policy.worths[chosen])
        _trace_values(game, actor, sample)
        _trace_moves(game, actor, sample, chosen, total)
    return move_at(game, policy, chosen)


@kernel
def _draw(game: Game, actor: Actor, total: float) -> int:
    left = fraction(draw_bits(game)) * total
    index = 0
    while index + 1 < actor.policy.move_count and left >= actor.odds[index]:
        left -= actor.odds[index]
        index += 1
    return index


@kernel
def _trace_moves(game: Game, actor: Actor, sample: Sample, chosen: int, total: float) -> None:
    """The gradient of log p(chosen) is (1 - p) times that of its worth less the mean of the others'.

    One other move, drawn by its chance, stands for that mean.
    """
    policy = actor.policy
    rest = total - actor.odds[chosen]
    sample.weight = rest / total
    if sample.weight < _LEAST_WEIGHT:
        sample.weight = _LEAST_WEIGHT if fraction(draw_bits(game)) * _LEAST_WEIGHT < sample.weight else 0.0
    if sample.weight > 0:
        actor.odds[chosen] = 0.0
        other = _draw(game, actor, rest)
        if not (is_weighed(policy.moves[chosen]) and is_weighed(policy.moves[other])):
            sample.weight = 0.0  # no weight could change this choice
            return
        policy.tracing = True
        sample.parts[0] = policy.traced
        table = embed_table(game, policy)
        sample.parts[1] = policy.traced
        for part in (2, 4):
            move = move_at(game, policy, chosen if part == 2 else other)
            _trace_move(game, policy, table, move)
            sample.parts[part] = policy.traced
            if is_about_cards(game) and action_of(move) != PASS:
                evaluate_card(game, policy, table, card_of(move))
            sample.parts[part + 1] = policy.traced
        policy.tracing = False


@kernel
def _trace_move(game: Game, policy: TracingState, table: Lanes, move: int) -> None:
    policy.weighing += 1
    if not is_about_cards(game):
        evaluate_feeding_move(game, policy, table, move)
    elif action_of(move) == PASS:
        evaluate_stopping(game, policy, table)
    elif action_of(move) == PLAY_ANIMAL:
        evaluate_new_animal(game, policy, table)
    elif action_of(move) != DISCARD:  # which is worth only the card that it costs
        evaluate_play(game, policy, table, move)


@kernel
def _trace_values(game: Game, actor: Actor, sample: Sample) -> None:
    critic = actor.critic
    critic.tracing = sample.trains_critic = fraction(draw_bits(game)) < _CRITIC_SHARE
    sample.players[0] = critic.traced
    strongest = -np.inf
    for seat in range(game.player_count):
        sample.estimates[seat] = worth_of(row_of(critic.rows, STRENGTH), embed_player(game, actor.policy, critic, seat))
        sample.players[seat + 1] = critic.traced
        strongest = max(strongest, sample.estimates[seat])
    total = 0.0
    for seat in range(game.player_count):
        sample.estimates[seat] = decay(strongest - sample.estimates[seat])
        total += sample.estimates[seat]
    for seat in range(game.player_count):
        sample.estimates[seat] /= total

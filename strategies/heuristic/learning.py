"""Named weights while they learn: the network's policy gradient, with the network's chances to win as its critic."""

from typing import Annotated

from evobalance.config.limits import MAX_CARDS
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import Decider, ask
from evobalance.sim.moves import action_of, card_of
from evobalance.sim.rng import fraction
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DISCARD, PASS, PLAY_ANIMAL
from evobalance.strategies.choosing import is_about_cards, move_at
from evobalance.strategies.heuristic.features.table_embedding import embed_table
from evobalance.strategies.heuristic.policy.cards import evaluate_card, evaluate_new_animal, evaluate_stopping
from evobalance.strategies.heuristic.policy.development import evaluate_play
from evobalance.strategies.heuristic.policy.feeding import evaluate_feeding_move
from evobalance.strategies.heuristic.policy.state import TracingState
from evobalance.strategies.heuristic.policy.uses import evaluate_idling, evaluate_use, is_of_text
from evobalance.strategies.network.backprop import backpropagate
from evobalance.strategies.network.survey import survey
from evobalance.strategies.network.weighing import MAX_TERMS, TRACE_SIZE, end_context, end_term
from evobalance.strategies.random_bot import draw_bits
from evobalance.strategies.training.learning import (
    _LEAST_WEIGHT,
    _PLAIN_SHARE,
    INVERSE_TEMPERATURE,
    MAX_SAMPLES,
    Learner,
    begin_sample,
    by_lot,
    draw,
    softmax,
)

_TRACE_MARGIN, _TERM_MARGIN = 80 * MAX_CARDS, 8  # more than one decision can add


class Pupil(Record, whole_lines=True):
    learner: Annotated[Learner, Learner.DTYPE]  # its bot only judges, and learns nothing
    policy: Annotated[TracingState, TracingState.DTYPE]
    ask_policy: Annotated[Decider, Decider.DTYPE]


@kernel
def learn_by_weights(game: Game, pupil: Pupil) -> int:
    learner, critic, policy = pupil.learner, pupil.learner.bot, pupil.policy
    move = ask(pupil.ask_policy, game)
    if policy.move_count == 1:
        return move
    doubt = softmax(policy.worths, learner.odds, policy.move_count)
    chosen = draw(game, learner.odds, policy.move_count)
    rest, mean = 1 - learner.odds[chosen], 0.0
    is_anchor = doubt >= _LEAST_WEIGHT or fraction(draw_bits(game)) < _PLAIN_SHARE
    weight = by_lot(game, rest)
    learner.decisions += 1
    has_room = policy.traced + _TRACE_MARGIN < TRACE_SIZE and policy.term_count + _TERM_MARGIN < MAX_TERMS
    if (is_anchor or weight > 0) and has_room and learner.sample_count < MAX_SAMPLES:
        for index in range(policy.move_count):
            mean += learner.odds[index] * policy.worths[index]
        survey(game, critic)
        sample = begin_sample(game, learner, is_anchor, True)
        critic.tracing = True
        end_term(critic, 0, weight)  # an empty term, whose weight will be the advantage
        sample.surprisal = INVERSE_TEMPERATURE * (mean - policy.worths[chosen])
        sample.last_term, critic.tracing, learner.odds[chosen] = critic.term_count, False, 0.0
        if weight > 0:
            for index in range(policy.move_count):
                learner.odds[index] /= rest
            _trace_moves(game, policy, chosen, draw(game, learner.odds, policy.move_count), sample.last_term - 1)
    return move_at(game, policy, chosen)


@kernel
def _trace_moves(game: Game, policy: TracingState, chosen: int, other: int, advantage: int) -> None:
    """The chosen move's worth less the other's. Each term has its sign, and the number of its `advantage`."""
    policy.tracing = True
    table = embed_table(game, policy)
    end_context(policy)
    for sign in (1, -1):
        move = move_at(game, policy, chosen if sign == 1 else other)
        _trace_move(game, policy, table, move)
        end_term(policy, advantage, sign)
        if is_about_cards(game) and action_of(move) != PASS:
            evaluate_card(game, policy, table, card_of(move))
            end_term(policy, advantage, -sign)
        elif is_of_text(move):
            evaluate_idling(game, policy, table, move)
            end_term(policy, advantage, sign)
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


@kernel
def learn_from_game(pupil: Pupil) -> None:
    """After `play_and_learn` has played one."""
    policy = pupil.policy
    for term in head(policy.terms, policy.term_count):
        term.weight = term.estimate * pupil.learner.bot.terms[term.subject].weight
    backpropagate(policy, 0, policy.term_count)
    policy.traced = policy.term_count = 0

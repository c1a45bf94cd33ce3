"""The hand-written backpropagation, against finite differences at decisions from real games."""

from itertools import islice

import numpy as np
import pytest
from planted_games import rules_with
from positions_in_play import Table

from evobalance.sim.moves import repack, unpack
from evobalance.sim.vocabulary import CHOOSING, DEFENCE, DEVELOPMENT, FEEDING, PLAY_LINK, PLAY_TRAIT
from evobalance.strategies.files.built_in import value_network
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.kernel_rows import mark_effects, take_gradient, write_rows
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.heuristic.tuning.actor import Actor, sample_move
from evobalance.strategies.network.backprop import backpropagate
from evobalance.strategies.value.layout import VALUE

RULES = rules_with({"tithe": 12}, {"tithe": {"text": "When feeding starts, you may discard a card to score 1 point."}})
MATRIX, NETWORK = load_strategy("expert", RULES, 4).matrix_for(RULES), value_network(RULES, 4)
STEP = 1e-4  # small enough to seldom switch a hidden unit on or off, and large enough for 32-bit floats
DIRECTIONS = 4


def decide(actor, game, matrix=MATRIX, critic=NETWORK):
    write_policy(actor.policy, matrix, RULES, 4)
    write_rows(actor.critic.rows, critic, VALUE, RULES)
    actor.sample_count = actor.policy.traced = actor.policy.term_count = 0
    actor.critic.traced = actor.critic.term_count = 0
    return sample_move(game, actor)


def traced_decisions(phase, traced):
    actor = Actor.new()
    actor.critic_share = 1
    mark_effects(actor.policy.is_effect, POLICY)
    mark_effects(actor.critic.is_effect, VALUE)
    for game in Table(RULES, 4).positions(games=200, every=3, bots=["expert"]):
        stream = game.players[game.to_move].stream
        move = decide(actor, game) if game.phase == phase else None
        if move is not None and getattr(actor, traced).term_count:
            yield game, actor, move, stream


def directions(layout, is_moved=lambda group: True):
    found = np.random.default_rng(0).normal(size=(DIRECTIONS, layout.pages, layout.height, 32)).astype(np.float32)
    for group in layout.groups.values():
        rows = found[:, :, group.first : group.own.stop]
        rows *= is_moved(group)
        rows[..., 0] *= group.is_effect or not layout.constants  # the constant unit is not trained
    return found


def slopes_of(trace, layout, ways):
    backpropagate(trace, 0, trace.term_count)
    return np.einsum("dpij,pij->d", ways, take_gradient(trace.gradient, layout, RULES))


def agree(slopes, differences):
    return np.linalg.norm(slopes - differences, axis=0) < 0.05 * np.linalg.norm(slopes)


@pytest.mark.parametrize("phase", [DEVELOPMENT, FEEDING, DEFENCE, CHOOSING])
def test_the_policy_s_gradient_is_that_of_the_chosen_move_s_worth_less_another_s(phase):
    found, ways = [], directions(POLICY)
    for game, actor, move, _ in islice(traced_decisions(phase, "policy"), 20):
        for term in actor.policy.terms[: actor.policy.term_count]:
            term.weight = term.estimate
        slopes = slopes_of(actor.policy, POLICY, ways)
        action, _, *rest = unpack(move)
        moves = actor.policy.moves[: actor.policy.move_count].tolist()
        chosen = moves.index(repack(action, 0, *rest) if action in (PLAY_TRAIT, PLAY_LINK) else move)

        def worths(matrix, game=game, actor=actor):
            decide(actor, game, matrix)
            return np.array(actor.policy.worths[: actor.policy.move_count], float)

        change = np.array([worths(MATRIX + STEP * way) - worths(MATRIX - STEP * way) for way in ways])
        if np.linalg.norm(slopes) > 0.5:  # not two moves that are alike
            found.append(agree(slopes[:, None], (change[:, [chosen]] - change) / (2 * STEP)).any())
    assert len(found) >= 10
    assert np.mean(found) >= 0.9  # at the rest, a step crosses the kink of a hidden unit


@pytest.mark.parametrize("part", ["strength", "survival"])
def test_the_critic_s_gradients_are_those_of_its_log_odds(part):
    """Between two players, and of the oldest animal's survival."""
    found, ways = [], directions(VALUE, lambda group: group.part == part)
    for game, actor, _, stream in islice(traced_decisions(FEEDING, "critic"), 20):
        terms, oldest = actor.critic.terms[: actor.critic.term_count], game.living[0]
        if part == "strength":
            terms[-4].weight, terms[-3].weight = 1, -1
        else:
            next(term for term in terms if not term.is_context and term.subject == oldest).weight = 1
        slopes = slopes_of(actor.critic, VALUE, ways)

        def log_odds(critic, game=game, actor=actor, stream=stream, oldest=oldest):
            game.players[game.to_move].stream = stream  # or it might not look at this position again
            decide(actor, game, critic=critic)
            chances, survival = actor.valuation.chances, actor.valuation.survivals[oldest]
            return np.log(chances[0] / chances[1] if part == "strength" else survival / (1 - survival))

        change = np.array([log_odds(NETWORK + STEP * way) - log_odds(NETWORK - STEP * way) for way in ways])
        found.append(agree(slopes, change / (2 * STEP)))
    assert len(found) == 20
    assert np.mean(found) >= 0.9

"""The hand-written backpropagation, against finite differences at decisions from real games."""

from itertools import islice

import numpy as np
import pytest
from positions_in_play import Table

from evobalance.config.load import load_rules
from evobalance.sim.moves import repack, unpack
from evobalance.sim.vocabulary import DEFENCE, DEVELOPMENT, FEEDING, PLAY_LINK, PLAY_TRAIT
from evobalance.strategies.features.printed import named_gradient, write_rows
from evobalance.strategies.files.built_in import critic_path, read_critic
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.policy.layout import FIRST_EFFECT
from evobalance.strategies.policy.state import write_policy
from evobalance.strategies.training import backprop
from evobalance.strategies.training.actor import Actor, sample_move

RULES = load_rules("default")
MATRIX, CRITIC = load_strategy("expert", RULES, 4).matrix, read_critic(critic_path(RULES, 4))
STEP = 3e-4  # small enough to seldom switch a hidden unit on or off, and large enough for 32-bit floats
DIRECTIONS = 4


def decide(actor, game, matrix=MATRIX, critic=CRITIC):
    write_policy(actor.policy, matrix, RULES, 4)
    write_rows(actor.critic.rows, critic, RULES)
    actor.sample_count = actor.policy.traced = actor.critic.traced = 0
    return sample_move(game, actor)


def traced_decisions(phase, is_wanted):
    actor = Actor.new()
    for game in Table(RULES, 4).positions(games=40, every=3, bots=["expert"]):
        move = decide(actor, game) if game.phase == phase else None
        if move is not None and actor.sample_count and is_wanted(actor.samples[0]):
            actor.gradient[:] = actor.critic_gradient[:] = 0
            yield game, actor, move


def directions(matrix):
    found = np.random.default_rng(0).normal(size=(DIRECTIONS, *matrix.shape)).astype(np.float32)
    found[:, :FIRST_EFFECT, 0] = 0  # that unit is the constant which carries the named weights, and is not trained
    return found


def agree(slopes, differences):
    return np.linalg.norm(slopes - differences, axis=0) < 0.03 * np.linalg.norm(slopes)


@pytest.mark.parametrize("phase", [DEVELOPMENT, FEEDING, DEFENCE])
def test_the_policy_s_gradient_is_that_of_the_chosen_move_s_worth_less_another_s(phase):
    found = []
    for game, actor, move in islice(traced_decisions(phase, lambda sample: sample.weight > 0), 20):
        backprop._backprop_policy(actor, actor.samples[0], 1.0)
        gradient = named_gradient(actor.gradient, RULES)[: len(MATRIX)]
        slopes = np.einsum("dij,ij->d", directions(MATRIX), gradient)
        action, card, *rest = unpack(move)
        moves = actor.policy.moves[: actor.policy.move_count].tolist()
        chosen = moves.index(repack(action, card * (action not in (PLAY_TRAIT, PLAY_LINK)), *rest))

        def worths(matrix, game=game, actor=actor):
            decide(actor, game, matrix)
            return np.array(actor.policy.worths[: actor.policy.move_count], float)

        change = np.array([worths(MATRIX + STEP * way) - worths(MATRIX - STEP * way) for way in directions(MATRIX)])
        if np.linalg.norm(slopes) > 0.1:  # not two moves that are alike
            found.append(agree(slopes[:, None], (change[:, [chosen]] - change) / (2 * STEP)).any())
    assert len(found) >= 12
    assert np.mean(found) >= 0.9  # at the rest, a step crosses the kink of a hidden unit


def test_the_critic_s_gradient_is_that_of_the_log_odds_between_two_players():
    found = []
    for game, actor, _ in islice(traced_decisions(DEVELOPMENT, lambda sample: sample.trains_critic), 20):
        parts = actor.samples[0].players.tolist()
        for seat, sign in ((0, 1.0), (1, -1.0)):
            backprop._backprop_critic(actor, parts[seat], parts[seat + 1], sign)
        slopes = np.einsum("dij,ij->d", directions(CRITIC), named_gradient(actor.critic_gradient, RULES))

        def log_odds(critic, game=game, actor=actor):
            decide(actor, game, critic=critic)
            return np.log(actor.samples[0].estimates[0] / actor.samples[0].estimates[1])

        change = np.array([log_odds(CRITIC + STEP * way) - log_odds(CRITIC - STEP * way) for way in directions(CRITIC)])
        found.append(agree(slopes, change / (2 * STEP)))
    assert len(found) == 20
    assert np.mean(found) >= 0.9

"""The backpropagation of named weights, against finite differences at decisions from real games."""

from itertools import islice

import numpy as np
import pytest
from planted_games import NO_STOP, rules_with
from positions_in_play import Table

from evobalance.sim.moves import repack, unpack
from evobalance.sim.vocabulary import CHOOSING, DEFENCE, DEVELOPMENT, FEEDING, PLAY_LINK, PLAY_TRAIT
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.kernel_rows import take_gradient
from evobalance.strategies.heuristic.learning import learn_by_weights
from evobalance.strategies.heuristic.matrix import matrix_of
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.network.backprop import backpropagate
from evobalance.strategies.training import exercise
from evobalance.strategies.training.course import Exercise, course_for
from evobalance.strategies.training.lessons import Lesson

RULES = rules_with({"tithe": 12}, {"tithe": {"text": "When feeding starts, you may discard a card to score 1 point."}})
CLASSIC = load_strategy("classic", RULES, 4)
MATRIX = matrix_of(CLASSIC, RULES)
STEP = 1e-4  # small enough to seldom switch a hidden unit on or off, and large enough for 32-bit floats
DIRECTIONS = 4


def decide(pupil, game, matrix=MATRIX):
    write_policy(pupil.policy, matrix, RULES, 4)
    pupil.learner.sample_count = pupil.learner.bot.term_count = pupil.policy.traced = pupil.policy.term_count = 0
    return learn_by_weights(game, pupil)


def traced_decisions(phase):
    course = course_for(CLASSIC, RULES, Lesson((), True))
    workspace = exercise._Workspace(Exercise(course, 4, None, course.first_offsets(0), 0, range(0)), NO_STOP)
    for game in Table(RULES, 4).positions(games=200, every=3, bots=["classic"]):
        move = decide(workspace.pupil, game) if game.phase == phase else None
        if move is not None and workspace.pupil.policy.term_count:
            yield game, workspace.pupil, move


def directions():
    found = np.random.default_rng(0).normal(size=(DIRECTIONS, *MATRIX.shape)).astype(np.float32)
    for group in POLICY.groups.values():
        found[:, :, group.first : group.own.stop, 0] *= group.is_effect  # the constant unit is not trained
    return found


def agree(slopes, differences):
    return np.linalg.norm(slopes - differences, axis=0) < 0.05 * np.linalg.norm(slopes)


@pytest.mark.slow
@pytest.mark.parametrize("phase", [DEVELOPMENT, FEEDING, DEFENCE, CHOOSING])
def test_the_policy_s_gradient_is_that_of_the_chosen_move_s_worth_less_another_s(phase):
    found, ways = [], directions()
    for game, pupil, move in islice(traced_decisions(phase), 20):
        for term in pupil.policy.terms[: pupil.policy.term_count]:
            term.weight = term.estimate
        backpropagate(pupil.policy, 0, pupil.policy.term_count)
        slopes = np.einsum("dpij,pij->d", ways, take_gradient(pupil.policy.gradient, RULES))
        action, _, *rest = unpack(move)
        moves = pupil.policy.moves[: pupil.policy.move_count].tolist()
        chosen = moves.index(repack(action, 0, *rest) if action in (PLAY_TRAIT, PLAY_LINK) else move)

        def worths(matrix, game=game, pupil=pupil):
            decide(pupil, game, matrix)
            return np.array(pupil.policy.worths[: pupil.policy.move_count], float)

        change = np.array([worths(MATRIX + STEP * way) - worths(MATRIX - STEP * way) for way in ways])
        if np.linalg.norm(slopes) > 0.5:  # not two moves that are alike
            found.append(agree(slopes[:, None], (change[:, [chosen]] - change) / (2 * STEP)).any())
    assert len(found) >= 10
    assert np.mean(found) >= 0.9  # at the rest, a step crosses the kink of a hidden unit

"""The shuffle, the deal and the dice. Every sample is fixed by its seeds, so these pass or fail for good."""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from case_boards import EXPANSION
from result_checks import TIMEOUT
from scipy import stats

from evobalance.config.rulesets.load import load_rules
from evobalance.running.retelling import retell
from evobalance.sim.dice import roll_die, roll_food
from evobalance.sim.rng import mix
from evobalance.sim.table import new_game, start_game
from evobalance.sim.vocabulary import FOR_ESCAPE
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy

pytestmark = pytest.mark.slow  # its own kernels compile the engine again

SAMPLE = 12_000
UNLIKELY = 0.001
BASE = load_rules("default")
FOUR_CARDS = load_rules(
    "default",
    {"game.hand_size": 1, "food.2": "1d6"} | {f"deck.{card.name}": int(n < 4) for n, card in enumerate(BASE.cards)},
)
ORDERS = {order: number for number, order in enumerate(permutations(range(4)))}


def chances(games):
    """Of each (seed, number): the order of four cards, two rounds' food, and two rolls to run."""
    game, rows = new_game(FOUR_CARDS, 2), []
    for seed, number in games:
        start_game(game, seed, number)
        order, first_food = ORDERS[tuple(game.deck["card"][:4].tolist())], roll_food(game)
        game.round += 1
        rows.append((order, first_food, roll_food(game), roll_die(game, FOR_ESCAPE), roll_die(game, FOR_ESCAPE)))
    return np.array(rows)


@pytest.fixture(scope="module")
def by_number():
    return chances((0, number) for number in range(SAMPLE))


def independence(one, other):
    return stats.chi2_contingency(stats.contingency.crosstab(one, other).count).pvalue


def test_every_order_of_the_deck_and_every_face_is_as_likely_as_any_other(by_number):
    for column, outcomes in zip(by_number.T, (24, 6, 6, 6, 6), strict=True):
        counts = np.unique(column, return_counts=True)[1]
        assert len(counts) == outcomes
        assert stats.chisquare(counts).pvalue > UNLIKELY
    assert set(by_number[:, 1:].ravel()) == {1, 2, 3, 4, 5, 6}


def test_the_shuffle_and_the_rolls_of_one_game_are_independent(by_number):
    assert min(independence(*pair) for pair in permutations(by_number.T, 2)) > UNLIKELY


def test_games_with_neighbouring_numbers_or_seeds_are_independent(by_number):
    by_seed = chances((seed, 0) for seed in range(SAMPLE))
    next_seed = chances((1, number) for number in range(SAMPLE))
    neighbours = [
        (by_number[:-1], by_number[1:]),
        (by_seed[:-1], by_seed[1:]),
        (by_number, next_seed),
        (by_number[1:], next_seed[:-1]),  # would be equal if seed and number were added
        (by_number[1:], by_seed[1:]),  # or could change places
    ]
    assert min(independence(a, b) for one, other in neighbours for a in one.T for b in other.T) > UNLIKELY / 10


def test_the_measure_of_independence_can_fail(by_number):
    now_and_then_copied = np.where(np.arange(SAMPLE) % 20 == 0, by_number[:, 1], by_number[:, 2])
    assert independence(by_number[:, 1], now_and_then_copied) < UNLIKELY / 10


def test_each_card_of_the_real_deck_is_as_likely_in_every_place_and_dice_add_up_as_dice_do():
    game, games = new_game(BASE, 4), 4000
    counts, totals = np.zeros((84, len(BASE.cards))), Counter()
    for number in range(games):
        start_game(game, 7, number)
        counts[np.arange(84), game.deck["card"][:84]] += 1
        totals[roll_food(game)] += 1
    assert (counts.sum(axis=0) == [games * card.copies for card in BASE.cards]).all()
    assert stats.chi2_contingency(counts).pvalue > UNLIKELY
    ways = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
    assert stats.chisquare([totals[total] for total in range(4, 15)], ways * games / 36).pvalue > UNLIKELY


@pytest.mark.parametrize(("players", "hand_size", "cards"), [(2, 6, 84), (4, 6, 84), (5, 6, 168), (8, 9, 168)])
def test_rule_2_1_deals_hand_size_cards_in_turn_from_one_deck_or_two(players, hand_size, cards):
    game = new_game(load_rules("default", {"game.hand_size": hand_size}), players)
    start_game(game, 0, 0)
    assert (game.deck_size, game.drawn, game.to_move, game.round) == (cards, players * hand_size, 0, 1)
    for seat in range(players):
        dealt = game.deck["card"][seat : game.drawn : players]
        assert game.players[seat].hand.tolist() == np.bincount(dealt, minlength=100).tolist()


def known_values():
    game = new_game(BASE, 4)
    start_game(game, 2**63 - 1, 10**12)
    rolls = [roll_food(game), *(roll_die(game, FOR_ESCAPE) for _ in range(5))]
    return [[mix(0, salt) for salt in range(3)], mix(1234567, 0), game.deck["card"][:8].tolist(), rolls]


def whole_games():
    rules = load_rules(EXPANSION)
    lineups = ("random", "predator", "provider"), ("expert", "rival", "expert")
    jobs = [Job(rules, 3, tuple(load_strategy(name, rules, 3) for name in names), 5) for names in lineups]
    return [retell(job, number, np.zeros(1, np.uint8), 10_000).story for job in jobs for number in range(2)]


@pytest.fixture(scope="module")
def without_compiler():
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    return json.loads(subprocess.check_output([sys.executable, "-P", __file__], env=environment, timeout=TIMEOUT))


def test_random_numbers_have_their_known_values_compiled_and_plain(without_compiler):
    """Stored results replay only while these hold. `mix` is SplitMix64's published output, less its last bit."""
    from_zero = [value >> 1 for value in (0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F)]
    expected = [from_zero, 6457827717110365317 >> 1, [15, 9, 17, 8, 4, 14, 1, 6], [8, 2, 5, 1, 6, 6]]
    assert known_values() == without_compiler["known"] == expected


def test_the_same_game_is_played_compiled_and_plain(without_compiler):
    assert whole_games() == without_compiler["games"]


if __name__ == "__main__":
    print(json.dumps({"known": known_values(), "games": whole_games()}))

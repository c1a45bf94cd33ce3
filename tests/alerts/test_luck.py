"""Combos and swings in made-up games, whose scores follow from the deal by a known rule."""

from functools import reduce
from types import SimpleNamespace

import numpy as np
import pytest
from new_cards import changes_for

from evobalance.config.rulesets.load import load_rules
from evobalance.stats.alerts import combos
from evobalance.stats.alerts.examples import game_of
from evobalance.stats.alerts.luck import luck_sums
from evobalance.stats.alerts.swings import swing_alerts
from evobalance.stats.setting import Setting

NOTHING = "This card has no ability of its own."
RULES = load_rules("default", changes_for(one=NOTHING, two=NOTHING))
NAMES = [trait.name for trait in RULES.traits]
GAMES = 4000


def sums_of(bonus, players=4, blocks=3):
    """Two thirds of the deck are dealt. `bonus` gives the points for the copies of each trait that a player holds."""
    setting, rng = Setting(RULES, players, ("any",)), np.random.default_rng(1)
    deck = np.repeat(np.arange(len(RULES.cards)), setting.card_copies)

    def block(first):
        hands = rng.permuted(np.tile(deck, (GAMES, 1)), axis=1)[:, :60].reshape(GAMES, players, -1)
        cards = (hands[..., None] == np.arange(len(RULES.cards))).sum(axis=2)
        held = dict(zip(NAMES, np.moveaxis(cards @ setting.carries, 2, 0), strict=True))
        surprise = np.zeros((3, *cards.shape), np.float32)
        surprise[0] = cards - hands.shape[2] * setting.card_shares
        scores = np.rint(rng.normal(20, 6, (GAMES, players)) + bonus(held, rng)).astype(np.int32)
        tally = SimpleNamespace(scores=scores, surprise=surprise, played=cards @ setting.carries)
        return luck_sums(setting, tally, first) | {"bucket_games": np.array([GAMES])}

    def add(total, more):
        return {name: (np.maximum if name.startswith("best_") else np.add)(total[name], more[name]) for name in more}

    return setting, reduce(add, map(block, range(0, blocks * GAMES, GAMES)))


def suspected(setting, sums):
    return {(NAMES[one.one], NAMES[one.other]): one for one in combos.suspects(setting, sums, ())}


@pytest.mark.parametrize("players", [2, 4])
def test_a_pair_is_measured_at_its_true_size_and_its_neighbours_are_not_blamed(players):
    setting, sums = sums_of(lambda held, _: 1.5 * held["one"] * held["burrowing"], players)
    (pair, found), *others = suspected(setting, sums).items()

    assert set(pair) == {"one", "burrowing"}
    assert found.dealt.value == pytest.approx(1.5, abs=0.2)
    assert combos.combo_alert(setting, sums, found, None).cause == "dealt"
    assert not any(combos.combo_alert(setting, sums, one, None) for _, one in others)


def test_strong_cards_that_only_add_up_are_neither_combo_nor_swing():
    setting, sums = sums_of(lambda held, _: 4 * held["one"] + 3 * held["two"] + held["carnivorous"])

    assert not any(combos.combo_alert(setting, sums, one, None) for one in suspected(setting, sums).values())
    assert not list(swing_alerts(setting, sums))


def test_a_card_that_scores_each_round_of_its_life_is_no_swing():
    def bonus(held, rng):
        rounds = np.minimum(rng.geometric(0.3, (4, *held["one"].shape)) - 1, 8)
        return sum((held["one"] > copy) * (2 * rounds[copy] - 4) for copy in range(4))

    assert not list(swing_alerts(*sums_of(bonus)))


def test_a_rare_prize_is_a_swing_of_its_size_and_odds():
    setting, sums = sums_of(lambda held, rng: 24 * rng.binomial(held["one"], 0.05) - held["one"])
    [alert] = swing_alerts(setting, sums)

    assert alert.traits == ("one",)
    assert (alert.size, alert.rate) == (pytest.approx(24, abs=2), pytest.approx(5, abs=1))
    assert 0 <= game_of(int(sums["best_pair_games"][NAMES.index("one"), NAMES.index("one")])) < 3 * GAMES


def test_the_experiment_takes_the_better_place_and_leaves_out_what_each_gives_alone():
    noise = np.random.default_rng(0).normal(0, 1, (5, 400, 2))
    found = combos.forcing(noise + np.array([[10, 10], [12, 9], [13, 13], [15, 22], [16, 16]])[:, None])

    assert found.is_on_one_animal and not found.is_in_doubt
    assert (found.extra.value, found.apart) == (pytest.approx(7, abs=0.3), pytest.approx(5, abs=0.3))

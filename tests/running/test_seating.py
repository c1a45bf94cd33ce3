from collections import Counter

import numpy as np
import pytest

from evobalance.api.inputs import load_bots
from evobalance.config.rulesets.load import load_rules
from evobalance.running.seating import barred_seats, barred_traits, seating
from evobalance.store.job import Job

STYLES = ["random", "swarm", "predator", "fortress"]


def job_for(names, players=4, seed=0, **more):
    rules = load_rules("default")
    return Job(rules, players, load_bots(names, rules, players), seed, **more)


@pytest.mark.parametrize("players", range(2, 9))
def test_in_each_group_of_games_every_player_takes_every_seat(players):
    groups = seating(job_for(STYLES[:2], players), 0, 10 * players).reshape(10, players, players)
    assert (groups.sum(axis=1) == players // 2).all()  # the second of two bots, cycled over the players
    assert (groups.sum(axis=2) == players // 2).all()


def test_a_name_given_twice_takes_two_seats():
    assert set(seating(job_for(["swarm", "random", "random", "random"]), 0, 100).sum(axis=1)) == {3}


def test_every_order_is_about_as_common():
    counts = Counter(map(bytes, seating(job_for(STYLES), 0, 48_000)))
    assert len(counts) == 24
    assert all(abs(count - 2000) < 160 for count in counts.values())  # four standard deviations


def test_the_seating_of_a_game_depends_on_the_seed_but_not_on_its_block():
    job = job_for(STYLES[:3], 3, random_bar=True)
    for function in (seating, barred_seats, barred_traits):
        assert (function(job, 17, 30) == function(job, 0, 50)[17:47]).all()
    assert (seating(job, 0, 50) != seating(job_for(STYLES[:3], 3, seed=1), 0, 50)).any()


def test_bars_fall_alike_on_every_seat_strategy_and_trait():
    job, games = job_for(STYLES, bars=("running",), random_bar=True), 19 * 16 * 20
    seats = barred_seats(job, 0, games)
    assert set(np.bincount(seats)) == set(np.bincount(seating(job, 0, games)[np.arange(games), seats])) == {games // 4}
    named, drawn = barred_traits(job, 0, games).T
    assert {job.rules.traits[trait].name for trait in named} == {"running"}
    assert (abs(np.bincount(drawn, minlength=19) - 320) < 70).all()

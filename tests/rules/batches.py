"""Bots and tallies under any rules. test_extremes.py runs this file with Numba's bounds checking on."""

import numpy as np
from hypothesis import given
from random_rules import seeded, tables

from evobalance.running.job import Job
from evobalance.running.retelling import retell
from evobalance.running.worker import play_block
from evobalance.strategies.files.loading import load_strategy

GO_ON = np.zeros(1, np.uint8)


@seeded(150)
@given(tables())
def test_a_batch_stays_within_its_arrays_and_a_replay_plays_the_same_game(table):
    rules, players = table
    job = Job(rules, players, tuple(load_strategy(name, *table) for name in ("expert", "random")), 0, random_bar=True)
    _, sheet = play_block(job, range(10), GO_ON)
    assert np.allclose(sheet.wins.sum(axis=1), 1)
    again = retell(job, 9, GO_ON, 50_000).rows
    assert again["score"].tolist() == sheet.scores[9].tolist()
    assert again["moves"][0] == sheet.games["moves"][9]

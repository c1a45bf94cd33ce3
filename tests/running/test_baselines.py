"""Baselines in the user's cache, and the slices of a short run."""

import os
from pathlib import Path

import pytest
from changed_rules import QUICK, rules_file
from result_checks import assert_same_tables, simulate

import evobalance
from evobalance.running import runner


@pytest.fixture
def played(monkeypatch):
    """The job and the games of each order that is filled."""
    calls, fill = [], runner._fill
    monkeypatch.setattr(
        runner, "_fill", lambda order, stop: calls.append((order.job, order.games)) or fill(order, stop)
    )
    return calls


@pytest.mark.slow
def test_a_baseline_is_played_once_for_the_same_rules_bots_seed_and_games(played, tmp_path):
    variant = rules_file(tmp_path, "variant.toml", "[game]\nhand_size = 5")

    def compared(**changes):
        played.clear()
        result = evobalance.compare("default", variant, **{"games": 600, **QUICK} | changes)
        return result, sum(len(games) for job, games in played if job.rules.hand_size == 6)

    first, games = compared()
    assert games == 600
    second, games = compared()
    assert games == 0
    assert_same_tables(second, first)
    for other in ({"seed": 1}, {"games": 500}, {"players": 3}, {"strategies": "swarm", "no_tune": True}):
        assert compared(**other)[1] > 0

    for file in Path(os.environ["EVOBALANCE_BASELINES"]).iterdir():
        file.write_bytes(file.read_bytes()[:-1])
    third, games = compared()
    assert games == 600
    assert_same_tables(third, first)


def test_a_short_run_is_shared_out(played):
    simulate(games=3000)
    assert sorted(games.start for _, games in played if len(games) == 500) == list(range(0, 3000, 500))

"""Every two strategies share a table, half and half, on the same deals."""

import json
from collections.abc import Mapping, Sequence
from itertools import combinations

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.running.runner import Runner
from evobalance.stats.changes.tournament import Tables, seatings, tournament_tables, widest_pairing
from evobalance.store.job import Job
from evobalance.store.saved import Arm, SavedResult
from evobalance.strategies.strategy import Strategy


def play(runner: Runner, rules: Rules, players: int, strategies: Sequence[Strategy]) -> None:
    by_name = {strategy.name: strategy for strategy in strategies}
    names = sorted(by_name)  # so that a pairing's games do not depend on the order typed
    jobs = {
        json.dumps(seated, ensure_ascii=False): Job(
            rules, players, tuple(by_name[name] for name in seated), runner.seed
        )
        for one, other in combinations(names, 2)
        for seated in seatings(one, other, players)
    }
    runner.play_all(jobs, width=lambda arms: widest_pairing(names, players, _played(arms)))


def tables(saved: SavedResult, tolerance: float) -> dict[str, pd.DataFrame]:
    names = sorted(strategy.name for strategy in saved.setup.strategies)
    return tournament_tables(names, saved.setup.players[0], _played(saved.arms), tolerance)


def _played(arms: Mapping[str, Arm]) -> Tables:
    return [(arm.setting, arm.sums) for arm in arms.values()]

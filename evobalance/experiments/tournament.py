"""Every two strategies share a table, half and half, on the same deals."""

import json
from collections.abc import Mapping, Sequence
from itertools import combinations

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.running.job import Job
from evobalance.running.lab import Lab
from evobalance.running.record import Arm, Record
from evobalance.stats.pairings import Tables, seatings, tournament_tables, widest_pairing
from evobalance.strategies.strategy import Strategy


def play(lab: Lab, rules: Rules, players: int, strategies: Sequence[Strategy]) -> None:
    by_name = {strategy.name: strategy for strategy in strategies}
    names = sorted(by_name)  # so that a pairing's games do not depend on the order typed
    jobs = {
        json.dumps(seated, ensure_ascii=False): Job(rules, players, tuple(by_name[name] for name in seated), lab.seed)
        for one, other in combinations(names, 2)
        for seated in seatings(one, other, players)
    }
    lab.play_all(jobs, width=lambda arms: widest_pairing(names, players, _played(arms)))


def tables(record: Record, tolerance: float) -> dict[str, pd.DataFrame]:
    names = sorted(strategy.name for strategy in record.setup.strategies)
    return tournament_tables(names, record.setup.players[0], _played(record.arms), tolerance)


def _played(arms: Mapping[str, Arm]) -> Tables:
    return [(arm.setting, arm.sums) for arm in arms.values()]

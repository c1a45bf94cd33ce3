"""Games for the tests of the statistics: rules with a known truth, and short ways to play them."""

from functools import reduce

import numpy as np

from evobalance.config.rulesets.load import load_rules
from evobalance.running.play import play
from evobalance.sim.loop import MOVE_CAP, Seats, play_on, write_deciders
from evobalance.sim.table import new_game, start_game
from evobalance.stats.tables.run import run_tables
from evobalance.stats.tables.sums import fold
from evobalance.store.job import Job, blocks
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy

NO_STOP = np.zeros(1, np.uint8)


def rules_with(cards, traits=None, *, alone=False, **changes):
    """The default rules with more cards, or with these cards alone. `traits` gives each new trait's keys."""
    emptied = {f"deck.{card.name}": 0 for card in load_rules("default").cards if alone}
    keys = {f"traits.{name}.{key}": value for name, given in (traits or {}).items() for key, value in given.items()}
    return load_rules("default", emptied | {f"deck.{name}": copies for name, copies in cards.items()} | keys | changes)


def job_of(rules=None, *, players=4, bots=("random",), seed=0, **bars):
    rules = rules or load_rules("default")
    return Job(rules, players, tuple(load_strategy(bot, rules, players) for bot in bots), seed, **bars)


def sums_of(job, games, block_games=4000):
    return reduce(fold, (play(job, block, NO_STOP).sums for block in blocks(0, games, block_games)), {})


def tables_of(job, games, block_games=4000, tolerance=1.0):
    """Each table is indexed by its first column."""
    tables = run_tables(job.setting, sums_of(job, games, block_games), tolerance)
    return {name: table.set_index(table.columns[0]) for name, table in tables.items()}


def error_of(table, column):
    return (table[f"{column}_high"] - table[f"{column}_low"]) / (2 * 1.96)


class OneByOne:
    """Plays a job's games singly, for a look at each. All seats have the job's first bot."""

    def __init__(self, job):
        self.job, self.game, self.seats = job, new_game(job.rules, job.players), Seats.new()
        self._bot = make_decider(job.strategies[0], job.rules, job.players)
        write_deciders(self.seats.deciders, [self._bot] * job.players)

    def start(self, number):
        start_game(self.game, self.job.seed, number)
        return self.game

    def finish(self):
        assert play_on(self.game, self.seats, MOVE_CAP)
        return self.game

    def wins(self):
        players = np.asarray(self.game.players[: self.job.players])
        standing = players["score"] * 1000 + players["discards"]
        best = standing == standing.max()
        return best / best.sum()

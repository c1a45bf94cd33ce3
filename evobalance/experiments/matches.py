"""One bot against another, with nothing stored."""

from dataclasses import replace
from functools import reduce

from evobalance.config.rules import Rules
from evobalance.running.job import Job, blocks
from evobalance.running.play import play
from evobalance.running.pool import Pool, Stop
from evobalance.stats.seats import strategies_table
from evobalance.stats.sums import Sums, fold
from evobalance.strategies.strategy import Strategy


def win_rate(
    pool: Pool, bot: Strategy, opponent: Strategy, rules: Rules, players: int, games: int, seed: int, *, seats: int = 1
) -> list[float]:
    """For each of the bot's `seats`, the rest being the opponent's: the rate in percent, and its interval's ends."""
    lineup = (replace(bot, name="one"),) * seats + (replace(opponent, name="rest"),) * (players - seats)
    job = Job(rules, players, lineup, seed)
    tasks = ((job, block) for block in blocks(0, games, min(job.block_games, 1000)))
    empty: Sums = {}
    table = strategies_table(job.setting, reduce(fold, pool.map(_sums, tasks), empty))
    return [float(table[column][0]) for column in ("win_rate", "win_rate_low", "win_rate_high")]


def _sums(task: tuple[Job, range], stop: Stop) -> Sums:
    return play(*task, stop).sums

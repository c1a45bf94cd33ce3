"""`simulate`, the function behind `evobalance run`."""

from typing import Unpack

from evobalance.api.conduct import conduct
from evobalance.api.inputs import Changes, RulesSource, StrategySources, check_players, load_bots
from evobalance.api.options import Options
from evobalance.api.result import Result
from evobalance.config.load import load_rules
from evobalance.experiments import run
from evobalance.running.job import Job
from evobalance.running.record import Setup

DEFAULT_GAMES = 100_000


def simulate(
    *,
    rules: RulesSource = "default",
    set: Changes = (),
    players: int = 4,
    strategies: StrategySources = ("expert",),
    **options: Unpack[Options],
) -> Result:
    """Play a batch of games. With `out`, store it there and write its report.

    The keywords are the options of `evobalance run`: also games, precision, tolerance, title, note, seed, jobs,
    scheduler (an address or a Dask Client), out, resume, no_report, sums_only and progress.
    """
    players = check_players(players)
    loaded = load_rules(rules, set)
    bots = load_bots(strategies, loaded, players)
    return conduct(
        Setup("run", {str(rules): loaded}, (players,), bots),
        lambda lab: run.play(lab, Job(loaded, players, bots, lab.seed, keep_rows=True)),
        options,
        default_games=DEFAULT_GAMES,
        flags={"rules": rules, "set": set, "players": players, "strategy": strategies},
    )

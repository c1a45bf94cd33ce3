"""`simulate` and `balance`: the experiments on one rule set."""

from pathlib import Path
from typing import Unpack

from evobalance.api.experiment import run_experiment
from evobalance.api.inputs import (
    Changes,
    RulesSource,
    StrategySources,
    TableSizes,
    check_players,
    listed,
    load_bots,
    sizes_text,
    table_sizes,
)
from evobalance.api.options import Options
from evobalance.api.result import Result
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.errors import InputError
from evobalance.experiments import balance as experiment
from evobalance.experiments import run
from evobalance.store.job import Job
from evobalance.store.saved import Setup
from evobalance.strategies.strategy import Strategy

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
    return run_experiment(
        Setup("run", {str(rules): loaded}, (players,), bots),
        lambda runner: run.play(runner, Job(loaded, players, bots, runner.seed, keep_rows=True)),
        options,
        default_games=DEFAULT_GAMES,
        flags={"rules": rules, "set": set, "players": players, "strategy": strategies},
    )


DEFAULT_BOTS = ("expert",)
RIVAL = "rival"


def balance(
    *,
    rules: RulesSource = "default",
    set: Changes = (),
    players: TableSizes = 4,
    strategies: StrategySources = DEFAULT_BOTS,
    each_strategy: StrategySources = (),
    second_opinion: str | Path | None = None,
    **options: Unpack[Options],
) -> Result:
    """Measure what each trait is worth, by barring one player from it, and judge every card and trait.

    With the default bots, `rival` gives a second opinion; `second_opinion` names another bot, such as `master`.
    Several `players`, or `each_strategy`, give a grid of verdicts.
    The other keywords are those of `simulate`; `games` counts the games of each table of bots.
    """
    sizes = table_sizes(players)
    loaded = load_rules(rules, set)
    seated, each = listed(strategies), listed(each_strategy)
    has_default_bots = seated == list(DEFAULT_BOTS)
    if each and not has_default_bots:
        raise InputError(
            "Give --strategy or --each-strategy, not both: the first seats its bots at one table, "
            "the second gives each a table of its own."
        )
    if each and second_opinion is not None:
        raise InputError("Give --each-strategy or --second-opinion, not both: the first already asks several bots.")
    lineups = {
        size: _separate_tables(each, loaded, size) if each else [load_bots(seated, loaded, size)] for size in sizes
    }
    asks_twice = second_opinion is not None or (has_default_bots and not each)
    second = RIVAL if second_opinion is None else second_opinion
    seconds = {size: load_bots(second, loaded, size)[0] for size in sizes if asks_twice}
    jobs = experiment.plan(loaded, lineups, seconds)
    bots = tuple(bot for job in jobs.values() for bot in job.strategies)
    return run_experiment(
        Setup("balance", {str(rules): loaded}, sizes, bots, {"each_strategy": bool(each), "rival": asks_twice}),
        lambda runner: experiment.play(runner, jobs),
        options,
        default_games=experiment.default_games(jobs),
        flags={
            "rules": rules,
            "set": set,
            "players": sizes_text(sizes),
            **({"each_strategy": each} if each else {"strategy": seated}),
            "second_opinion": second_opinion,
        },
    )


def _separate_tables(sources: StrategySources, rules: Rules, players: int) -> list[tuple[Strategy, ...]]:
    distinct = {bot.name: bot for bot in load_bots(sources, rules, players, seated=False)}
    return [(bot,) for bot in distinct.values()]

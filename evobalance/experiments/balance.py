"""Restricted play: every game is played again with each trait in turn barred for one seat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from evobalance.config.rules import Rules
from evobalance.experiments.alerts import Subject, keep_alerts
from evobalance.experiments.stories import keep_stories
from evobalance.running.runner import Runner
from evobalance.stats.changes.compared import widest_interval
from evobalance.stats.changes.opinions import GridPoint, Tables, as_grid, with_one_opinion, with_second_opinion
from evobalance.stats.tables.run import run_tables
from evobalance.store.job import Job, fresh_seed
from evobalance.store.saved import Arm, SavedResult
from evobalance.strategies.strategy import Strategy

DEFAULT_PLAYS = 3_000_000  # games and replays of all arms together
FEWEST_DEFAULT_GAMES = 1000
_SECOND_OPINION = "-rival"
_SEARCH_COST = 50  # ordinary games, for one among masters


def plan(
    rules: Rules, lineups: Mapping[int, Sequence[tuple[Strategy, ...]]], second_opinions: Mapping[int, Strategy]
) -> dict[str, Job]:
    """An arm for each table size and lineup, and one for the second opinion at each size. They still lack their seeds.

    A second bot that searches is asked only about cards and seats, since it would replay every game for every trait.
    """
    in_deck = {trait for card in rules.cards for trait in card.traits}
    bars = tuple(trait.name for trait in rules.traits if trait.name in in_deck)
    jobs: dict[str, Job] = {}
    for players, tables_of_bots in lineups.items():
        for number, bots in enumerate(tables_of_bots, 1):
            name = f"{players}-players-{number}"
            jobs[name] = Job(rules, players, bots, 0, bars, keep_rows=not jobs)
            if players in second_opinions:
                jobs[name + _SECOND_OPINION] = Job(
                    rules, players, (second_opinions[players],), 0, () if second_opinions[players].may_search else bars
                )
    return jobs


def default_games(jobs: Mapping[str, Job]) -> int:
    """Of each arm, to two figures."""
    games = max(DEFAULT_PLAYS / sum(map(_plays_a_game, jobs.values())), FEWEST_DEFAULT_GAMES)
    return int(float(f"{games:.2g}"))


def _plays_a_game(job: Job) -> float:
    """A game is played again only if the barred seat drew a card with the trait."""
    if not job.bars:
        return _SEARCH_COST
    return 1 + float(sum(1 - (1 - 1 / job.players) ** job.setting.trait_copies))


def play(runner: Runner, jobs: Mapping[str, Job]) -> None:
    """The second opinion gets deals of its own, so that the same luck cannot pass for agreement."""
    seeds = {name: fresh_seed(runner.seed, "rival") if name.endswith(_SECOND_OPINION) else runner.seed for name in jobs}
    seeded = {name: replace(job, seed=seeds[name]) for name, job in jobs.items()}
    arms = runner.play_all(seeded, width=_width, label="Playing each game with and without each trait")
    keep_stories(runner, arms)
    firsts = {arm.job.players: arm for arm in reversed(arms.values())}
    keep_alerts(runner, [Subject("", [arm]) for arm in reversed(firsts.values())])


def _width(arms: dict[str, Arm]) -> float:
    return max(widest_interval(arm.setting, arm.sums) for arm in arms.values())


def tables(saved: SavedResult, tolerance: float) -> Tables:
    settings = saved.setup.settings
    of_arm = {name: run_tables(arm.setting, arm.sums, tolerance) for name, arm in saved.arms.items()}
    cells, second_bot = {}, saved.setup.strategies[-1]
    for name, arm in saved.arms.items():
        if not name.endswith(_SECOND_OPINION):
            first, second = of_arm[name], of_arm.get(name + _SECOND_OPINION)
            cell = GridPoint(arm.job.players, " + ".join(arm.job.names))
            cells[cell] = (
                with_second_opinion(first, second, second_bot.name, has_worths=not second_bot.may_search)
                if settings["rival"]
                else with_one_opinion(first)
            )
    is_grid = settings["each_strategy"] or len(saved.setup.players) > 1
    return as_grid(cells) if is_grid else next(iter(cells.values()))

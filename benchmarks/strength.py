"""One [bot](strategies.md) sits among copies of another, in every seat by turns, on seeds that no tuning saw."""

from pathlib import Path
from statistics import median
from typing import Any

from pieces import Figures, kept, reach
from speed import timed_in_turn

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.files.built_in import STYLES

SEED = 2010


def duel(work: Path, one: str, rest: str, games: int, rules: str = "default", players: int = 4) -> Any:
    """The row of `one` in the table of strategies."""
    options = {"rules": rules, "players": players, "games": games, "seed": SEED, "sums_only": True}
    folder = work / f"{one}-{rest}-{rules}-{players}"
    result = evobalance.simulate(strategies=[one, *[rest] * (players - 1)], **options, **kept(folder))
    return result.tables["strategies"].set_index("strategy").loc[one]


def wins(row: Any) -> str:
    return f"{row.win_rate:.1f}% ({row.win_rate_low:.1f} to {row.win_rate_high:.1f})"


def strength(work: Path, *, games: int = 20_000, master_games: int = 4000, search_games: int = 480) -> Figures:
    """At a table of four, an even share is 25%."""
    for one, three, played in (
        ("expert", "classic", games),
        ("rival", "expert", games),
        ("master", "expert", master_games),
        ("search", "expert", search_games),
    ):
        rate = wins(duel(work, one, three, played))
        yield {"one": f"`{one}`", "against three": f"`{three}`", "wins": rate, "games": f"{played:,}"}


def styles(work: Path, *, games: int = 12_000) -> Figures:
    """Each cell is the share of {games:,} games that the one bot wins."""
    for style in STYLES:
        yield {
            "style": f"`{style}`",
            "against three `random`": wins(duel(work, style, "random", games)),
            "against three `expert`": wins(duel(work, style, "expert", games)),
            "`expert` against three of it": wins(duel(work, "expert", style, games)),
        }


def other_tables(work: Path, *, games: int = 6000) -> Figures:
    """What one bot wins among `classic` bots, as a multiple of an even share. Each cell is {games:,} games."""
    for bot in ("expert", "rival"):
        for rules in ("default", "publisher", "time_to_fly", "gift_cards"):
            row = {"bot": f"`{bot}`", "rules": f"`{rules}`"}
            for players in range(2, 7):
                won, even = duel(work, bot, "classic", games, rules, players), 100 / players
                row[f"{players} players"] = f"{won.win_rate / even:.2f} ± {reach(won, 'win_rate') / even:.2f}"
            yield row


def cost_of_each_bot(_: Path, *, games: int = 1000, master_games: int = 30, turns: int = 7) -> Figures:
    """The CPU time of a game between four of one bot, with its tallies, as the median of {turns} turns."""
    bots = {"expert": games, "classic": games, "generalist": games, "master": master_games, "search": 1}
    timings = timed_in_turn([(load_rules("default"), bot, played) for bot, played in bots.items()], turns)
    seconds = {bot: median(turn[place].cpu for turn in timings) / bots[bot] for place, bot in enumerate(bots)}
    for bot, each in seconds.items():
        yield {
            "four of": f"`{bot}`",
            "a game": f"{1000 * each:,.2f} ms",
            "against `expert`": f"{each / seconds['expert']:,.1f} ×",
        }


PIECES = (strength, styles, other_tables, cost_of_each_bot)

"""The options that commands share. Each arrives as the keyword that the Python function takes, which checks it."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

rules = click.option(
    "--rules",
    default="default",
    show_default=True,
    metavar="RULES",
    help="A preset (default, publisher, summary, time_to_fly, gift_cards) or a rules file.",
)
changes = click.option(
    "--set",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change one rule, as in traits.parasite.extra_food=1. Repeats.",
)
players = click.option("--players", type=int, default=4, show_default=True, metavar="N", help="2 to 8.")
table_sizes = click.option(
    "--players", default="4", show_default=True, metavar="N[,N...]", help="2 to 8, or a list: 2,3,4."
)
strategies = click.option(
    "--strategy",
    "strategies",
    multiple=True,
    default=("expert",),
    show_default=True,
    metavar="STRATEGY",
    help="Who plays: a built-in, FILE.toml or FILE.py:NAME. Repeats; a short list is cycled over the seats.",
)
no_tune = click.option("--no-tune", is_flag=True, help="Keep the bots as they are under changed rules.")
tolerance = click.option(
    "--tolerance",
    type=float,
    metavar="PP",
    help="The largest effect that counts as fair, in percentage points.  [default: 1]",
)
title = click.option("--title", help="Shown at the top of the page.")
note = click.option("--note", help="Shown under the title.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the findings and tables as one JSON object.")

_precision = click.option(
    "--precision",
    type=float,
    metavar="PP",
    help="Not a number of games, but as many as bring the main intervals to ± this (20M an arm at most).",
)
_where_and_how = (
    click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="The same seed, the same games."),
    click.option("--jobs", type=int, metavar="N", help="Threads.  [default: all usable cores]"),
    click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address."),
    click.option("--out", metavar="DIR", help="Where to store the result.  [default: a new folder under runs/]"),
    click.option("--resume", is_flag=True, help="Finish the result in --out, or extend it to more games."),
    click.option("--no-report", is_flag=True, help="Store the games only; `evobalance report` writes the rest later."),
)
sums_only = click.option("--sums-only", is_flag=True, help="Keep what the tables need, and no row for each game.")


def playing(
    default_games: str, *, games_help: str = "How many games", precision: bool = True, verdicts: bool = True
) -> Callable[[Command], Command]:
    """The options of every command that plays."""
    games = click.option("--games", metavar="N", help=f"{games_help}: 5000, 100k, 1M, 1e6.  [default: {default_games}]")
    chosen = [games]
    if precision:
        chosen.append(_precision)
    if verdicts:
        chosen.append(tolerance)
    chosen += [title, note, *_where_and_how, as_json]

    def decorate(command: Command) -> Command:
        for option in reversed(chosen):
            command = option(command)
        return command

    return decorate

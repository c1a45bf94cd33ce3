"""`evobalance balance`."""

from typing import Any

import click

import evobalance
from evobalance.cli import options
from evobalance.cli.show import play_and_show


@click.command()
@options.rules
@options.changes
@options.table_sizes
@options.strategies
@click.option(
    "--each-strategy",
    multiple=True,
    metavar="STRATEGY",
    help="In place of --strategy: judge the game once for each, with that bot in every seat. Repeats.",
)
@options.never_tunes
@options.playing("3M plays in all", games_help="Games for each table of bots, each played again for every trait")
@options.sums_only
def balance(**keywords: Any) -> None:
    """Find which cards are too strong or too weak, and what each trait is worth.

    Each game is played again with one player barred from one trait: what that player loses is the trait's worth.
    With the default bots, a second bot, rival, is asked too, and only what both find is stated.
    """
    play_and_show(evobalance.balance, keywords)

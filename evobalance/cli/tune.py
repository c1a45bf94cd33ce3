"""`evobalance tune`."""

from typing import Any

import click

import evobalance
from evobalance.cli import options
from evobalance.cli.show import play_and_show


@click.command()
@options.rules
@options.changes
@options.players
@click.option(
    "--strategy",
    "strategies",
    multiple=True,  # so that a second is refused, and does not silently replace the first
    default=("expert",),
    show_default=True,
    metavar="STRATEGY",
    help="The bot to start from: expert, rival, a style or a .toml file.",
)
@click.option("--against", metavar="STRATEGY", help="Find the best answer to a table of this bot, not to a league.")
@options.playing("400k", games_help="How many games to practise", precision=False, verdicts=False)
def tune(**keywords: Any) -> None:
    """Teach a bot to play these rules well, and write strategy.toml.

    It confirms the gain on fresh seeds, and its report has the learning curve.
    """
    play_and_show(evobalance.tune, keywords)

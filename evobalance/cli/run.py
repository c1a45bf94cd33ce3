"""`evobalance run`."""

from typing import Any

import click

import evobalance
from evobalance.cli import options
from evobalance.cli.show import play_and_show


@click.command()
@options.rules
@options.changes
@options.players
@options.strategies
@options.playing("100k")
@options.sums_only
def run(**keywords: Any) -> None:
    """Play a batch of games, store it and write its report.

    The report has the seats, the strategies, what each card does to the chance of winning, and how games go.
    """
    play_and_show(evobalance.simulate, keywords)

"""`evobalance tournament`."""

from typing import Any

import click

import evobalance
from evobalance.cli import options
from evobalance.cli.show import play_and_show


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY STRATEGY...]")
@click.option("--strategy", "more", multiple=True, metavar="STRATEGY", help="The same as an argument. Repeats.")
@options.rules
@options.changes
@options.players
@options.never_tunes
@options.playing("20k", games_help="Games for each pairing, played twice at an odd table")
def tournament(strategies: tuple[str, ...], more: tuple[str, ...], **keywords: Any) -> None:
    """Find which style of play wins, and whether one dominates.

    Every two strategies share a table, on the same deals. Each is a built-in name, a .toml file or FILE.py:NAME.
    With none named, the built-in styles play.
    """
    play_and_show(evobalance.tournament, keywords | {"strategies": strategies + more})

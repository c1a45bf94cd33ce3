"""`evobalance compare`, `sweep` and `rebalance`."""

from typing import Any

import click

import evobalance
from evobalance.cli import options
from evobalance.cli.show import play_and_show

_tune_games = click.option(
    "--tune-games",
    metavar="N",
    help="Games for each of a rule set's eight tunings.  [default: a quarter of --games, and at most 50k]",
)


def _with_bots(command: options.Command) -> options.Command:
    return options.changes(options.table_sizes(options.strategies(options.no_tune(_tune_games(command)))))


@click.command()
@click.argument("rules", nargs=-1, required=True, metavar="BASE VARIANT...")
@_with_bots
@options.playing("200k", games_help="Games for each rule set")
def compare(**keywords: Any) -> None:
    """Show what a change of the rules does.

    BASE and each VARIANT are presets or rules files. All play the same seeds, with bots tuned again for each.

    \b
    evobalance compare default new.toml
    """
    play_and_show(evobalance.compare, keywords)


@click.command()
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY=V1,V2,...",
    help="A rule and its values; LOW..HIGH is a range. Repeats, to form a grid of at most 100 settings.",
)
@options.rules
@_with_bots
@options.playing("100k", games_help="Games for each setting")
def sweep(**keywords: Any) -> None:
    """Find the values of a rule at which a card is fair.

    It says how long it will take, and writes the best setting as rules.toml if the games bear it out.

    \b
    evobalance sweep --vary traits.parasite.points=1..4
    """
    play_and_show(evobalance.sweep, keywords)


@click.command()
@click.option(
    "--allow",
    multiple=True,
    metavar="KEY=LOW..HIGH",
    help="A rule that may change, and how far; V1,V2,... lists values. Repeats.  "
    "[default: each trait's points and extra food, one step either way]",
)
@click.option(
    "--minimize", default="imbalance", show_default=True, metavar="METRIC", help="A metric of game.csv, as seat_gap."
)
@click.option("--max-changes", type=int, default=3, show_default=True, metavar="N", help="Rules changed at once.")
@options.rules
@_with_bots
@options.playing("100k", games_help="Games for each finalist; the search takes about 15 times as many")
def rebalance(**keywords: Any) -> None:
    """Search for the smallest change that evens the game out.

    It confirms the best few on fresh seeds, with bots tuned again, and writes its proposal as rules.toml.

    \b
    evobalance rebalance --allow traits.parasite.points=0..5 --allow deck.swimming=4..8
    """
    play_and_show(evobalance.rebalance, keywords)

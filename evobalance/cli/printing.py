"""The command that writes cards for the table."""

from pathlib import Path
from typing import Any

import click

import evobalance
from evobalance.cli import options, paths


@click.command("print")
@click.argument("rules", metavar="RULES")
@click.option("--out", type=paths.path, default="cards.html", show_default=True, metavar="FILE.html", help="The page.")
@options.changes
@click.option("--all", "all_cards", is_flag=True, help="The whole deck, and not only the new and changed cards.")
@click.option("--against", metavar="RULES", help="The cards that you have already.  [default: the published game]")
@click.option(
    "--players", type=int, default=4, show_default=True, metavar="N", help="Print for as many decks as so many use."
)
@click.option(
    "--try",
    "tries",
    type=paths.path,
    multiple=True,
    metavar="DIR",
    help="The try that says what to watch for. Repeats.  [default: the latest of these cards, under runs/]",
)
@click.option("--title", help="The name of the set, on each card.  [default: that of the file]")
def print_cards(tries: tuple[Path, ...], **keywords: Any) -> None:
    """Write cards to cut out, and a page for the players.

    RULES is a rules file, a spreadsheet or a preset. The page works offline, and prints on A4 or Letter with cards of
    63 × 88 mm, which fit the game's sleeves.
    """
    page = evobalance.print_cards(tries=tries or None, **keywords)
    click.echo(f"Wrote {page}. Open it in a browser, and print it at 100%.")

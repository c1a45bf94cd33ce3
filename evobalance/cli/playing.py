"""The commands that play games."""

from typing import Any

import click

import evobalance
from evobalance.cli import options, paths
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
@click.option(
    "--second-opinion",
    metavar="STRATEGY",
    help="The bot that must agree, such as master.  [default: rival, with the default bots]",
)
@options.playing("3M plays in all", games_help="Games for each table of bots, each played again for every trait")
@options.sums_only
def balance(**keywords: Any) -> None:
    """Find which cards are too strong or too weak, and what each trait is worth.

    Each game is played again with one player barred from one trait: what that player loses is the trait's worth.
    With the default bots, a second bot, rival, is asked too, and only what both find is stated.
    """
    play_and_show(evobalance.balance, keywords)


_tune_games = click.option(
    "--tune-games",
    metavar="N",
    help="Games for each tuning of a rule set.  [default: a quarter of --games, and at most 16k or 40k]",
)


def _with_bots(command: options.Command) -> options.Command:
    return options.changes(options.table_sizes(options.strategies(options.no_tune(_tune_games(command)))))


@click.command("try")
@click.argument("design", required=False, metavar="[RULES]")
@click.option("--text", metavar="SENTENCE", help="What the card does.")
@click.option("--name", metavar="NAME", help="Its name. That of a trait of the game rewords it.  [default: new_card]")
@click.option("--copies", type=int, metavar="N", help="How many go into the deck.  [default: 4]")
@click.option(
    "--rules", metavar="RULES", help="The game without the card.  [default: default, or whatever RULES extends]"
)
@click.option(
    "--allow",
    multiple=True,
    metavar="KEY=LOW..HIGH",
    help="What a fix may change, and how far. Repeats.  [default: the card's numbers, limits, extra food and points]",
)
@_with_bots
@options.playing("16k", games_help="Games to measure the card; it plays on until it is settled")
def try_card(**keywords: Any) -> None:
    """Say whether a card is fair, and if not, what would make it so.

    Give its text, or a rules file with new or changed cards. The bots learn the card first. A card that is not fair
    gets up to three fixes, and the first is written as rules.toml.

    \b
    evobalance try --text "When this animal dies, draw 2 cards." --name legacy
    evobalance try --text "This animal cannot be attacked." --name ghost --set traits.ghost.extra_food=1
    evobalance try my_cards.toml
    """
    play_and_show(evobalance.try_card, keywords)


@click.command()
@click.argument("rules", nargs=-1, required=True, metavar="BASE VARIANT...", callback=paths.matching)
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
    "[default: each trait's points and extra food, one step either way, and the wording of unfair cards]",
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


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY STRATEGY...]", callback=paths.matching)
@click.option("--strategy", "more", multiple=True, metavar="STRATEGY", help="The same as an argument. Repeats.")
@options.rules
@options.changes
@options.players
@options.playing("20k", games_help="Games for each pairing, played twice at an odd table")
def tournament(strategies: tuple[str, ...], more: tuple[str, ...], **keywords: Any) -> None:
    """Find which style of play wins, and whether one dominates.

    Every two strategies share a table, on the same deals. Each is a built-in name, a .toml file or FILE.py:NAME.
    With none named, the built-in styles play.
    """
    play_and_show(evobalance.tournament, keywords | {"strategies": strategies + more})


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

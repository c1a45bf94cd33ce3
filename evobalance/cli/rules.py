"""`evobalance rules`."""

import click

from evobalance.cli import options


@click.command()
@click.argument("source", metavar="[RULES]", default="default")
@options.changes
def rules(source: str, set: tuple[str, ...]) -> None:
    """Check a set of rules and print it in full.

    RULES is a preset (default, publisher, summary) or a file. The output is a rules file to start from.
    """
    from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS
    from evobalance.config.load import load_rules
    from evobalance.config.table import table_problems
    from evobalance.config.write import rules_text

    loaded = load_rules(source, set)
    click.echo(rules_text(loaded).encode(), nl=False)  # TOML is UTF-8, whatever the terminal is
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for key, problem in table_problems(loaded, players):
            click.echo(f"Warning: cannot be played by {players}: {key}: {problem}", err=True)

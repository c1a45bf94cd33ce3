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
    from evobalance.config.load import load_rules
    from evobalance.config.write import rules_text

    click.echo(rules_text(load_rules(source, set)).encode(), nl=False)  # TOML is UTF-8, whatever the terminal is

"""`evobalance strategies`."""

import click


@click.command()
def strategies() -> None:
    """List the built-in strategies."""
    from evobalance.strategies.files import built_in_strategies

    descriptions = built_in_strategies()
    width = max(map(len, descriptions))
    for name, description in descriptions.items():
        click.echo(f"{name:<{width}}  {description}")

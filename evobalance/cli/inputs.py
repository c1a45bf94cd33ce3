"""The commands that check or list what the others take: cases, rules and strategies."""

from pathlib import Path

import click

from evobalance.cli import options


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--tell", is_flag=True, help="Also tell each case in words, and show the table and legal moves after it.")
def check(files: tuple[Path, ...], tell: bool) -> None:
    """Play cases: do the rules do what I think?

    A case is a position, moves, and what must follow. It is played by the engine that plays every run.
    """
    from evobalance.cases.checking import check_files
    from evobalance.config.text_files import shown_path
    from evobalance.reports.replay.text import case_lines

    passed = failed = 0
    for outcome in check_files(files, tell=tell):
        if outcome.failure or tell:
            verdict = "FAILED" if outcome.failure else "PASSED"
            click.echo(f'{verdict} {shown_path(outcome.file)}, case {outcome.number} "{outcome.name}"')
        if outcome.failure:
            click.echo("  " + outcome.failure.replace("\n", "\n    "))
        if outcome.story:
            click.echo("".join(f"  {line}\n" for line in case_lines(outcome.story)))
        failed += bool(outcome.failure)
        passed += not outcome.failure
    click.echo(f"{passed} passed, {failed} failed")
    click.get_current_context().exit(1 if failed else 0)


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
    click.echo(rules_text(loaded, in_words=True).encode(), nl=False)  # TOML is UTF-8, whatever the terminal is
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for key, problem in table_problems(loaded, players):
            click.echo(f"Warning: cannot be played by {players}: {key}: {problem}", err=True)


@click.command()
def strategies() -> None:
    """List the built-in strategies."""
    from evobalance.strategies.files.loading import built_in_strategies

    descriptions = built_in_strategies()
    width = max(map(len, descriptions))
    for name, description in descriptions.items():
        click.echo(f"{name:<{width}}  {description}")

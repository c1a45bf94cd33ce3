"""`evobalance check`."""

from pathlib import Path

import click


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
def check(files: tuple[Path, ...]) -> None:
    """Play cases: do the rules do what I think?

    A case is a position, moves, and what must follow. It is played by the engine that plays every run.
    """
    from evobalance.cases.checking import check_files
    from evobalance.config.text_files import shown_path

    passed = failed = 0
    for outcome in check_files(files):
        if outcome.failure:
            click.echo(f'FAILED {shown_path(outcome.file)}, case {outcome.number} "{outcome.name}"')
            click.echo("  " + outcome.failure.replace("\n", "\n    "))
        failed += bool(outcome.failure)
        passed += not outcome.failure
    click.echo(f"{passed} passed, {failed} failed")
    click.get_current_context().exit(1 if failed else 0)

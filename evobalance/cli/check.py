"""`evobalance check`."""

from pathlib import Path

import click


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

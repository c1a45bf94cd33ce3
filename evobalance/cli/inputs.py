"""The commands that check or list what the others take: cases, rules and strategies."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from evobalance.cli import options, paths
from evobalance.errors import InputError, WorkError

if TYPE_CHECKING:
    from evobalance.config.rules import Rules


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=paths.matching)
@click.option("--tell", is_flag=True, help="Also tell each case in words, and show the table and legal moves after it.")
def check(files: tuple[str, ...], tell: bool) -> None:
    """Play cases: do the rules do what I think?

    A case is a position, moves, and what must follow. It is played by the engine that plays every run.
    """
    from evobalance.cases.checking import check_files
    from evobalance.config.files.reading import shown_path
    from evobalance.reports.replay.text import case_lines

    passed = failed = 0
    for outcome in check_files([paths.path(file) for file in files], tell=tell):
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
@click.option(
    "--xlsx",
    type=paths.path,
    metavar="FILE",
    help="Write the deck and the traits as a workbook to edit.",
)
@click.option("--force", is_flag=True, help="Let --xlsx replace a file that exists.")
def rules(source: str, set: tuple[str, ...], xlsx: Path | None, force: bool) -> None:
    """Check a set of rules and print it in full.

    RULES is a preset (default, publisher, summary, time_to_fly, gift_cards), a rules file, or a spreadsheet to lay
    over the default. The output is a rules file to start from, with the text of every trait.
    """
    from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS
    from evobalance.config.rulesets.load import load_rules
    from evobalance.config.rulesets.table_limits import table_problems
    from evobalance.config.rulesets.toml_writer import rules_text

    loaded = load_rules(source, set)
    if xlsx is None:
        click.echo(rules_text(loaded, in_words=True).encode(), nl=False)  # TOML is UTF-8, whatever the terminal is
    else:
        _write_workbook(xlsx, loaded, source, is_changed=bool(set), force=force)
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        for key, problem in table_problems(loaded, players):
            click.echo(f"Warning: cannot be played by {players}: {key}: {problem}", err=True)


def _write_workbook(path: Path, rules: "Rules", source: str, *, is_changed: bool, force: bool) -> None:
    from evobalance.config.files.reading import shown_path
    from evobalance.config.rulesets.load import load_rules
    from evobalance.config.rulesets.xlsx_writer import workbook_bytes
    from evobalance.store.atomic import write_whole

    if path.suffix.lower() != ".xlsx":
        raise InputError(f'--xlsx: "{shown_path(path)}" must end in .xlsx, as in: --xlsx design.xlsx')
    if os.path.lexists(path) and not force:
        raise InputError(f"--xlsx: {shown_path(path)} exists. Choose another name, or add --force to replace it.")
    base = load_rules(source) if is_changed else rules
    try:
        write_whole(path, workbook_bytes(rules, [base, load_rules("default")]))
    except WorkError as error:
        raise InputError(f"--xlsx: {error} Choose another place.") from None
    lines = f'extends = "{Path(source).as_posix()}" and deck = "{path.as_posix()}"'
    click.echo(f"Wrote {shown_path(path)}. To play it, give --rules a file here with the two lines {lines}.")
    if replace(rules, cards=base.cards, traits=base.traits) != base:
        click.echo("Warning: a workbook holds no switches, game or food. Put those changes in that file.", err=True)


@click.command()
def strategies() -> None:
    """List the built-in strategies."""
    from evobalance.strategies.files.loading import built_in_strategies

    descriptions = built_in_strategies()
    width = max(map(len, descriptions))
    for name, description in descriptions.items():
        click.echo(f"{name:<{width}}  {description}")

"""`evobalance report`."""

from pathlib import Path

import click

import evobalance
from evobalance.cli import options
from evobalance.cli.show import show


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.tolerance
@options.title
@options.note
@options.as_json
def report(folder: Path, tolerance: float | None, title: str | None, note: str | None, as_json: bool) -> None:
    """Write a stored result's tables, figures and page again.

    Nothing is played. What is not given here is as it was when the result was played.
    """
    result = evobalance.load(folder)
    contents = result._contents(tolerance, title, note)
    result._write(contents, None)
    show(contents, folder, as_json=as_json)

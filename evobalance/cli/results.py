"""The commands that read a stored result."""

from pathlib import Path

import click

import evobalance
from evobalance.cli import options, paths
from evobalance.cli.show import show


@click.command()
@click.argument("folder", metavar="DIR", type=paths.path)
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


@click.command()
@click.argument("folder", metavar="DIR", type=paths.path)
@click.argument("game", type=int)
@click.option("--html", type=paths.path, metavar="FILE", help="Also write an offline page that steps through the game.")
@click.option("--case", type=paths.path, metavar="FILE", help="Also write the game as a case for `evobalance check`.")
@click.option(
    "--strategy", "strategies", multiple=True, metavar="FILE.py:NAME", help="Name again a plug-in that played. Repeats."
)
def replay(folder: Path, game: int, html: Path | None, case: Path | None, strategies: tuple[str, ...]) -> None:
    """Tell what happened in one game of a stored result.

    GAME counts from 0. The game is played again, and is shown only if it is the one that was stored.
    """
    from evobalance.api.replay import replay as play_again
    from evobalance.reports.replay.text import story_lines, title

    story = play_again(folder, game, strategies, html, case)
    click.echo("\n".join([title(story), "", *story_lines(story)]))

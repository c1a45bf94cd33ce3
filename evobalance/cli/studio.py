"""The command that opens the studio."""

import threading
import webbrowser
from pathlib import Path

import click


@click.command()
@click.argument("source", metavar="[RULES]", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(source: str | None, port: int, no_browser: bool) -> None:
    """Write cards, play them against bots and try them, in a browser.

    RULES is the rules file to edit, which need not exist yet: by default design.toml. A preset or a spreadsheet starts
    a new file that extends it. The studio answers only on this computer. Ctrl-C ends it.
    """
    from evobalance.studio.server import serve

    def show(address: str, design: Path) -> None:
        click.echo(f"The studio is editing {design}. Ctrl-C ends it. Its address:", err=True)
        click.echo(address)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(source, port, show)

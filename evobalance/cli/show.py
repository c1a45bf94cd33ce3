"""What a command leaves on standard output."""

import json
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from evobalance.api.result import Result
    from evobalance.reports.report import Report


def play_and_show(function: Callable[..., "Result"], keywords: dict[str, Any]) -> None:
    from evobalance.api.options import as_folder

    as_json = keywords.pop("as_json")
    if keywords["out"] is None and not keywords["resume"]:
        keywords["out"] = _new_folder(str(click.get_current_context().command.name))
    result = function(**keywords)
    folder = as_folder(keywords["out"])
    show(result._contents(), folder, as_json=as_json, has_page=not keywords["no_report"])


def show(contents: "Report", folder: Path, *, as_json: bool, has_page: bool = True) -> None:
    from rich.console import Console

    from evobalance.reports.output.summary import print_summary, summary_json
    from evobalance.store.folder import PAGE

    if as_json:
        summary = summary_json(contents, folder=folder) | {"report": str(folder / PAGE) if has_page else None}
        click.echo(json.dumps(summary, allow_nan=False))
        return
    print_summary(contents, Console(), page=folder / PAGE if has_page else None)
    if not has_page:
        click.echo(f"Stored in {folder}")


def _new_folder(kind: str) -> Path:
    """The random ending keeps apart two commands that start in the same second."""
    return Path("runs") / f"{time.strftime('%Y%m%d-%H%M%S')}-{kind}-{secrets.token_hex(2)}"

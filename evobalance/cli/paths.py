"""What a POSIX shell does for the names of files, and the shells of Windows leave to the program."""

import glob
import os
from pathlib import Path

import click


def path(typed: str | Path) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 (Path.expanduser raises on a name such as ~old)


def matching(_context: click.Context, _argument: click.Parameter, typed: tuple[str, ...]) -> tuple[str, ...]:
    """For a list of files. A name that exists, or that matches nothing, stays as it is."""

    def matches(name: str) -> list[str]:
        return [] if os.path.lexists(path(name)) else sorted(glob.glob(str(path(name)), recursive=True))  # noqa: PTH207

    return tuple(match for name in typed for match in matches(name) or [name])

"""Files that appear whole or not at all."""

import itertools
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from evobalance.errors import WorkError

DRAFTS = ".*.*.draft"  # the leading dot hides a draft from Parquet readers
RETRY_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1, 1, 1)  # seconds

Outcome = TypeVar("Outcome")


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk, or any other failure to write, into a message."""
    try:
        yield
    except OSError as error:
        hint = ""
        if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113 (Path.is_file may raise)
            program = "Excel or another program" if path.suffix == ".csv" else "another program"
            hint = f" If it is open in {program}, close it there."
        raise WorkError(f"Cannot write {path}: {str(error.strerror or error).rstrip('.')}.{hint}") from error


def retry(action: Callable[[], Outcome]) -> Outcome:
    """On Windows, a file cannot be renamed or deleted while a virus scanner or OneDrive is looking at it."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def write_draft(path: Path, content: bytes, *, sync: bool = False) -> None:
    """Write beside `path`, where nothing looks until `publish`."""
    with writing(path):
        path.parent.mkdir(exist_ok=True)
        try:
            with draft_of(path).open("wb") as file:
                file.write(content)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError:
            _discard_draft(path)
            raise


def _discard_draft(path: Path) -> None:
    with suppress(OSError):
        draft_of(path).unlink()


def publish(path: Path) -> None:
    """Put the draft in place, unless that has been done."""
    with writing(path), suppress(FileNotFoundError):
        retry(lambda: draft_of(path).replace(path))


def write_whole(path: Path, content: bytes, *, sync: bool = False) -> None:
    write_draft(path, content, sync=sync)
    try:
        publish(path)
    except WorkError:
        _discard_draft(path)
        raise


def spare_name(path: Path, content: bytes) -> Path:
    """`path`, or else NAME-2, NAME-3 and so on: the first at which writing `content` loses nothing."""
    names = itertools.chain([path], (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2)))
    with writing(path):
        return next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == content))

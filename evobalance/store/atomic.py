"""Files that appear whole or not at all."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from evobalance.errors import WorkError

DRAFTS = ".*.draft"  # the leading dot hides a draft from Parquet readers


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk, or any other failure to write, into a message."""
    try:
        yield
    except OSError as error:
        raise WorkError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_draft(path: Path, content: bytes, *, sync: bool = False) -> None:
    """Write beside `path`, where nothing looks until `publish`."""
    with writing(path):
        path.parent.mkdir(exist_ok=True)
        try:
            with _draft(path).open("wb") as file:
                file.write(content)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                _draft(path).unlink()
            raise


def publish(path: Path) -> None:
    """Put the draft in place, unless that has been done."""
    with writing(path), suppress(FileNotFoundError):
        _draft(path).replace(path)


def write_whole(path: Path, content: bytes, *, sync: bool = False) -> None:
    write_draft(path, content, sync=sync)
    publish(path)


def spare_name(path: Path, content: bytes) -> Path:
    """`path`, or else NAME-2, NAME-3 and so on: the first at which writing `content` loses nothing."""
    names = itertools.chain([path], (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2)))
    with writing(path):
        return next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == content))

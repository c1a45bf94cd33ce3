"""The names in a result folder, and the right to write there."""

import errno
import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from evobalance.errors import InputError, WorkError
from evobalance.store.atomic import DRAFTS, retry
from evobalance.store.manifest import MANIFEST, Manifest, read_manifest

GAMES = "games"
SUMS = "sums"
STEPS = "steps"
WEIGHTS = "weights"
PAGE = "report.html"
SHEET = "changes.html"
LOCK = ".lock"
_LITTER = {LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}


class Damaged(Exception):
    """A stored file is missing, or is not what was written."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is {'damaged' if path.exists() else 'missing'}")


def file_stem(name: str) -> str:
    """A safe and distinct file name for any name of an arm or a step."""
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-")
    return f"{readable}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}".lstrip("-")


@contextmanager
def claim(folder: Path, *, resume: bool) -> Iterator[Manifest | None]:
    """Hold the folder against other processes. Gives the manifest of the result to resume, if there is one."""
    try:
        _refuse_other_content(folder)  # before the lock, which must not litter somebody's folder
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK)
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{folder} is in use: another process is playing into it. Wait for that one, or choose another --out."
        ) from None
    except OSError as error:
        failure = WorkError if error.errno == errno.ENOSPC else InputError
        raise failure(f"Cannot write to {folder}: {error.strerror}. Choose another --out.") from error
    try:
        stored = read_manifest(folder) if (folder / MANIFEST).exists() else None
        if stored and not resume:
            raise InputError(
                f"{folder} already holds a result. Add --resume to finish or extend it, or choose another --out."
            )
        yield stored
    finally:
        lock.release()


def _refuse_other_content(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file. --out needs a new or empty folder.")
    if (folder / MANIFEST).exists():
        read_manifest(folder)
        return
    for path in sorted(folder.iterdir()):
        if path.name not in _LITTER and not path.match(DRAFTS):
            raise InputError(f"{folder} holds something else ({path.name}). --out needs a new or empty folder.")


def remove_drafts(folder: Path) -> None:
    for place in (folder, folder / GAMES, folder / SUMS, folder / STEPS, folder / WEIGHTS):
        for draft in place.glob(DRAFTS):
            retry(draft.unlink)


def remove_empty_result(folder: Path, *, keep_folder: bool) -> None:
    """Take back a result in which nothing was stored, so that the mended command can use the same --out."""
    for name in (GAMES, SUMS, STEPS, WEIGHTS):
        shutil.rmtree(folder / name, ignore_errors=True)
    with suppress(OSError):
        for name in (MANIFEST, LOCK):
            (folder / name).unlink(missing_ok=True)
        if not keep_folder:
            folder.rmdir()

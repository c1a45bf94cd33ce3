"""A report's files in a folder that the user keeps things in too. Only what we wrote, unchanged, is ever deleted."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from evobalance.store.atomic import retry, spare_name, write_whole, writing
from evobalance.store.folder import PAGE

LIST = ".report-files.json"
EARLIER = "earlier"
_MOST_NAMED = 3

# A file's name, and the checksums of what we have written there. The list may come from anybody, so it can name
# nothing but a report's files.
_Name = Annotated[str, Field(pattern=r"^((report|changes)\.html|tables/\w+\.csv|figures/\w+\.png)$")]
_LISTED = TypeAdapter(dict[_Name, list[str]])


def write_report_files(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Writes them in order. Returns warnings."""
    listed = _read_list(folder)
    new = {name: [_checksum(content)] for name, content in files.items()}
    both = listed | {name: [*listed.get(name, ()), *new[name]] for name in files}
    _write_list(folder, both)  # first, so that after a kill the old and the new files are both known as ours
    moved = []
    for name, content in files.items():
        path = folder / name
        with writing(path):
            if path.is_file() and not _is_ours(path, both[name]):
                moved.append(_move_aside(folder, name))
        write_whole(path, content)
    _write_list(folder, listed | new)
    return _moved_warning(folder, moved)


def remove_report(folder: Path) -> list[str]:
    """It is about to be out of date. Returns warnings."""
    if not (folder / PAGE).exists() and not (folder / LIST).exists():
        return []
    listed, moved = _read_list(folder), []
    for name in dict.fromkeys([*listed, PAGE]):
        path = folder / name
        with writing(path):
            if path.is_file() and _is_ours(path, listed.get(name, ())):
                retry(path.unlink)
            elif path.is_file():
                moved.append(_move_aside(folder, name))
    with writing(folder / LIST):
        retry(lambda: (folder / LIST).unlink(missing_ok=True))
    warnings = _moved_warning(folder, moved)
    if moved and not listed:
        warnings.append(f"The tables and figures in {folder} are out of date until the next report replaces them.")
    return warnings


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _is_ours(path: Path, checksums: Iterable[str]) -> bool:
    return _checksum(retry(path.read_bytes)) in checksums


def _read_list(folder: Path) -> dict[str, list[str]]:
    """With no sound list, any file may be the user's."""
    try:
        return _LISTED.validate_json((folder / LIST).read_bytes())
    except (OSError, ValidationError):
        return {}


def _write_list(folder: Path, listed: Mapping[str, list[str]]) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / LIST, json.dumps(listed, indent=1).encode())


def _move_aside(folder: Path, name: str) -> str:
    path = folder / name
    target = spare_name(folder / EARLIER / name, path.read_bytes())
    target.parent.mkdir(parents=True, exist_ok=True)
    retry(lambda: path.replace(target))
    return name


def _moved_warning(folder: Path, moved: list[str]) -> list[str]:
    if not moved:
        return []
    more = f" and {len(moved) - _MOST_NAMED} more" if len(moved) > _MOST_NAMED else ""
    return [f"Moved to {folder / EARLIER}, as they may hold work of yours: {', '.join(moved[:_MOST_NAMED])}{more}."]

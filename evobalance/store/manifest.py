"""run.json: what a result is, and how far it has got."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from evobalance.errors import InputError
from evobalance.store.atomic import write_whole
from evobalance.version import VERSION

FORMAT_VERSION = 3
MANIFEST = "run.json"

FileName = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]  # never a path out of the folder


class Count(BaseModel):
    games: int = Field(default=0, ge=0)
    planned: int = Field(default=0, ge=0)


class Progress(Count):
    """The games of all arms together, and what else is stored."""

    finished: bool = False
    arms: dict[str, Count] = {}
    shared_by: int = Field(default=1, ge=1)  # so many arms together make up the games that were asked for
    steps: list[str] = []
    files: list[FileName] = []


class Manifest(BaseModel):
    format_version: int = FORMAT_VERSION
    version: str = VERSION
    kind: str
    command: str
    seed: int
    games: int  # asked for; in an experiment, of each arm
    precision: float | None
    sums_only: bool
    tolerance: float
    title: str
    note: str
    progress: Progress = Progress()
    players: list[int] = Field(min_length=1)
    settings: dict[str, Any]
    rules: dict[str, str] = Field(min_length=1)  # label -> the text of a rules file; the first is the baseline
    strategies: list[Any]

    @property
    def is_of_this_version(self) -> bool:
        """Another version may play other games, and count other things in them."""
        return (self.version, self.format_version) == (VERSION, FORMAT_VERSION)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_whole(folder / MANIFEST, manifest.model_dump_json(indent=1).encode() + b"\n", sync=True)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        problem = f"holds no {MANIFEST}" if folder.is_dir() else "is not a folder"
        raise InputError(f"{folder} {problem}, so it is not a result. Name the folder that a run printed.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise damaged_manifest(folder, "it is not JSON") from error
    format_version = content.get("format_version") if isinstance(content, dict) else None
    if not isinstance(format_version, int):
        raise damaged_manifest(folder, "it has no format_version")
    if format_version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {format_version}, which is newer than evobalance {VERSION} can read "
            f"(up to {FORMAT_VERSION}). Upgrade evobalance to open it."
        )
    try:
        return Manifest.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise damaged_manifest(folder, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error


def damaged_manifest(folder: Path, reason: str) -> InputError:
    return InputError(
        f"{folder / MANIFEST} is damaged, or was not written by evobalance ({reason}). "
        "Restore it from a copy, or play again into another folder."
    )

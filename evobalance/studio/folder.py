"""The folder in which the studio keeps all that is not in the design's own file."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from evobalance.config.names import name_for
from evobalance.store.atomic import write_whole, writing
from evobalance.stories.story import Json


def folder_of(design: Path, runs: Path) -> Path:
    place = hashlib.sha256(str(design).encode(errors="replace")).hexdigest()[:6]
    return runs.absolute() / "studio" / f"{name_for(design.stem)}-{place}"


def store(file: Path, content: bytes) -> None:
    with writing(file.parent):
        file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, content)


def stored(file: Path) -> Json | None:
    with suppress(OSError, ValueError):
        if isinstance(found := json.loads(file.read_bytes()), dict):
            return found
    return None

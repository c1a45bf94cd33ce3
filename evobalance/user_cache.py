"""Files that only save time: compiled code, baselines and the like. Each has a checksum, and may vanish at any time."""

import hashlib
import os
import time
import uuid
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import platformdirs

_KEPT_SECONDS = 30 * 24 * 3600  # after its last use
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("EVOBALANCE_CACHE") or platformdirs.user_cache_dir("evobalance"))


@cache
def source_digest(*packages: str) -> str:
    """Of our code and weights in these, for a file that depends on them."""
    folders = [Path(str(files(f"evobalance.{name}"))) for name in packages]
    sources = (file for folder in folders for pattern in ("*.py", "*.npz") for file in sorted(folder.rglob(pattern)))
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, sources))).hexdigest()


def read_cached(file: Path) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    if hashlib.sha256(content).digest() != checksum:
        return None
    with suppress(OSError):
        file.touch()
    return content


def write_cached(file: Path, content: bytes) -> None:
    """If it can. Old files of its kind go."""
    with suppress(OSError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        unfinished = file.with_stem(uuid.uuid4().hex)
        unfinished.write_bytes(hashlib.sha256(content).digest() + content)
        unfinished.replace(file)
        for other in file.parent.glob(f"*{file.suffix}"):
            if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                other.unlink()

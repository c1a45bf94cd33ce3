"""Files that only save time: compiled code and baselines. Each carries a checksum, and may vanish at any moment."""

import hashlib
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

_KEPT_SECONDS = 30 * 24 * 3600  # after its last use
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("EVOBALANCE_CACHE") or platformdirs.user_cache_dir("evobalance"))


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

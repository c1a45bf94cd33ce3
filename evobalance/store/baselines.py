"""The games and tunings of baselines, kept in the user's cache.

Each is filed under all that decides it, this program's own source included. So a result is the same with the cache or
without it.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from evobalance.store.checkpoints import Checkpoint, decode_checkpoint, encode_checkpoint
from evobalance.user_cache import cache_folder, read_cached, source_digest, write_cached
from evobalance.version import VERSION

_PACKAGES = ("config", "sim", "strategies", "stats", "stories", "store", "running", "experiments")


def known_arm(empty: Checkpoint, games: int) -> Checkpoint | None:
    content = read_cached(_file([empty.job, empty.block_games, games]))
    return decode_checkpoint(content) if content else None


def keep_arm(checkpoint: Checkpoint) -> None:
    write_cached(_file([checkpoint.job, checkpoint.block_games, checkpoint.games]), encode_checkpoint(checkpoint))


def known_step(inputs: Any) -> Any:
    """None if it is not known."""
    content = read_cached(_file(inputs))
    return json.loads(content) if content else None


def keep_step(inputs: Any, value: Any) -> None:
    write_cached(_file(inputs), json.dumps(value).encode())


def _file(identity: Any) -> Path:
    folder = Path(os.environ.get("EVOBALANCE_BASELINES") or cache_folder() / "baselines")
    program = [VERSION, source_digest(*_PACKAGES)]
    return folder / f"{hashlib.sha256(json.dumps([program, identity]).encode()).hexdigest()}.baseline"

"""sums/*.npz: all that is known of one arm, up to some game."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from evobalance.stats.tables.sums import Sums, fold
from evobalance.store.folder import SUMS, Damaged, file_stem


@dataclass(frozen=True)
class Checkpoint:
    """A last block that is not full is summed apart, so that a longer run can replace it and add up alike."""

    job: Any  # as JSON
    block_games: int
    games: int = 0
    whole: Sums = field(default_factory=dict)  # of the full blocks
    tail: Sums = field(default_factory=dict)
    checksums: tuple[int, ...] = ()  # of each block's part, where rows are kept

    @property
    def sums(self) -> Sums:
        return fold(self.whole, self.tail) if self.tail else self.whole


def checkpoint_path(folder: Path, arm: str) -> Path:
    return folder / SUMS / f"{file_stem(arm)}.npz"


def encode_checkpoint(checkpoint: Checkpoint) -> bytes:
    header = {"job": checkpoint.job, "block_games": checkpoint.block_games, "games": checkpoint.games}
    arrays: dict[str, Any] = {
        "checksums": np.array(checkpoint.checksums, np.uint32),
        **{f"whole.{key}": value for key, value in checkpoint.whole.items()},
        **{f"tail.{key}": value for key, value in checkpoint.tail.items()},
    }
    # Zip has no checksum over its list of members, so the header counts them.
    arrays["header"] = np.frombuffer(json.dumps(header | {"members": len(arrays) + 1}).encode(), np.uint8)
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def read_checkpoint(path: Path) -> Checkpoint:
    try:
        return decode_checkpoint(path.read_bytes())
    except (OSError, EOFError, KeyError, RuntimeError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise Damaged(path) from error


def decode_checkpoint(content: bytes) -> Checkpoint:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # Reading a member whole is what makes zipfile test its checksum.
        arrays = {
            name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
            for name in archive.namelist()
        }
    header = json.loads(arrays["header"].tobytes())
    if header.pop("members") != len(arrays):
        raise ValueError("a member is missing")
    whole, tail = (
        {key.removeprefix(prefix): value for key, value in arrays.items() if key.startswith(prefix)}
        for prefix in ("whole.", "tail.")
    )
    return Checkpoint(**header, whole=whole, tail=tail, checksums=tuple(arrays["checksums"].tolist()))

"""The one primitive. Runs, experiments, threads, Dask and resuming all get their games from it."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from evobalance.running.pool import Stop
from evobalance.stats.setting import Array
from evobalance.stats.tables.sums import Sums, block_rows, block_sums, fold
from evobalance.store.job import Job, blocks
from evobalance.store.parts import encode_part

SLICE_GAMES, SLICED_UP_TO = 500, 16_000


class Played(NamedTuple):
    rows: bytes | None  # a Parquet file, if the job keeps rows
    sums: Sums


class Slice(NamedTuple):
    rows: dict[str, Array] | None
    sums: Sums


def slices_of(block: range) -> list[range]:
    """The first blocks are always played in slices, so that a short run can use every core and still add up alike."""
    return list(blocks(block.start, block.stop, SLICE_GAMES)) if block.start < SLICED_UP_TO else [block]


def play(job: Job, block: range, stop: Stop) -> Played:
    return joined(job, [play_slice(job, games, stop) for games in slices_of(block)])


def play_slice(job: Job, games: range, stop: Stop) -> Slice:
    from evobalance.running.worker import play_block  # Numba, which reading a result must not import

    batch, tally = play_block(job, games, stop)
    setting = job.setting
    sums = block_sums(setting, tally, batch.seating, games.start, batch.barred_seats, batch.barred_wins)
    return Slice(block_rows(setting, tally, batch.seating, games.start) if job.keep_rows else None, sums)


def joined(job: Job, slices: Sequence[Slice]) -> Played:
    sums, parts = reduce(fold, (one.sums for one in slices)), [one.rows for one in slices if one.rows]
    if not parts:
        return Played(None, sums)
    rows = {column: np.concatenate([part[column] for part in parts]) for column in parts[0]} if parts[1:] else parts[0]
    return Played(encode_part(rows, job.names), sums)

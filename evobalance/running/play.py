"""The one primitive. Runs, experiments, threads, Dask and resuming all get their games from it."""

from typing import NamedTuple

from evobalance.running.job import Job
from evobalance.running.pool import Stop
from evobalance.stats.sums import Sums, block_rows, block_sums
from evobalance.store.parts import encode_part


class Played(NamedTuple):
    rows: bytes | None  # a Parquet file, if the job keeps rows
    sums: Sums


def play(job: Job, block: range, stop: Stop) -> Played:
    from evobalance.running.worker import play_block  # Numba, which reading a result must not import

    batch, sheet = play_block(job, block, stop)
    setting = job.setting
    sums = block_sums(setting, sheet, batch.seating, block.start, batch.barred_seats, batch.barred_wins)
    if not job.keep_rows:
        return Played(None, sums)
    return Played(encode_part(block_rows(setting, sheet, batch.seating, block.start), job.names), sums)

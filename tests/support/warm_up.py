"""Fills the cache of compiled code before the tests, whose processes would otherwise each compile all of it."""

from concurrent.futures import ProcessPoolExecutor

from case_boards import played
from planted_games import NO_STOP, job_of, sums_of

import evobalance
from evobalance.running.retelling import retell


def batches_and_bots():
    sums_of(job_of(bots=["generalist", "search"]), 1)


def single_games_and_tuning():
    played('phase = "feeding"\nplayer = [{ animals.A.traits = ["running"] }, {}]\nsteps = ["pass"]')
    retell(job_of(), 0, NO_STOP, 10_000)
    evobalance.tune(strategies=["generalist"], games=8, progress=False)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for part in [pool.submit(batches_and_bots), pool.submit(single_games_and_tuning)]:
            part.result()

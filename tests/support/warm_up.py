"""Fills the cache of compiled code before the tests, whose processes would otherwise each compile all of it."""

from concurrent.futures import ProcessPoolExecutor

from case_boards import played
from planted_games import NO_STOP, job_of, sums_of

import evobalance
from evobalance.running.retelling import retell
from evobalance.strategies.deciders import make_decider


def batches_and_tuning():
    sums_of(job_of(bots=["generalist", "random"]), 1)
    evobalance.tune(strategies=["generalist"], games=8, progress=False)


def single_games_and_search():
    played('phase = "feeding"\nplayer = [{ animals.A.traits = ["running"] }, {}]\nsteps = ["pass"]')
    retell(job_of(), 0, NO_STOP, 10_000)
    make_decider(job_of(bots=["search"]).strategies[0], job_of().rules, 4)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for part in [pool.submit(batches_and_tuning), pool.submit(single_games_and_search)]:
            part.result()

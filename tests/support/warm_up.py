"""Fills the cache of compiled code before the tests, whose processes would otherwise each compile all of it."""

from concurrent.futures import ProcessPoolExecutor

from case_boards import played
from planted_games import NO_STOP, job_of, sums_of

from evobalance.config.rulesets.load import load_rules
from evobalance.garbage import collect_less_often
from evobalance.running.retelling import retell
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.heuristic.matrix import blank_matrix
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.tuning.rollouts import run_rollouts
from evobalance.strategies.heuristic.tuning.trainer import Hyperparameters, Parameters, RolloutTask, blank_critic


def engine():
    sums_of(job_of(), 1)
    played('phase = "feeding"\nplayer = [{ animals.A.traits = ["running"] }, {}]\nsteps = ["pass"]')
    retell(job_of(), 0, NO_STOP, 10_000)
    sums_of(job_of(load_rules("default", {"game.rounds": 1}), bots=["master"]), 1)


def bots():
    job = job_of(bots=["generalist"])
    make_decider(job.bots[0], job.rules, job.players)
    parameters = Parameters(blank_matrix(POLICY), blank_critic(0))
    run_rollouts(RolloutTask(job.rules, 4, (), parameters, Hyperparameters(0, 1, 1, 1, 1), 0, range(1)), NO_STOP)


if __name__ == "__main__":
    # Two halves of about equal length, which have few functions in common.
    with ProcessPoolExecutor(2, initializer=collect_less_often) as pool:
        for part in [pool.submit(part) for part in (engine, bots)]:
            part.result()

"""Says how long an experiment will take, before it starts."""

import time

from evobalance.experiments.changes.screening import Order, play_order
from evobalance.experiments.changes.trial import Trial

SAMPLE_SHARE = 4  # a worker plays a block divided by this


def announce(trial: Trial, what: str, work: int) -> None:
    """`work` is in ordinary games. It is a step, so that resuming plays no game for it again."""
    lab = trial.lab

    def say() -> None:
        length = _in_words(work / _games_a_second(trial))
        more = " --precision decides the real number of games." if lab.precision else ""
        lab.progress.say(f"{what}: the work of about {float(f'{work:.2g}'):,.0f} games. It will take {length}.{more}")

    lab.step("announced", say, inputs=work)


def _games_a_second(trial: Trial) -> float:
    pool = trial.lab.pool
    jobs = [trial.job((trial.baseline, players), bots, trial.lab.seed) for players, bots in trial.lineups.items()]

    def seconds_for(games: int) -> float:
        started = time.perf_counter()
        list(pool.map(play_order, [Order("", job, range(games)) for job in jobs] * pool.workers))
        return time.perf_counter() - started

    seconds_for(1)  # any compiling happens here
    games = max(min(jobs[0].block_games // SAMPLE_SHARE, trial.lab.games), 1)
    return games * len(jobs) * pool.workers / seconds_for(games)


def _in_words(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {round(seconds, -1):.0f} seconds" if seconds >= 10 else "a few seconds"

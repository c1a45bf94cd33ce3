"""Who sits where. Each group of n games (n players) rotates one order, drawn from the seed and the group's number."""

import numpy as np
from numpy.typing import NDArray

from evobalance.store.job import Job, fresh_seed


def seating(job: Job, first: int, count: int) -> NDArray[np.int8]:
    """For each game and seat, an index into `job.bots`."""
    players, names = job.players, job.names
    if len(names) == 1:
        return np.zeros((count, players), np.int8)
    lineup = np.resize(np.array([names.index(strategy.name) for strategy in job.strategies], np.int8), players)
    groups = _lots(job, "seating", first // players, (first + count - 1) // players + 1)
    seats = np.arange(players)
    orders = lineup[_scramble(groups[:, None] + seats.astype(np.uint64)).argsort(axis=1)]
    rotated = orders[:, (seats[:, None] + seats) % players].reshape(-1, players)
    return np.ascontiguousarray(rotated[first % players :][:count])


def barred_seats(job: Job, first: int, count: int) -> NDArray[np.int8]:
    """The seat stays the same through a group, so that the bar falls on each strategy alike."""
    return (np.arange(first, first + count) // job.players % job.players).astype(np.int8)


def barred_traits(job: Job, first: int, count: int) -> NDArray[np.int8]:
    """For each game and bar, an index into the rules' traits. The random bar comes last."""
    names = [trait.name for trait in job.rules.traits]
    traits = np.empty((count, len(job.bars) + job.random_bar), np.int8)
    traits[:, : len(job.bars)] = [names.index(name) for name in job.bars]
    if job.random_bar:
        choices = job.setting.random_bars
        traits[:, -1] = choices[_lots(job, "bar", first, first + count) % np.uint64(len(choices))]
    return traits


def _lots(job: Job, purpose: str, start: int, end: int) -> NDArray[np.uint64]:
    return _scramble(np.arange(start, end, dtype=np.uint64) ^ np.uint64(fresh_seed(job.seed, purpose)))


def _scramble(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """MurmurHash3's finaliser. NumPy's generators do not promise the same numbers in every release."""
    for multiplier in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        numbers = (numbers ^ (numbers >> np.uint64(33))) * np.uint64(multiplier)
    return numbers ^ (numbers >> np.uint64(33))

"""The chances to win that a replay shows."""

import numpy as np
from planted_games import OneByOne, job_of

from evobalance.sim.loop import play_on
from evobalance.strategies.network.judging import Chances


def test_players_win_about_as_often_as_they_are_told():
    games = OneByOne(job_of(bots=["expert"], seed=19))
    chances, told, won = Chances(games.job.rules, 4), [], []
    for number in range(1500):
        play_on(games.start(number), games.seats, number % 200)
        told += chances.of(games.game)
        assert chances.of(games.finish()) == [round(100 * win) for win in games.wins()]
        won += list(100 * games.wins())
    told, won = np.array(told), np.array(won)
    for low, high in ((0, 10), (10, 25), (25, 50), (50, 101)):
        band = (low <= told) & (told < high)
        assert band.sum() > 300
        assert abs(told[band].mean() - won[band].mean()) < 3 * won[band].std() / band.sum() ** 0.5

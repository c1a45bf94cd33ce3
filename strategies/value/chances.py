"""Each player's chance to win, as a reader expects it."""

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import OVER
from evobalance.strategies.files.built_in import value_network
from evobalance.strategies.value.judge import Judge, judge_position, write_judge

# The network learnt a softened win, which lies nearer to an even share. This power best predicts expert's wins.
SHARPNESS = 1.3


class Chances:
    """It reads every hand, so no player may be shown it while the game lasts."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._judge = Judge.new()
        write_judge(self._judge, value_network(rules, players), rules, players)

    def of(self, game: Game) -> list[int]:
        """In percent, by seat."""
        if game.phase == OVER:
            return [round(100 * win_share(game, seat)) for seat in range(game.player_count)]
        judge_position(game, self._judge)
        sharp = np.asarray(self._judge.valuation.chances[: game.player_count]) ** SHARPNESS
        return [round(share) for share in (100 * sharp / sharp.sum()).tolist()]

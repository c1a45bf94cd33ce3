"""Each player's chance to win in any position, as a reader expects it."""

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import OVER
from evobalance.strategies.network.base import shipped
from evobalance.strategies.network.chances import estimate_chances
from evobalance.strategies.network.practised import write_strategy
from evobalance.strategies.network.preparing import write_table
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.survey import survey
from evobalance.strategies.strategy import Strategy

# The network learnt a softened win, which lies nearer to an even share. This power best predicts expert's wins.
SHARPNESS = 1.3


def write_bot(bot: Bot, strategy: Strategy, rules: Rules, players: int) -> None:
    """A strategy that is no network gets `expert`'s, to judge positions with."""
    write_table(bot, rules, players)
    write_strategy(bot.rows, strategy if strategy.base else Strategy("", "", base=shipped("expert")), rules, players)


@kernel
def judge_position(game: Game, bot: Bot) -> None:
    """Fills `bot.chances`. The game must not be over."""
    survey(game, bot)
    estimate_chances(game, bot)


class Chances:
    """It reads every hand, so no player may be shown it while the game lasts."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._bot = Bot.new()
        write_bot(self._bot, Strategy("", ""), rules, players)

    def of(self, game: Game) -> list[int]:
        """In percent, by seat."""
        if game.phase == OVER:
            return [round(100 * win_share(game, seat)) for seat in range(game.player_count)]
        judge_position(game, self._bot)
        sharp = np.asarray(self._bot.chances[: game.player_count]) ** SHARPNESS
        return [round(share) for share in (100 * sharp / sharp.sum()).tolist()]

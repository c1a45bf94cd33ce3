"""The decider: it makes the move that is worth most."""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game
from evobalance.strategies.choosing import best_index, is_about_cards, move_at, prune
from evobalance.strategies.network.development import evaluate_development
from evobalance.strategies.network.feeding import evaluate_feeding
from evobalance.strategies.network.signals import embed_table
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.survey import survey


@kernel
def choose_by_network(game: Game, bot: Bot) -> int:
    """It fills `bot.moves`, and their `worths` if there is a choice to make."""
    if not is_about_cards(game):
        prune(game, bot, False)
        if bot.move_count == 1:
            return bot.moves[0]
    survey(game, bot)
    table = embed_table(game, bot)
    if is_about_cards(game):
        evaluate_development(game, bot, table)
    else:
        evaluate_feeding(game, bot, table)
    return move_at(game, bot, best_index(game, bot))

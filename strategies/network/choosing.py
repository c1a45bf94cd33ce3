"""The decider: it makes the move that is worth most."""

from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.moves import action_of, animal_of, other_of
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import ATTACK, FEED, GRAZE, NOBODY, PROTECTS, SAFE_WHEN_FED
from evobalance.strategies.choosing import actions_that_can_wait, best_index, is_about_cards, move_at, twin_bit
from evobalance.strategies.network.development import evaluate_development
from evobalance.strategies.network.feeding import evaluate_feeding
from evobalance.strategies.network.signals import embed_table
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.survey import survey


@kernel
def choose_by_network(game: Game, bot: Bot) -> int:
    """It fills `bot.moves`, and their `worths` if there is a choice to make."""
    if not is_about_cards(game):
        _prune(game, bot)
        if bot.move_count == 1:
            return bot.moves[0]
    survey(game, bot)
    table = embed_table(game, bot)
    if is_about_cards(game):
        evaluate_development(game, bot, table)
    else:
        evaluate_feeding(game, bot, table)
    return move_at(game, bot, best_index(game, bot))


@inlined
def _prune(game: Game, bot: Bot) -> None:
    can_wait = actions_that_can_wait(game)
    count, twins, hunter = 0, 0, NOBODY
    for move in head(game.moves, game.move_count):
        action, animal = action_of(move), game.animals[animal_of(move)]
        if action == ATTACK:
            twins, hunter = twins * (animal.id == hunter), animal.id
            twin = twin_bit(game, game.animals[other_of(move)])
        else:
            twin = twin_bit(game, animal) * (action == FEED)
        is_urgent = (animal.powers & (SAFE_WHEN_FED | PROTECTS) != 0) & (action != GRAZE)
        bot.moves[count] = move
        count += (twins & twin == 0) & (is_urgent | (can_wait >> action & 1 == 0))
        twins |= twin
    bot.move_count = count

"""Each player's chance to win. It has the inputs of the moves and every hand besides, so no move may depend on it."""

from evobalance.sim.abilities.holding import in_play, works
from evobalance.sim.animals import animals_of
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lanes import Lanes, zeros
from evobalance.sim.state import Game
from evobalance.strategies.network import inputs as i
from evobalance.strategies.network.plans import has_plan, plan_effects
from evobalance.strategies.network.prizes import ON_PLAY
from evobalance.strategies.network.signals import embed_animal, embed_table, gap_bucket, seats_from, with_traits
from evobalance.strategies.network.state import Bot
from evobalance.strategies.network.weighing import end_context, end_term, weigh, weigh_one, worth_of
from evobalance.strategies.reward import decay


@kernel
def estimate_chances(game: Game, bot: Bot) -> None:
    """After a survey. The chances are a softmax of the players' strengths, each a sum over them and their animals."""
    bot.page += i.FOR_CHANCES * i.PAGE_ROWS
    table = embed_table(game, bot)
    end_context(bot)
    most, total = -1e30, 0.0
    for seat in range(game.player_count):
        strength = _strength_of_player(game, bot, table, seat)
        end_term(bot, seat, 0.0)
        for number in animals_of(game.players[seat]):
            animal, seen = game.animals[number], bot.seen[number]
            amounts = 1.0, seen.stake / 4, (seen.stake - seen.expected) / 4, min(animal.fat, 4) / 2
            effects = weigh(bot, i.ANIMAL_VALUE + 4 * (seat == bot.me), amounts)
            strength += worth_of(effects, table + embed_animal(game, bot, animal, i.ACTOR))
            end_term(bot, seat, 0.0)
        bot.chances[seat], most = strength, max(most, strength)
    for seat in range(game.player_count):
        bot.chances[seat] = decay(most - bot.chances[seat])
        total += bot.chances[seat]
    for seat in range(game.player_count):
        bot.chances[seat] /= total
    bot.page -= i.FOR_CHANCES * i.PAGE_ROWS


@inlined
def _strength_of_player(game: Game, bot: Bot, table: Lanes, seat: int) -> float:
    player, side, traits, best = game.players[seat], bot.sides[seat], 0, -(1 << 40)
    for other in range(game.player_count):
        best = max(best, bot.sides[other].prospect) if other != seat else best
    for card in kinds_in_hand(player):
        traits |= game.rules.cards[card].printed
    signals = table + weigh_one(bot, i.SEAT + 2 * seats_from(game, bot.me, seat) + player.passed)
    signals += weigh_one(bot, i.SEAT_GAP + gap_bucket(bot, side.prospect - best))
    signals += weigh_one(bot, i.SEAT_HAND + min(player.hand_size, 11))
    signals += weigh_one(bot, i.SEAT_ANIMALS + min(player.animal_count, 8))
    signals += weigh_one(bot, i.SEAT_WANTED + min(side.wanted, 8))
    signals = with_traits(bot, signals, i.SEAT_HELD, traits & ~player.barred)
    ahead = min(max(player.score - game.players[bot.me].score, -60), 60)
    effects = weigh(bot, i.SEAT_VALUE, (1.0, ahead / 8, min(player.hand_size, 12) / 4, min(side.playable, 12) / 4))
    return worth_of(effects + _plans_of(game, bot, seat) if game.held_count else effects, signals)


@rare
def _plans_of(game: Game, bot: Bot, seat: int) -> Lanes:
    effects = zeros()
    for held in in_play(game):
        is_pending = has_plan(bot, held.row) and bot.plans[held.row].kind != ON_PLAY
        if is_pending and game.animals[held.animal].owner == seat and works(game, held.piece, held.animal):
            effects += plan_effects(game, bot, held.row, held.animal, 1.0)
    planned, bot.planned = bot.planned, 0.0
    return effects + weigh(bot, i.GAIN, (planned / 2,))

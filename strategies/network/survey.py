"""What the player to move can see of the table, worked out once for a decision."""

import numpy as np

from evobalance.config.card_text.parts import BE_HARMLESS, BE_SAFE, LURE, standing_bits
from evobalance.sim.abilities.holding import in_play
from evobalance.sim.abilities.standing import strength
from evobalance.sim.animals import has_room, links_of, living, takes_red
from evobalance.sim.hands import cards_left, kinds_in_hand
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.lines import LINE, put_in_first
from evobalance.sim.jit.primitives import copy_start
from evobalance.sim.shelter import PROTECTIONS, may_attack
from evobalance.sim.state import SECRETS, Animal, Game
from evobalance.sim.vocabulary import (
    PASSES_BLUE,
    PROTECTS,
)
from evobalance.strategies.choosing import is_about_cards
from evobalance.strategies.network.digest import digest_animals, forget_plans, tier_of
from evobalance.strategies.network.fates import line_up, prey_of, ration_of, tell_fates
from evobalance.strategies.network.inputs import FOR_FOOD, IN_LAST_ROUND, PAGE_ROWS
from evobalance.strategies.network.plans import find_goals, has_plan, weigh_stake
from evobalance.strategies.network.reach import best_tier, past_locks
from evobalance.strategies.network.state import HERD_SIZE, MOST_STAKE, Bot

_HERD = (1 << HERD_SIZE) - 1
_DETERRENTS = standing_bits(BE_HARMLESS, LURE)
_CARD, _ANIMAL_FOR_TWO_DEALS = 5, 4  # quarters of a point, in a player's prospect


@inlined
def survey(game: Game, bot: Bot) -> None:
    bot.me, bot.goal_count = game.to_move, 0
    bot.page = PAGE_ROWS * (IN_LAST_ROUND * game.last_round + FOR_FOOD * (not is_about_cards(game)))
    deals = np.uint32(4 * cards_left(game)) // np.uint32(game.living_count + game.player_count)
    bot.deals = min(int(deals), 4 * (game.rules.rounds - game.round), 19)
    _look_at_animals(game, bot)
    _look_at_hand(game, bot)
    if game.held_count > 0:
        _look_at_text(game, bot)
    if bot.has_planned or bot.held_traits & bot.planning:
        find_goals(game, bot)
    _find_prey(game, bot)
    _look_at_links(game, bot)
    line_up(game, bot)
    tell_fates(game, bot)
    _rank_players(game, bot)


@inlined
def _look_at_animals(game: Game, bot: Bot) -> None:
    digest_animals(game, bot)
    alive = (1 << min(game.living_count, HERD_SIZE)) - 1
    bot.hunters, bot.open, bot.shielded = bot.ready & alive, bot.unsheltered & alive, bot.outmatching & alive
    copy_start(bot.plain_tiers, bot.tiers, LINE)
    if bot.has_planned:
        bot.has_planned = False
        for number in living(game):
            forget_plans(game.animals[number], bot.seen[number])
        for side in head(bot.sides, game.player_count):
            side.pending = 0


@inlined
def _look_at_hand(game: Game, bot: Bot) -> None:
    player, traits = game.players[game.to_move], 0
    for card in kinds_in_hand(player):
        traits |= game.rules.cards[card].printed
    bot.held_traits = traits & ~player.barred


@rare
def _look_at_text(game: Game, bot: Bot) -> None:
    for held in in_play(game):
        carrier = game.animals[held.animal]
        if held.piece >= SECRETS and carrier.owner != game.to_move:
            continue
        if has_plan(bot, held.row) and weigh_stake(game, bot, held):
            seen = bot.seen[held.animal]
            put_in_first(bot.tiers, seen.bit, tier_of(bot, seen, max(int(seen.stake), min(carrier.points, MOST_STAKE))))
        if held.standing & _DETERRENTS:
            bot.shielded = _HERD
        if held.standing & PROTECTIONS:
            for number in living(game):
                if number == held.animal or not game.rules.rows[held.row].is_about_itself:
                    bot.shielded |= bot.seen[number].bit
                    # Its own attack stands for that of any hunter. `_find_prey` asks about the real ones.
                    if strength(game, held, BE_SAFE, number, number, number) > 0:
                        bot.open &= ~bot.seen[number].bit


@inlined
def _find_prey(game: Game, bot: Bot) -> None:
    hunted = twice = favourites = traits = 0
    for place in bits_in(bot.hunters):
        hunter = game.animals[game.living[place]]
        seen, own = bot.seen[hunter.id], bot.sides[hunter.owner].animals
        unlocked = past_locks(bot, seen.guise.keys, seen.guise.hunts_only)
        prey = unlocked & ~own
        prey = prey & bot.open & ~bot.shielded | (
            _let_through(game, hunter, prey & bot.shielded) if bot.shielded else 0
        )
        seen.prey = prey_of(prey, unlocked & own & bot.open & ~seen.bit)
        is_helped = hunter.powers & PASSES_BLUE != 0
        seen.ration = ration_of(seen.short, hunter.kill_food, seen.prey, takes_red(game, hunter), is_helped)
        favourites |= prey & bot.tiers.herds[max(best_tier(bot, prey) - 1, 0)]
        twice |= hunted & prey
        hunted |= prey
        traits |= hunter.traits * (hunter.owner != game.to_move)
    bot.hunted, bot.hunted_twice, bot.favourites, bot.hunters_traits = hunted, twice, favourites, traits
    bot.open |= hunted


@rare
def _let_through(game: Game, hunter: Animal, animals: int) -> int:
    through = 0
    for place in bits_in(animals):
        if place < game.living_count and may_attack(game, hunter, game.animals[game.living[place]]):
            through |= 1 << place
    return through


@inlined
def _look_at_links(game: Game, bot: Bot) -> None:
    """Of my own animals: their hungry partners, whether one has room, and whether a hungry host waits."""
    for number in links_of(game.players[game.to_move]):
        bot.seen[game.pieces[number].animal].partners = bot.seen[game.pieces[number].partner].partners = 0
    for number in links_of(game.players[game.to_move]):
        link = game.pieces[number]
        if game.rules.traits[link.trait].powers & PROTECTS:
            seen = bot.seen[link.animal]
            seen.partners += 6 * ((seen.partners < 6) & (bot.seen[link.partner].lack > 0))
        else:
            _note_partner(game, bot, link.animal, link.partner)
            _note_partner(game, bot, link.partner, link.animal)


@kernel
def _note_partner(game: Game, bot: Bot, number: int, partner: int) -> None:
    seen = bot.seen[number]
    hungry, has_roomy = seen.partners % 3, seen.partners % 6 >= 3
    seen.partners += ((hungry < 2) & (bot.seen[partner].lack > 0)) + 3 * (
        has_room(game.animals[partner]) & (not has_roomy)
    )


@inlined
def _rank_players(game: Game, bot: Bot) -> None:
    best = second = -(1 << 40)
    for seat in range(game.player_count):
        player, side = game.players[seat], bot.sides[seat]
        cards = side.playable if game.last_round else player.hand_size
        side.prospect = 4 * player.score + side.pending - side.loss + _CARD * cards
        side.prospect += bot.deals * player.animal_count * _ANIMAL_FOR_TWO_DEALS >> 3
        rank = (side.prospect << 3) + seat - ((seat == game.to_move) << 38)
        best, second = max(best, rank), max(second, min(best, rank))
    bot.leader, bot.second_prospect = best & 7, max(second, best - (1 << 20)) >> 3

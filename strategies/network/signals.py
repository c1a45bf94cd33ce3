"""The table and an animal, as sums of signals."""

from evobalance.sim.animals import animals_of
from evobalance.sim.feeding import may_sleep
from evobalance.sim.jit.head import bits_in, head
from evobalance.sim.jit.kernel import inlined, only_for, rare
from evobalance.sim.jit.lanes import Lanes, row_of, set_row
from evobalance.sim.state import SECRETS, Animal, Game
from evobalance.sim.vocabulary import KILLS
from evobalance.strategies.choosing import is_about_cards
from evobalance.strategies.network import inputs as i
from evobalance.strategies.network.fates import slack_of
from evobalance.strategies.network.reach import best_tier, past_locks, up_to_two
from evobalance.strategies.network.state import BODIES, GAP_REACH, UNKNOWN, Bot, Seen
from evobalance.strategies.network.weighing import Trace, weigh, weigh_one


@inlined
def gap_bucket(bot: Bot, quarters: int) -> int:
    return bot.gap_buckets[min(max(quarters + GAP_REACH, 0), 2 * GAP_REACH - 1)]


@inlined
def seats_from(game: Game, start: int, seat: int) -> int:
    return seat - start + game.player_count * (seat < start)


@inlined
def with_traits(bot: Bot, signals: Lanes, first: int, traits: int) -> Lanes:
    for trait in bits_in(traits):
        signals += weigh_one(bot, first + trait)
    return signals


@inlined
def embed_table(game: Game, bot: Bot) -> Lanes:
    player, mine, leader = game.players[bot.me], bot.sides[bot.me], bot.sides[bot.leader]
    signals = weigh_one(bot, i.RULES) + weigh_one(bot, i.DEALS + bot.deals)
    signals += weigh_one(bot, i.ROUND + min(game.round - 1, 3)) + weigh_one(bot, i.HAND + min(player.hand_size, 11))
    signals += weigh_one(bot, i.ANIMALS + min(player.animal_count, 8))
    others = (game.living_count - player.animal_count) * bot.per_opponent >> 8
    signals += weigh_one(bot, i.OPPOSING_ANIMALS + min(others, 15))
    signals += weigh_one(bot, i.PLACE + seats_from(game, game.first, bot.me))
    signals += weigh_one(bot, i.GAP + gap_bucket(bot, mine.prospect - leader.prospect))
    signals += weigh_one(bot, i.SECOND_GAP + gap_bucket(bot, mine.prospect - bot.second_prospect))
    signals += weigh_one(bot, i.SCORE_GAP + gap_bucket(bot, 4 * (player.score - game.players[bot.leader].score)))
    theirs = bot.hunters & ~mine.animals
    hunters = 3 * ((theirs != 0) + up_to_two(theirs & theirs - 1)) + up_to_two(bot.hunters & mine.animals)
    signals += weigh_one(bot, i.HUNTERS + hunters) + weigh_one(bot, i.LEADER + seats_from(game, bot.me, bot.leader))
    signals += weigh_one(bot, i.IN_DANGER + best_tier(bot, mine.animals & bot.hunted))
    signals += weigh_one(bot, i.MY_BEST + best_tier(bot, mine.animals)) + _embed_queue(game, bot)
    return signals + (_embed_cards(game, bot) if is_about_cards(game) else _embed_turn(game, bot))


@inlined
def _embed_queue(game: Game, bot: Bot) -> Lanes:
    mine, opposing = bot.sides[bot.me], 0
    for side in head(bot.sides, game.player_count):
        opposing += side.wanted
    signals = weigh_one(bot, i.WANTED + min(mine.wanted, 8)) + weigh_one(bot, i.SLACK + mine.slack)
    signals += weigh_one(bot, i.OPPOSING_WANTED + min((opposing - mine.wanted) * bot.per_opponent >> 8, 15))
    signals += weigh_one(bot, i.SPARE_SLACK + slack_of(bot, mine, mine.wanted + 1))
    return signals + weigh(bot, i.LOSSES, (min(mine.loss, 80) / 16, min(bot.sides[bot.leader].loss, 80) / 16))


@inlined
def _embed_cards(game: Game, bot: Bot) -> Lanes:
    mine, most, playing, cards = bot.sides[bot.me], 0, 0, 0
    for seat in range(game.player_count):
        playable = bot.sides[seat].playable * (seat != bot.me)
        most, playing, cards = max(most, playable), playing + (playable > 0), cards + playable
    signals = weigh_one(bot, i.LEADERS_CARDS + min(bot.sides[bot.leader].playable, 8))
    signals += weigh_one(bot, i.PLAYING + playing) + weigh_one(bot, i.OPPOSING_CARDS + min(cards, 23))
    signals += weigh_one(bot, i.TEMPO + min(max(mine.playable - most + 5, 0), 10))
    keys = narrowed = traits = 0
    for number in animals_of(game.players[bot.me]):
        traits |= game.animals[number].traits
    for trait in bits_in(bot.held_traits):
        guise = bot.guises[trait]
        signals += weigh_one(bot, i.HELD + trait)
        keys, narrowed = keys | guise.keys, narrowed | guise.hunts_only
    theirs = bot.open & ~mine.animals
    signals += weigh_one(bot, i.OPEN_PREY + best_tier(bot, theirs & past_locks(bot, 0, 0)))
    signals += weigh_one(bot, i.KEYED_PREY + best_tier(bot, theirs & past_locks(bot, keys & ~bot.narrowing, 0)))
    signals += weigh_one(bot, i.NARROW_PREY + best_tier(bot, theirs & past_locks(bot, keys, narrowed)))
    return with_traits(bot, with_traits(bot, signals, i.MY_TRAIT, traits), i.HUNTERS_TRAIT, bot.hunters_traits)


@inlined
def _embed_turn(game: Game, bot: Bot) -> Lanes:
    mine, leaders, unfed = bot.sides[bot.me].hunger >> 40, bot.sides[bot.leader].hunger >> 40, 0
    for seat in range(game.player_count):
        unfed += bot.sides[seat].hunger >> 40
    signals = weigh_one(bot, i.BANK + min(game.bank, 15))
    signals += weigh_one(bot, i.TURN + 8 * game.main_action_done + 4 * game.acted + min(game.passes, 3))
    return signals + weigh(
        bot, i.UNFED, (min(mine, 30) / 8, min(leaders, 30) / 8, min(unfed - mine - leaders, 60) / 16)
    )


@inlined
def embed_animal(game: Game, bot: Bot, animal: Animal, role: int) -> Lanes:
    """`role` is ACTOR or TARGET."""
    seen, side, is_mine = bot.seen[animal.id], bot.sides[animal.owner], animal.owner == bot.me
    prey = best_tier(bot, bot.open & ~side.animals & past_locks(bot, seen.guise.keys, seen.guise.hunts_only))
    signals = _body_of(game, bot, animal, role) + weigh_one(bot, role + i.DIET + seen.diet)
    signals += weigh_one(bot, role + i.PERIL + seen.peril + i.PERILS * is_mine)
    signals += weigh_one(bot, role + i.PREY + prey + i.TIERS * (bot.hunters & seen.bit != 0))
    signals += weigh(bot, role + i.FATE, (seen.fed, 3 - 3 * seen.spared, seen.expected / 4))
    if game.rules.has_abilities and _has_more_to_tell(game, seen, animal, is_mine):
        signals += _embed_text(game, bot, animal, role)
    if is_mine:
        return signals + weigh_one(bot, role + i.OWNER + 12) + weigh_one(bot, role + i.PARTNERS + seen.partners)
    signals += weigh_one(bot, role + i.OWNER + min(side.playable, 5) + 6 * (animal.owner == bot.leader))
    signals += weigh_one(bot, role + i.OWNER_GAP + gap_bucket(bot, side.prospect - bot.sides[bot.me].prospect))
    place = 4 * min(seats_from(game, bot.me, animal.owner) - 1, 3) + (side.slack * 11 >> 5)
    return signals + weigh_one(bot, role + i.OWNER_PLACE + place)


@inlined
def _has_more_to_tell(game: Game, seen: Seen, animal: Animal, is_mine: bool) -> bool:
    has_payoff = (seen.stake != min(animal.points, 15)) | (seen.for_starving != 0) | (seen.for_dying != 0)
    return has_payoff | (is_mine & game.marks[animal.id].has_secret)


@rare
def _embed_text(game: Game, bot: Bot, animal: Animal, role: int) -> Lanes:
    seen, secret = bot.seen[animal.id], game.pieces[SECRETS + animal.id]
    payoffs = (seen.stake - min(animal.points, 15)) / 8, seen.for_starving / 8, seen.for_dying / 8
    signals = weigh(bot, role + i.PAYOFFS, payoffs)
    is_known = (animal.owner == bot.me) & (game.rules.secrets != 0) & (not secret.removed)
    return with_traits(bot, signals, role + i.TRAIT, is_known << secret.trait & ~animal.traits)


@inlined
def _body_of(game: Game, bot: Bot, animal: Animal, role: int) -> Lanes:
    """The rows that stay the same for as long as its digest does, but for those that `key` tells."""
    seen, body = bot.seen[animal.id], (role != i.ACTOR) + 2 * (bot.page >= i.FOR_CHANCES * i.PAGE_ROWS)
    key = 32 * bot.page + 2 * min(int(seen.stake), 15) + (bot.open & seen.bit == 0)
    _forget_while_tracing(bot, seen, body)
    if seen.bodies[body] != key:
        seen.bodies[body] = key
        _sum_body(game, bot, animal, role, BODIES * animal.id + body)
    return row_of(bot.bodies, BODIES * animal.id + body)


@only_for(Trace)
def _forget_while_tracing(bot: Trace, seen: Seen, body: int) -> None:
    if bot.tracing:
        seen.bodies[body] = UNKNOWN


@rare
def _sum_body(game: Game, bot: Bot, animal: Animal, role: int, body: int) -> None:
    seen = bot.seen[animal.id]
    is_closed = bot.open & seen.bit == 0
    state = (animal.spent & KILLS != 0) + 2 * animal.poisoned + 4 * is_closed + 8 * may_sleep(game, animal)
    signals = weigh_one(bot, role + i.STAKE + min(int(seen.stake), 15)) + weigh_one(bot, role + i.STATE + state)
    signals += weigh_one(bot, role + i.LACK + min(seen.lack, 6))
    signals += weigh_one(bot, role + i.FAT + 4 * min(animal.fat, 3) + min(animal.stores - animal.fat, 3))
    signals += weigh_one(bot, role + i.CARD_COUNT + min(animal.cards, 7) + 8 * (animal.spent & ~KILLS != 0))
    set_row(bot.bodies, body, with_traits(bot, signals, role + i.TRAIT, animal.traits))

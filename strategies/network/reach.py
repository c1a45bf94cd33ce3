"""Who can attack whom, as sets of animals. It answers for an animal as it is, and as a card would leave it."""

from evobalance.sim.jit.kernel import inlined
from evobalance.sim.jit.lines import sets_met
from evobalance.strategies.network.state import HERD_SIZE, Bot, Guise, Place


@inlined
def bit_of(place: int) -> int:
    """The youngest animals of a huge table have none, and are seen only in the legal moves."""
    return (place < HERD_SIZE) << min(place, HERD_SIZE)


@inlined
def put(herd: int, bit: int, is_member: bool) -> int:
    return herd & ~bit | bit * is_member


@inlined
def enter_guise(bot: Bot, guise: Guise, place: Place, bit: int) -> None:
    """The sets are kept between decisions, and so may hold places at which no animal lives any more."""
    if place.guise != guise.needs + (guise.keys << 8) + (guise.hunts_only << 16):
        place.guise = guise.needs + (guise.keys << 8) + (guise.hunts_only << 16)
        needs, keys, hunts_only = guise.needs, guise.keys, guise.hunts_only
        for locks in range(1 << bot.lock_count):
            bot.opened[locks] = put(bot.opened[locks], bit, needs & locks == needs)
            bot.keyed[locks] = put(bot.keyed[locks], bit, keys & locks == locks)
            bot.content[locks] = put(bot.content[locks], bit, hunts_only & locks == hunts_only)


@inlined
def past_locks(bot: Bot, keys: int, hunts_only: int) -> int:
    """The animals whose locks these keys open."""
    return bot.opened[keys] & bot.keyed[hunts_only]


@inlined
def hunters_after(bot: Bot, owner: int, needs: int, keys: int) -> int:
    """The opposing hunters that would get past such an animal's locks."""
    return bot.hunters & ~bot.sides[owner].animals & bot.keyed[needs] & bot.content[keys]


@inlined
def best_tier(bot: Bot, animals: int) -> int:
    """0 if there are none."""
    return sets_met(bot.tiers, animals)


@inlined
def up_to_two(members: int) -> int:
    return (members != 0) + (members & members - 1 != 0)

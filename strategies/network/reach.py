"""Who can attack whom, as sets of animals. It answers for an animal as it is, and as a card would leave it."""

from evobalance.sim.jit.kernel import inlined
from evobalance.strategies.network.state import Bot


@inlined
def close_sets(bot: Bot) -> None:
    """Each animal stands under its own set of locks. Put it under those that take it in, too."""
    for lock in range(bot.lock_count):
        for rest in range(1 << bot.lock_count - 1):
            without = rest + (rest >> lock << lock)
            bot.opened[without + (1 << lock)] |= bot.opened[without]
            bot.content[without + (1 << lock)] |= bot.content[without]
            bot.keyed[without] |= bot.keyed[without + (1 << lock)]


@inlined
def past_locks(bot: Bot, keys: int, hunts_only: int) -> int:
    """The animals whose locks these keys open."""
    return bot.opened[keys] & bot.keyed[hunts_only]


@inlined
def hunters_after(bot: Bot, owner: int, needs: int, keys: int) -> int:
    """The opposing hunters that would get past such an animal's locks."""
    return bot.hunters & ~bot.sides[owner].animals & bot.keyed[needs] & bot.content[keys]


@inlined
def rank_tiers(bot: Bot) -> None:
    """Each animal stands under its own tier. Put it under the lower ones, too."""
    tiers = bot.tiers
    tiers[5] |= tiers[6]
    tiers[4] |= tiers[5]
    tiers[3] |= tiers[4]
    tiers[2] |= tiers[3]
    tiers[1] |= tiers[2]


@inlined
def best_tier(bot: Bot, animals: int) -> int:
    """0 if there are none."""
    tiers = bot.tiers
    low = (animals != 0) + (animals & tiers[2] != 0) + (animals & tiers[3] != 0)
    return low + (animals & tiers[4] != 0) + (animals & tiers[5] != 0) + (animals & tiers[6] != 0)


@inlined
def up_to_two(members: int) -> int:
    return (members != 0) + (members & members - 1 != 0)

"""What depends on one animal alone. It is kept from decision to decision, until the animal changes."""

from evobalance.sim.animals import has_room, is_fed, room_in, takes_red
from evobalance.sim.feeding import may_sleep
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lines import LINE, has_same_line, put_in_first
from evobalance.sim.jit.primitives import copy_start
from evobalance.sim.shelter import guard_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    HARMLESS,
    KILLS,
    MUTED,
    NO_WAY_IN,
    NOBODY,
    PASSES_BLUE,
    SAFE_IN_HERD,
    SAFE_ONCE_ATTACKED,
    SAFE_WHEN_OUTMATCHED,
)
from evobalance.strategies.network.fates import NO_PREY, cover_of, ration_of, size_of
from evobalance.strategies.network.reach import bit_of, enter_guise, put, up_to_two
from evobalance.strategies.network.state import HERD_SIZE, MOST_STAKE, UNKNOWN, Bot, Seen

_DEPENDS_ON_OTHERS = SAFE_ONCE_ATTACKED | SAFE_IN_HERD


@inlined
def digest_animals(game: Game, bot: Bot) -> None:
    """Also brings the sets of animals and each side's `hunger` up to date."""
    now = (bot.edition << 32) + (2 * game.round + game.last_round << 16)
    for place in range(game.living_count, bot.place_count):
        _vacate(bot, place)
    bot.place_count = game.living_count
    for first in range(0, game.living_count, HERD_SIZE):
        changed = 0
        for place in range(first, min(first + HERD_SIZE, game.living_count)):
            animal = game.animals[game.living[place]]
            seen = bot.seen[game.living[place]]
            is_same = (seen.stamp == now + place) & (seen.traits == animal.traits) & has_same_line(animal, seen)
            changed |= (not (is_same & (bot.places[place].animal == animal.id))) << place - first
        for place in bits_in(changed):
            _digest(game, bot, first + place, now)


@inlined
def _vacate(bot: Bot, number: int) -> None:
    place = bot.places[number]
    side = bot.sides[place.owner]
    side.hunger -= place.hunger
    side.animals &= ~bit_of(number)
    place.animal, place.hunger = NOBODY, 0


@inlined
def _digest(game: Game, bot: Bot, number: int, now: int) -> None:
    animal, seen, place = game.animals[game.living[number]], bot.seen[game.living[number]], bot.places[number]
    working = _working_traits(game, animal) if game.rules.has_abilities else animal.traits
    if (seen.traits != animal.traits) | (seen.working != working):
        _digest_traits(game, bot, animal, seen, working)
    lack, eats_red = (animal.need - animal.food) * (not is_fed(animal)), takes_red(game, animal)
    hunts = (animal.powers & ~animal.spent & (KILLS | HARMLESS) == KILLS) & has_room(animal)
    short, is_helped = (lack - animal.fat) * (not may_sleep(game, animal)), animal.powers & PASSES_BLUE != 0
    wanted, bit = max(short - animal.kill_food * hunts, 0) * eats_red, bit_of(number)
    hunger = wanted | room_in(animal) * (eats_red & (not animal.asleep)) << 20 | animal.points * (lack > 0) << 40
    bot.ready, bot.unsheltered = (
        put(bot.ready, bit, hunts),
        put(bot.unsheltered, bit, guard_of(game, animal) & NO_WAY_IN == 0),
    )
    bot.outmatching = put(bot.outmatching, bit, animal.powers & SAFE_WHEN_OUTMATCHED != 0)
    put_in_first(bot.plain_tiers, bit, tier_of(bot, seen, min(animal.points, MOST_STAKE)))
    enter_guise(bot, seen.guise, place, bit)
    _vacate(bot, number)
    place.animal, place.owner, place.hunger = animal.id, animal.owner, hunger
    bot.sides[animal.owner].hunger += hunger
    bot.sides[animal.owner].animals |= bit

    copy_start(animal, seen, LINE)
    seen.stamp, seen.bit, seen.owner = (
        UNKNOWN if animal.powers & _DEPENDS_ON_OTHERS else now + number,
        bit,
        animal.owner,
    )
    seen.lack, seen.short, seen.wanted, seen.prey, seen.partners = lack, short, wanted, NO_PREY, 0
    seen.ration, seen.size = ration_of(short, 0, NO_PREY, eats_red, is_helped), size_of(animal.points, animal.poisoned)
    seen.bodies[0] = seen.bodies[1] = seen.bodies[2] = UNKNOWN
    forget_plans(animal, seen)


@inlined
def forget_plans(animal: Animal, seen: Seen) -> None:
    seen.stake, seen.for_starving, seen.for_dying, seen.has_goal = min(animal.points, MOST_STAKE), 0.0, 0.0, False


@inlined
def _working_traits(game: Game, animal: Animal) -> int:
    marks = game.marks[animal.id]
    return (animal.traits | marks.granted) & ~marks.off * (animal.powers & MUTED == 0)


@kernel
def _digest_traits(game: Game, bot: Bot, animal: Animal, seen: Seen, working: int) -> None:
    needs = keys = hunts_only = banned = 0
    for trait in bits_in(animal.traits | working):
        guise, works = bot.guises[trait], working >> trait & 1
        banned |= game.rules.traits[trait].conflicts * (animal.traits >> trait & 1)
        needs, keys = needs | guise.needs * works, keys | guise.keys * works
        hunts_only |= guise.hunts_only * works
    seen.traits, seen.working, seen.banned = animal.traits, working, banned
    seen.answers, seen.cover = up_to_two(working & game.rules.answering), cover_of(game, bot, working)
    seen.guise.needs, seen.guise.keys, seen.guise.hunts_only = needs, keys, hunts_only


@inlined
def tier_of(bot: Bot, seen: Seen, points: int) -> int:
    """Each answer to an attack leaves a quarter of the meal."""
    return bot.tier_of[points >> 2 * seen.answers]

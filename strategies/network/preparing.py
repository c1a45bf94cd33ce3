"""Gets the bot ready for a table: all that it reads from the rules."""

import numpy as np

from evobalance.config.card_text import parts as p
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import Rules
from evobalance.sim.rulebook import powers_of
from evobalance.sim.vocabulary import (
    FORAGES,
    KILLS,
    PASSES_BLUE,
    PROTECTS,
    SAFE_ALWAYS,
    SAFE_IN_HERD,
    SAFE_WHEN_OUTMATCHED,
    SAFE_WHEN_UNFED,
    SLEEPS,
)
from evobalance.strategies.network.fates import RED
from evobalance.strategies.network.inputs import DIETS, SLACKS
from evobalance.strategies.network.prizes import (
    BUILDING,
    BUILT,
    GROWING,
    SAVING,
    SPENDING,
    STRIPPING,
    WAITING,
    plan_of,
    prize_of,
)
from evobalance.strategies.network.state import GAP_REACH, MAX_LOCKS, MOST_STAKE, UNKNOWN, Bot

_CLOSING = PROTECTS | SAFE_ALWAYS | SAFE_WHEN_UNFED | SAFE_IN_HERD  # as soon as the trait is played
_FEEDING = FORAGES | SLEEPS | PASSES_BLUE
_GAP_EDGES = np.array([0.5, 1.5, 2.5, 3.5, 4.75, 6.25, 8, 10, 12.5, 15.5, 19, 24])  # points
_TIER_EDGES = (2, 3, 5, 8, 12)
_GROWN = (p.COUNTERS, p.OWN_COUNTERS, p.CARDS_UNDER, p.AGE, p.DISCARDS)
# The first opinions of `fates.py`: the chance of food on each diet that needs no bank, and those of being eaten.
_WITHOUT_BANK = (1.0, 0.85, 0.2, 0.6, 0.5, 0.1)
_FED_FIRST = (0.3, 0.5, 0.8, 1.0)  # by size
_BY_PERIL, _FROM_HUNTERS_TO_COME = (0.0, 0.1, 0.4, 0.2, 0.55), (0.0, 0.1, 0.2)
_PAST_SHELTERS, _PAST_ANSWERS = (1.0, 0.4, 0.15), (1.0, 0.4, 0.2)


def write_table(bot: Bot, rules: Rules, players: int) -> None:
    """All but the rows."""
    dice = rules.food_for(players)
    bot.mean_roll, bot.per_opponent = dice.count * (FACES + 1) // 2 + dice.bonus, 3 * 256 // (players - 1)
    named = {name for trait in rules.traits for name in (*trait.protected_unless, *trait.hunts_only)}
    locks = {name: 1 << place for place, name in enumerate(sorted(named)[:MAX_LOCKS])}
    bot.lock_count = len(locks)
    np.asarray(bot.seen)["traits"] = UNKNOWN
    places, bot.place_count = np.asarray(bot.places), 0
    np.asarray(bot.sides)[:] = places[:] = 0
    places["animal"] = places["guise"] = UNKNOWN
    bot.reaching = bot.feeding = bot.narrowing = bot.planning = bot.protecting = 0
    for number, trait in enumerate(rules.traits_and_game):
        standing = {step.kind for ability in trait.abilities if not ability.trigger for step in ability.steps}
        protects = bool(standing & {p.BE_SAFE, p.HIDE} or powers_of(trait) & SAFE_WHEN_OUTMATCHED)
        names = trait.protected_unless, (trait.name, *trait.counts_as), trait.hunts_only
        guise = (*(sum(locks.get(name, 0) for name in set(some)) for some in names), bool(powers_of(trait) & _CLOSING))
        bot.guises[number] = guise  # type: ignore[call-overload]
        bot.protecting |= protects << number
        bot.reaching |= bool(protects or any(guise) or powers_of(trait) & KILLS) << number
        bot.feeding |= bool(trait.extra_food or powers_of(trait) & _FEEDING) << number
        bot.narrowing |= guise[2]
        for sentence, ability in enumerate(trait.abilities):
            bot.plans[number * MAX_ABILITIES + sentence] = plan_of(ability, trait, rules)  # type: ignore[call-overload]
            bot.planning |= (prize_of(ability).share > 0 or prize_of(ability).can_change) << number
    edges = np.r_[-_GAP_EDGES[::-1], _GAP_EDGES]
    bot.gap_buckets[:] = np.searchsorted(edges, (np.arange(2 * GAP_REACH) - GAP_REACH + 0.5) / 4)
    bot.tier_of[:] = 1 + np.searchsorted(_TIER_EDGES, np.arange(MOST_STAKE + 1), "right")
    _write_odds(bot, dice.count)
    bot.ways[:] = [WAITING] * len(bot.ways)
    for count in (*BUILT, p.HAND):
        bot.ways[2 * count : 2 * count + 2] = (SAVING, SPENDING) if count == p.HAND else (BUILDING, STRIPPING)
    for count in _GROWN:
        bot.ways[2 * count] = GROWING


def _write_odds(bot: Bot, dice: int) -> None:
    spare, diets = np.arange(SLACKS) - SLACKS // 2 + 0.5, np.arange(DIETS)
    from_bank = [0.5 + 0.5 * spare / np.sqrt(spare**2 + doubt) for doubt in (2 + 4 * dice, 0.5)]
    first = np.array([np.r_[_WITHOUT_BANK, odds] for odds in from_bank])
    last = first[:, np.minimum(diets, RED + np.arange(SLACKS)[:, None])]
    sizes = [last + (first[:, None] - last) * share for share in _FED_FIRST]
    bot.food_odds[:] = np.stack([0 * last, *sizes], axis=2).ravel()
    coming = np.multiply.outer(_FROM_HUNTERS_TO_COME, _PAST_SHELTERS)[:, None, :, None]
    eaten = np.array(_PAST_ANSWERS)[:, None, None] * (1 - (1 - coming) * (1 - np.array(_BY_PERIL)))
    bot.escape_odds[:] = np.insert(1 - eaten, 0, 1, axis=3).ravel()

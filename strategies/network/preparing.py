"""Gets the bot ready for a table: all that it reads from the rules."""

from dataclasses import replace
from functools import lru_cache
from math import prod

import numpy as np

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import Ability, Count, Test, Who, nodes_in
from evobalance.config.card_text.worth import chance_to_hold, tests_in_doubt, times_a_round, worth_of_step
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import Rules, Trait
from evobalance.sim.rulebook import powers_of
from evobalance.sim.vocabulary import (
    FORAGES,
    KILLS,
    NOBODY,
    PASSES_BLUE,
    PROTECTS,
    SAFE_ALWAYS,
    SAFE_IN_HERD,
    SAFE_WHEN_OUTMATCHED,
    SAFE_WHEN_UNFED,
    SLEEPS,
)
from evobalance.strategies.network import state as s
from evobalance.strategies.network.fates import RED
from evobalance.strategies.network.inputs import DIETS, SLACKS
from evobalance.strategies.network.state import GAP_REACH, MAX_LOCKS, MOST_STAKE, UNKNOWN, Bot

_CLOSING = PROTECTS | SAFE_ALWAYS | SAFE_WHEN_UNFED | SAFE_IN_HERD  # as soon as the trait is played
_FEEDING = FORAGES | SLEEPS | PASSES_BLUE
_GAP_EDGES = np.array([0.5, 1.5, 2.5, 3.5, 4.75, 6.25, 8, 10, 12.5, 15.5, 19, 24])  # points
_TIER_EDGES = (2, 3, 5, 8, 12)
_BUILT = (
    *(p.TRAITS, p.OTHER_TRAITS, p.LINKS, p.ANIMAL_POINTS, p.HAS_TRAIT, p.IS_CARNIVORE, p.ANIMALS, p.FAT),
    *(p.TRAITS_OF_A_KIND, p.NEEDED, p.HERD, p.TRAITS_IN_PLAY, p.CARDS_PLAYED, p.KINDS_IN_PLAY, p.UNIQUE_TRAITS),
)
_OF_ALL_BODIES = (p.TRAITS_IN_PLAY, p.KINDS_IN_PLAY)
_GROWN = (p.COUNTERS, p.OWN_COUNTERS, p.CARDS_UNDER, p.AGE, p.DISCARDS)
_GATHERING = (p.ADD_COUNTERS, p.GAIN_COUNTERS, p.PUT_UNDER)
_SAVED_FOR = (p.REMOVE_COUNTERS, p.LOSE_COUNTERS, p.LOSE_FAT, p.DISCARD_FROM_UNDER)
_ALWAYS_KNOWN = (a.CANDIDATE, a.THIS, a.EACH, a.CARD, a.OLDEST, a.YOUNGEST, a.LEFT, a.RIGHT, a.FIRST)
_SHARES = {s.AT_THE_END: 1.0, s.EACH_ROUND: 1.0, s.ON_STARVING: 0.6, s.ON_DEATH: 0.4, s.ON_PLAY: 1.2, s.NO_POINTS: 0.0}
_KINDS = {0: s.AT_THE_END, p.GAME_ENDS: s.AT_THE_END, p.IS_PLAYED: s.ON_PLAY}
_DEATHS = {p.STARVES: s.ON_STARVING, p.DIES: s.ON_DEATH, p.IS_EATEN: s.ON_DEATH}
_AFTER_EXTINCTION = (0, p.GAME_ENDS, p.SURVIVES_EXTINCTION, p.ROUND_ENDS, p.ROUND_STARTS)
_SURVIVAL = 0.5  # of an animal that a plan needs, through one round
_MOST_TIMES = 1.5  # a round, that a plan is counted on to pay
# The first opinions of `fates.py`: the chance of food on each diet that needs no bank, and those of being eaten.
_WITHOUT_BANK = (1.0, 0.85, 0.2, 0.6, 0.5, 0.1)
_FED_FIRST = (0.3, 0.5, 0.8, 1.0)  # by size
_BY_PERIL, _FROM_HUNTERS_TO_COME = (0.0, 0.1, 0.4, 0.2, 0.55), (0.0, 0.1, 0.2)
_PAST_SHELTERS, _PAST_ANSWERS = (1.0, 0.4, 0.15), (1.0, 0.4, 0.2)

PlanFields = tuple[float, float, float, float, int, int, int, bool, bool, bool, bool, bool]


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
            plan = _plan_of(ability)
            bot.plans[number * MAX_ABILITIES + sentence] = *plan, _growth_of(trait)  # type: ignore[call-overload]
            bot.planning |= (plan[3] > 0 or plan[-2]) << number
    edges = np.r_[-_GAP_EDGES[::-1], _GAP_EDGES]
    bot.gap_buckets[:] = np.searchsorted(edges, (np.arange(2 * GAP_REACH) - GAP_REACH + 0.5) / 4)
    bot.tier_of[:] = 1 + np.searchsorted(_TIER_EDGES, np.arange(MOST_STAKE + 1), "right")
    _write_odds(bot, dice.count)
    bot.ways[:] = [s.WAITING] * len(bot.ways)
    for count in (*_BUILT, p.HAND):
        bot.ways[2 * count : 2 * count + 2] = (s.SAVING, s.SPENDING) if count == p.HAND else (s.BUILDING, s.STRIPPING)
    for count in _GROWN:
        bot.ways[2 * count] = s.GROWING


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


@lru_cache(maxsize=8192)
def _plan_of(ability: Ability) -> PlanFields:
    """The fields of `state.Plan`, but for the last."""
    tests = tests_in_doubt(ability)
    tested = [test for test in tests if all(map(_can_be_counted, (test.left, test.right, test.rival)))]
    has_points = any(step.kind in (p.SCORE, p.POINTS) for step in ability.steps)
    kind = _KINDS.get(ability.trigger, s.EACH_ROUND) if has_points else s.NO_POINTS
    if ability.trigger in _DEATHS and ability.watched == Who(a.THIS):
        kind = _DEATHS[ability.trigger]
    size = size_per = 0.0
    per_step = NOBODY
    for place, step in enumerate(ability.steps):
        once = replace(step, per=None)
        scale = 1 / p.EFFECTS[p.POINTS].benefit if step.kind == p.POINTS else 1.0
        if step.per and per_step == NOBODY and _can_be_counted(step.per):
            per_step, size_per = place, scale * worth_of_step(ability, once)
        else:
            size += scale * worth_of_step(ability, step)
    chance = chance_to_hold(ability, [test for test in tests if test not in tested])
    chance *= prod(map(_chance_to_last, tested)) if has_points and ability.trigger in _AFTER_EXTINCTION else 1.0
    is_recurring = kind in (s.EACH_ROUND, s.NO_POINTS) and ability.trigger not in (p.IS_PLAYED, p.GAME_ENDS)
    times = min(times_a_round(ability), _MOST_TIMES) if is_recurring else 0.0
    counted = [*(test.left for test in tested), *(test.right for test in tested), ability.steps[per_step].per]
    kinds = {count.kind for count in counted if count}
    every_test = ability.condition.chain() if ability.condition else []
    bits = sum(1 << place for place, test in enumerate(every_test) if test in tested)
    must_save = has_points and ability.cost is not None and ability.cost.kind in _SAVED_FOR and not ability.cost.per
    can_change = bool(tested) or per_step != NOBODY or must_save
    sizes = chance * size, chance * size_per, times, _SHARES[kind]
    is_summed = any(count and count.who and count.who.kind not in (a.THIS, a.CARD) for count in counted)
    counts_herd = is_summed or not kinds.isdisjoint((p.ANIMALS, p.HERD, *_OF_ALL_BODIES))
    read = {node.kind for count in counted if count for node in nodes_in(count) if isinstance(node, Count)}
    counts_bodies = must_save or any(one in _OF_ALL_BODIES or p.COUNTS[one].of == p.Subject.ANIMAL for one in read)
    return *sizes, per_step, kind, bits, p.HAND in kinds, counts_herd, counts_bodies, can_change, must_save


def _chance_to_last(test: Test) -> float:
    """That a count which needs so many other animals alive still holds once the round's deaths are over."""
    if test.relation not in (a.AT_LEAST, a.MORE_THAN) or not test.is_against_a_number:
        return 1.0
    others = {p.ANIMALS: test.number - 1, p.HERD: test.number - 1, p.LINKS: test.number}.get(test.left.kind, 0)
    return float(_SURVIVAL ** max(others, 0))


@lru_cache(maxsize=8192)
def _growth_of(trait: Trait) -> float:
    """What it does not gather itself, such as age, is taken to grow by one in a round."""
    steps = ((one, step) for one in trait.abilities if one.trigger != p.IS_PLAYED for step in one.effect.chain())
    rates = [times_a_round(ability) * step.amount for ability, step in steps if step.kind in _GATHERING]
    return min(sum(rates), _MOST_TIMES) if rates else 1.0


def _can_be_counted(count: Count | Who | None) -> bool:
    """At any time: it needs no die, no attack and no other end of a link."""
    nodes = list(nodes_in(count)) if count else []
    is_local = all({node.kind, node.owner} <= {*_ALWAYS_KNOWN} for node in nodes if isinstance(node, Who))
    return is_local and not any(isinstance(node, Count) and node.kind in p.DICE for node in nodes)

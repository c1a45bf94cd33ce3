"""Reads an ability as a plan: what it pays, when, and which cards can bring it about."""

from dataclasses import replace
from functools import lru_cache, reduce
from math import exp, factorial, prod
from operator import or_
from typing import NamedTuple

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import Ability, Count, Test, Who, nodes_in
from evobalance.config.card_text.classes import traits_meant
from evobalance.config.card_text.worth import ITSELF, chance_to_hold, tests_in_doubt, times_a_round, worth_of_step
from evobalance.config.limits import MAX_TESTS, MAX_TRAITS
from evobalance.config.rules import Rules, Trait
from evobalance.sim.vocabulary import NOBODY

# What a plan pays, and when.
AT_THE_END, EACH_ROUND, ON_STARVING, ON_DEATH, ON_PLAY, NO_POINTS = range(6)
# How its condition comes nearer.
BUILDING, STRIPPING, SAVING, SPENDING, WAITING = range(5)
GROWING = 5  # round by round, as counters do; it has the rows of SAVING
OWN_HUNTER, OPPOSING_HUNTER = 1, 2
AS_ANIMAL = 1 << MAX_TRAITS  # among a plan's means: any card that is played as one

BUILT = (
    *(p.TRAITS, p.OTHER_TRAITS, p.LINKS, p.ANIMAL_POINTS, p.HAS_TRAIT, p.IS_CARNIVORE, p.ANIMALS, p.FAT),
    *(p.TRAITS_OF_A_KIND, p.NEEDED, p.HERD, p.TRAITS_IN_PLAY, p.CARDS_PLAYED, p.KINDS_IN_PLAY, p.UNIQUE_TRAITS),
)
_OF_ALL_BODIES = (p.TRAITS_IN_PLAY, p.KINDS_IN_PLAY)
_GATHERING = (p.ADD_COUNTERS, p.GAIN_COUNTERS, p.PUT_UNDER)
_SAVED_FOR = (p.REMOVE_COUNTERS, p.LOSE_COUNTERS, p.LOSE_FAT, p.DISCARD_FROM_UNDER)
_ALWAYS_KNOWN = (a.CANDIDATE, a.THIS, a.EACH, a.CARD, a.OLDEST, a.YOUNGEST, a.LEFT, a.RIGHT, a.FIRST)
_SHARES = {AT_THE_END: 1.0, EACH_ROUND: 1.0, ON_STARVING: 0.6, ON_DEATH: 0.4, ON_PLAY: 1.2, NO_POINTS: 0.0}
_KINDS = {0: AT_THE_END, p.GAME_ENDS: AT_THE_END, p.IS_PLAYED: ON_PLAY}
_DEATHS = {p.STARVES: ON_STARVING, p.DIES: ON_DEATH, p.IS_EATEN: ON_DEATH}
_AFTER_EXTINCTION = (0, p.GAME_ENDS, p.SURVIVES_EXTINCTION, p.ROUND_ENDS, p.ROUND_STARTS)
_SURVIVAL = 0.6  # of an animal that a plan needs, through one round
_MOST_TIMES = 1.5  # a round, that a plan is counted on to pay
_CARDS_SEEN = 12  # by a player, while a plan is pursued
_OTHER_GOALS = 0.5  # the chance to meet a test that needs no particular cards
_WORTH_DYING_FOR = 4  # points


class Prize(NamedTuple):
    """The first fields of `state.Plan`, which need no rules."""

    size: float
    size_per: float
    times_a_round: float
    share: float
    per_step: int
    kind: int
    tested: int
    counts_hand: bool
    counts_herd: bool
    counts_bodies: bool
    can_change: bool
    must_save: bool
    is_sought: bool
    needs_hunter: bool
    killers: int


def plan_of(ability: Ability, trait: Trait, rules: Rules) -> tuple[object, ...]:
    """The fields of `state.Plan`."""
    prize, means = prize_of(ability), [(0, 0.0)] * (MAX_TESTS + 1)
    for place, test in enumerate(ability.condition.chain() if prize.tested and ability.condition else []):
        means[place] = _means_of(test.left, rules) if test.left.kind in BUILT else means[place]
    means[-1] = _means_of(Count(p.IS_CARNIVORE), rules) if prize.needs_hunter else means[-1]
    return *prize, _growth_of(trait), reduce(or_, (traits for traits, _ in means)), means


def chance_to_attain(ability: Ability, rules: Rules) -> float:
    """That its owner could meet its condition at all, before a card is dealt."""
    prize, chance = prize_of(ability), 1.0
    for test in tests_in_doubt(ability) if prize.share and not ability.unless else ():
        if test.left.kind in BUILT and test.relation in (a.AT_LEAST, a.MORE_THAN) and test.is_against_a_number:
            mean, cards = _CARDS_SEEN * _means_of(test.left, rules)[1], test.number + (test.relation == a.MORE_THAN)
            cards //= 1 + (test.left.kind == p.ANIMAL_POINTS)
            chance *= 1 - sum(exp(-mean) * mean**drawn / factorial(drawn) for drawn in range(cards))
            chance *= _chance_to_last(test) if ability.trigger in _AFTER_EXTINCTION else 1.0
        elif test.left.kind not in p.DICE:
            chance *= _OTHER_GOALS
    return round(chance, 3)  # the last bits of `exp` vary by processor


@lru_cache(maxsize=8192)
def prize_of(ability: Ability) -> Prize:
    tests = tests_in_doubt(ability)
    tested = [test for test in tests if all(map(_can_be_counted, (test.left, test.right, test.rival)))]
    has_points = any(step.kind in (p.SCORE, p.POINTS) for step in ability.steps)
    kind = _KINDS.get(ability.trigger, EACH_ROUND) if has_points else NO_POINTS
    only_poisons = all(step.kind == p.POISON for step in ability.steps)  # as Poisonous does, which has no plan
    kind = _DEATHS.get(ability.trigger, kind) if ability.watched == ITSELF and not only_poisons else kind
    size, size_per, per_step = _sizes_of(ability)
    chance = chance_to_hold(ability, [test for test in tests if test not in tested])
    chance *= prod(map(_chance_to_last, tested)) if has_points and ability.trigger in _AFTER_EXTINCTION else 1.0
    is_recurring = kind in (EACH_ROUND, NO_POINTS) and ability.trigger not in (p.IS_PLAYED, p.GAME_ENDS)
    every_test = ability.condition.chain() if ability.condition else []
    must_save = has_points and ability.cost is not None and ability.cost.kind in _SAVED_FOR and not ability.cost.per

    whose = ability.other.whose if ability.other and ability.trigger == p.IS_EATEN else a.ANYONES
    killers = {a.YOURS: OWN_HUNTER, a.OPPONENTS: OPPOSING_HUNTER}.get(whose, OWN_HUNTER | OPPOSING_HUNTER)
    is_sought = kind in (ON_STARVING, ON_DEATH) and chance * (size + 3 * size_per) > _WORTH_DYING_FOR
    is_sought &= killers != OPPOSING_HUNTER
    needs_hunter = is_sought and ability.trigger == p.IS_EATEN

    counted = [*(test.left for test in tested), *(test.right for test in tested), ability.steps[per_step].per]
    kinds = {count.kind for count in counted if count}
    read = {node.kind for count in counted if count for node in nodes_in(count) if isinstance(node, Count)}
    is_summed = any(count and count.who and count.who.kind not in (a.THIS, a.CARD) for count in counted)
    reads_bodies = any(one in _OF_ALL_BODIES or p.COUNTS[one].of == p.Subject.ANIMAL for one in read)
    return Prize(
        size=chance * size,
        size_per=chance * size_per,
        times_a_round=min(times_a_round(ability), _MOST_TIMES) if is_recurring else 0.0,
        share=1.0 if is_sought else _SHARES[kind],
        per_step=per_step,
        kind=kind,
        tested=sum(1 << place for place, test in enumerate(every_test) if test in tested),
        counts_hand=not kinds.isdisjoint((p.HAND, p.CARDS_PLAYED)),
        counts_herd=is_summed or needs_hunter or not kinds.isdisjoint((p.ANIMALS, p.HERD, *_OF_ALL_BODIES)),
        counts_bodies=must_save or is_sought or reads_bodies,
        can_change=bool(tested) or per_step != NOBODY or must_save or is_sought,
        must_save=must_save,
        is_sought=is_sought,
        needs_hunter=needs_hunter,
        killers=killers,
    )


def _sizes_of(ability: Ability) -> tuple[float, float, int]:
    """In points: what it pays each time, what it pays for each that it counts, and the step that counts."""
    size = size_per = 0.0
    per_step = NOBODY
    for place, step in enumerate(ability.steps):
        scale = 1 / p.EFFECTS[p.POINTS].benefit if step.kind == p.POINTS else 1.0
        if step.per and per_step == NOBODY and _can_be_counted(step.per):
            per_step, size_per = place, scale * worth_of_step(ability, replace(step, per=None))
        else:
            size += scale * worth_of_step(ability, step)
    return size, size_per, per_step


@lru_cache(maxsize=8192)
def _means_of(count: Count, rules: Rules) -> tuple[int, float]:
    """The traits that can raise the count, and the share of the deck's cards that have one."""
    group = count.group or count.who
    if count.kind in (p.ANIMALS, p.HERD) and group:
        count = next((test.left for test in group.tests if test.relation in (a.AT_LEAST, a.MORE_THAN)), count)
    meant = traits_meant({p.LINKS: "@link", p.NEEDED: "@heavy"}.get(count.kind, count.trait), rules.traits)
    if count.kind in (p.IS_CARNIVORE, p.FAT):
        meant = [trait for trait in meant if (trait.stores if count.kind == p.FAT else trait.kill_food is not None)]
    names = {trait.name for trait in meant if trait.played_on != "opponent" or count.kind in (p.ANIMALS, p.HERD)}
    copies = sum(card.copies for card in rules.cards if names.intersection(card.traits))
    mask = sum(1 << number for number, trait in enumerate(rules.traits) if trait.name in names)
    return mask | AS_ANIMAL * (count.kind in (p.ANIMALS, p.HERD)), copies / sum(card.copies for card in rules.cards)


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

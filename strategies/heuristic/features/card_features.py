"""The features of a sentence of card text: what it should bring, in the terms of `effects.Abilities`.

A part that does what some key does counts as so much of that key. So a trait is played much alike whether a key or
other words say it. A part that is in no table here still counts, by its `benefit`.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import prod

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect
from evobalance.config.card_text.parts import TRIGGERS
from evobalance.config.card_text.worth import (
    ACTIONS,
    ITSELF,
    ROUNDS,
    _usual_amount,
    amount_used,
    animals_meant,
    chance_of,
    subjects_of,
    times_a_round,
    worth_of_step,
)
from evobalance.strategies.heuristic.features import odds

Amounts = Iterator[tuple[str, float]]

# Triggers that bring a token in every round, whatever the bank holds.
BEFORE_THE_TURNS = (parts.BEFORE_FOOD, parts.FOOD_IS_ROLLED, parts.FEEDING_STARTS)
_SURE_TRIGGERS = (*ACTIONS, *BEFORE_THE_TURNS, parts.FEEDING_ENDS, parts.WOULD_STARVE, parts.IS_PLAYED)
_TOKEN_TRIGGERS = {parts.TAKES_RED: 1.0, parts.GETS_TOKEN: 1.0, parts.GETS_BLUE: 0.3, parts.BECOMES_FED: 0.7}
_READINESS = {a.ROUND: 0.9, a.GAME: 0.7}  # of a defence that has a limit

# For each part, the field that it adds to if it happens to me, the one if to an opponent, and its sign there.
_FIELDS = {
    parts.GET_BLUE: ("more_food", "opposing_food", 1),
    parts.TAKE_RED: ("more_food", "opposing_food", 1),
    parts.STEAL_FOOD: ("more_food", "opposing_food", 1),
    parts.GAIN_FAT: ("more_food", "opposing_food", 0.5),
    parts.LOSE_FOOD: ("more_food", "opposing_food", -1),
    parts.LOSE_FAT: ("more_food", "opposing_food", -0.5),
    parts.NEED: ("more_food", "opposing_food", -1),
    parts.FAST: ("more_food", "opposing_food", -1),
    parts.BE_FED: ("more_food", "opposing_food", 1.5),
    parts.FALL_ASLEEP: ("more_food", "opposing_food", 1.5),
    parts.SURVIVE: ("deaths", "opposing_deaths", -1),
    parts.KILL: ("deaths", "opposing_deaths", 1),
    parts.POISON: ("deaths", "opposing_deaths", 1),
    parts.DISCARD_TRAIT: ("traits_lost", "opposing_traits_lost", 1),
    parts.MOVE_TRAIT: ("traits_lost", "opposing_traits_lost", 1),
    parts.DRAW: ("cards", "opposing_cards", 1),
    parts.STEAL_CARD: ("cards", "opposing_cards", 1),
    parts.CARDS_DUE: ("cards", "opposing_cards", 1),
    parts.DISCARD_CARD: ("cards", "opposing_cards", -1),
    parts.BIRTH: ("births", "opposing_cards", 1),
    parts.BIRTHS_DUE: ("births", "opposing_cards", 1),
    parts.SCORE: ("scores", "opposing_scores", 1),
    parts.POINTS: ("scores", "opposing_scores", 0.3),
    parts.BE_SAFE: ("guards_others", "", 1),
    parts.STOP_ATTACK: ("guards_others", "", 1),
    parts.REDIRECT: ("guards_others", "", 0.6),
    parts.ATTACK_NOW: ("more_attacks", "", 1),
    parts.ATTACK_AGAIN: ("more_attacks", "", 1),
    parts.ATTACK_OFTEN: ("more_attacks", "", 0.25),
    parts.OUTWIT: ("outwits", "", 1),
    parts.IGNORE: ("outwits", "", 0.4),
    parts.MUTE: ("traits_lost", "opposing_traits_lost", 0.5),
    parts.EAT_RED: ("eats_red", "", 1),
    parts.EAT_LINKED_RED: ("eats_red", "", 0.3),
}
_WHEN = {
    **dict.fromkeys((parts.IS_PLAYED,), "when_played"),
    **dict.fromkeys((parts.ROUND_STARTS, parts.SURVIVES_EXTINCTION), "between_rounds"),
    **dict.fromkeys((parts.ATTACKS, parts.EATS), "when_it_hunts"),
    **dict.fromkeys((parts.IS_EATEN, parts.STARVES, parts.DIES), "when_it_dies"),
    **dict.fromkeys((parts.AS_DEFENCE, parts.IS_ATTACKED, parts.SURVIVES_ATTACK, parts.ATTACK_ENDS), "when_attacked"),
    **dict.fromkeys(_TOKEN_TRIGGERS, "when_it_eats"),
    parts.GAME_ENDS: "at_the_end",
}


@lru_cache(maxsize=16_384)
def features_of(ability: Ability, holds: bool) -> dict[str, float]:
    """`holds` says whether its condition is met now on its animal, where that can be told."""
    features: dict[str, float] = defaultdict(float)
    times, worth = times_a_round(ability) * odds.chance_to_work(ability, holds), 0.0
    if ability.cost and not any(any(_as_keys(ability, step, holds)) for step in ability.steps):
        times *= _share_left_by_cost(ability)
    for step in ability.steps:
        as_keys = list(_as_keys(ability, step, holds))
        for field, amount in as_keys or _as_itself(ability, step, times):
            features[field] += amount
        worth += 0.0 if as_keys else times * worth_of_step(ability, step)
    if ability.is_optional or ability.trigger in ACTIONS:
        worth, features["is_optional"] = max(worth, 0.0), bool(ability.cost)
    features["promise" if worth > 0 else "harm"] = abs(worth) * ROUNDS
    if ability.trigger in _WHEN and (ability.watched or ITSELF) == ITSELF:
        features[_WHEN[ability.trigger]] = worth / TRIGGERS[ability.trigger].often / 2
    return dict(features)


def _share_left_by_cost(ability: Ability) -> float:
    """A trade that gains little is seldom worth making, however often it is offered."""
    worths = [worth_of_step(ability, step) for step in ability.steps]
    gross, is_chosen = sum(max(worth, 0.0) for worth in worths), ability.is_optional or ability.trigger in ACTIONS
    return max(sum(worths), 0.0) / gross if is_chosen and gross else 1.0


def _is_this_animal(ability: Ability, step: Effect) -> bool:
    who = step.who or ITSELF
    is_the_watched = who.kind == (a.ATTACKER if ability.trigger in (parts.ATTACKS, parts.EATS) else a.TARGET)
    return who == ITSELF or (is_the_watched and ability.watched == ITSELF)


def is_a_defence(ability: Ability) -> bool:
    """It answers an attack on this animal, and may spare it."""
    kinds = {step.kind for step in ability.steps}
    is_its_attack = ability.trigger in (parts.AS_DEFENCE, parts.IS_ATTACKED) and ability.watched == ITSELF
    return is_its_attack and not kinds.isdisjoint((parts.STOP_ATTACK, parts.REDIRECT))


def _as_keys(ability: Ability, step: Effect, holds: bool) -> Amounts:
    """Nothing, if no key does the like."""
    chance = odds.chance_to_work(ability, holds)
    if is_a_defence(ability):
        yield from _as_defence(ability, step, chance * _READINESS.get(ability.period, 1.0))
    elif not ability.trigger:
        yield from _as_standing(ability, step, holds)
    elif ability.trigger in (parts.IS_EATEN, parts.ATTACK_ENDS, parts.IS_ATTACKED) and ability.watched == ITSELF:
        if step.kind in (parts.POISON, parts.KILL) and step.who and step.who.kind in (a.ATTACKER, a.THAT):
            yield "poisons", chance
    elif (ability.watched or ITSELF) == ITSELF:
        yield from _as_feeding(ability, step, chance * (1 / ROUNDS if ability.period == a.GAME else 1.0))


def _as_defence(ability: Ability, step: Effect, chance: float) -> Amounts:
    kinds = {one.kind for one in ability.steps}
    if step.kind == parts.REDIRECT:
        yield "mimics", chance
        yield "deflects", chance * bool(step.whom and animals_meant(step.whom)[1])
    elif step.kind == parts.STOP_ATTACK:
        yield "sheds" if parts.DISCARD_TRAIT in kinds else "evades" if parts.ATTACK_AGAIN in kinds else "runs", chance
    elif step.kind in (parts.DISCARD_TRAIT, parts.ATTACK_AGAIN) or (
        step.kind == parts.GET_BLUE and parts.DISCARD_TRAIT in kinds and not _is_this_animal(ability, step)
    ):
        yield "sheds", 0.0  # the key includes it


def _as_standing(ability: Ability, step: Effect, holds: bool) -> Amounts:
    chance, is_its_own = odds.chance_to_work(ability, holds), _is_this_animal(ability, step)
    if step.kind == parts.BE_SAFE and step.who and step.who.kind == a.HOST:
        yield "protects", chance
    elif not is_its_own:
        return
    elif step.kind in (parts.BE_SAFE, parts.HIDE):
        yield from _as_shelter(ability, step, holds)
    elif step.kind == parts.BE_FED:
        yield "endures", chance
    elif step.kind == parts.BE_HARMLESS:
        yield "narrows_hunt", chance
    elif step.kind in (parts.NEED, parts.POINTS):
        yield "extra_food" if step.kind == parts.NEED else "points", chance * _usual_amount(step)
    elif step.kind == parts.KILL_FOOD:
        yield "kill_food", chance * _usual_amount(step) * (0.3 if step.whom else 1.0)


def key_to(step: Effect) -> str:
    """The trait that alone gets an attacker through this shelter, or "" if it is not of that kind."""
    tests = [test for test in (step.whom.tests if step.whom else ()) if test.left.kind != parts.IS_CARNIVORE]
    has_it = len(tests) == 1 and tests[0].left.kind == parts.HAS_TRAIT and chance_of(tests[0]) < 0.5
    return tests[0].left.trait if step.kind == parts.BE_SAFE and step.only and has_it else ""


def _as_shelter(ability: Ability, step: Effect, holds: bool) -> Amounts:
    about_food = tuple(test for test in odds.tests_of(ability) if odds.says_fed(test) or odds.says_unfed(test))
    chance = odds.chance_to_work(ability, holds, about_food)
    if ability.condition and not odds.is_steady(ability):
        chance **= 3  # the attacker chooses its moment
    if key_to(step):
        yield from (("hides", chance), ("hides_well", chance / 2))
        return
    if step.whom:
        named = prod(chance_of(test) for test in step.whom.tests if test.left.kind != parts.IS_CARNIVORE)
        chance *= 1 - named if step.only else named
    is_when_fed = about_food and odds.says_fed(about_food[0]) != ability.unless
    yield "safe_when_fed" if is_when_fed else "safe_when_unfed" if about_food else "safe_always", chance


def _as_feeding(ability: Ability, step: Effect, chance: float) -> Amounts:
    trigger, kind, amount = ability.trigger, step.kind, chance * _usual_amount(step)
    if kind in (parts.GET_BLUE, parts.TAKE_RED) and trigger in _TOKEN_TRIGGERS and step.who:
        if step.who.kind in (a.PARTNER, a.SYMBIONT, a.HOST):
            yield "passes_blue" if kind == parts.GET_BLUE else "passes_red", chance * _TOKEN_TRIGGERS[trigger]
    elif trigger == parts.AS_SCAVENGER and kind == parts.GET_BLUE and _is_this_animal(ability, step):
        yield "scavenges", amount
    elif trigger not in _SURE_TRIGGERS or trigger == parts.IS_PLAYED:
        return
    elif kind == parts.ADD_TO_BANK:
        yield "adds_food", amount
    elif kind == parts.TAKE_FROM_BANK and trigger in ACTIONS:
        yield "grazes", amount * times_a_round(ability) / TRIGGERS[parts.AS_FREE_ACTION].often
    elif kind == parts.TAKE_FROM_BANK:
        yield "adds_food", -amount
    elif _is_this_animal(ability, step):
        yield from _as_meal(ability, step, chance)


def _as_meal(ability: Ability, step: Effect, chance: float) -> Amounts:
    amount = chance * _usual_amount(step)
    if step.kind == parts.GET_BLUE:
        yield "forages", amount * (0.45 if ability.cost else 1.0)
    elif step.kind == parts.STEAL_FOOD:
        is_hunger_needed = step.whom and any(test.left.kind == parts.IS_FED for test in step.whom.tests)
        yield from (("steals", amount), ("forages", amount * (0.0 if is_hunger_needed else 0.6)))
    elif step.kind in (parts.FALL_ASLEEP, parts.BE_FED, parts.SURVIVE):
        is_seasonal = any(test.left.kind == parts.LAST_ROUND for test in odds.tests_of(ability))
        yield "sleeps" if is_seasonal else "endures", chance


def _as_itself(ability: Ability, step: Effect, times: float) -> Amounts:
    mine, theirs = subjects_of(ability, step)
    my_field, their_field, sign = _FIELDS.get(step.kind, ("", "", 0))
    amount = times * sign * amount_used(step)
    if step.kind == parts.TAKE_RED and _is_this_animal(ability, step):
        my_field = "takes_red"
    elif my_field == "more_food" and not _is_this_animal(ability, step):
        my_field = "shared_food"
    yield from ((field, amount * share) for field, share in ((my_field, mine), (their_field, theirs)) if field)
    if step.kind in (parts.STEAL_CARD, parts.STEAL_FOOD):
        yield their_field, -amount * mine

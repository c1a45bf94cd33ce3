"""How often an ability should work, guessed from the table of parts."""

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who
from evobalance.config.card_text.worth import _RELATIONS, _VALUES, ACTIONS, ITSELF, _odds, chance_of

_GOES_ON, _COMES_ON = 0.85, 0.4  # that a condition which holds will stay so; a share of its chance, if it does not
_STAYS_SMALL = 0.2  # animals that see the end of the game have gathered traits, or been eaten
_SURE = 0.999
# Counts that feeding changes, so that they say little before it.
_FLEETING = (parts.FOOD, parts.IS_FED, parts.BANK, parts.IS_ASLEEP, parts.WAS_ATTACKED, parts.HAS_ATTACKED)
_MEANS = {parts.LOSE_FOOD: parts.FOOD, parts.LOSE_FAT: parts.FAT, parts.DISCARD_CARD: parts.HAND}  # by cost


def says_unfed(test: Test) -> bool:
    """Of this animal: that it is unfed, or has no food."""
    is_its_food = test.left.kind in (parts.IS_FED, parts.FOOD) and test.left.who == ITSELF and not test.right
    return is_its_food and list(_RELATIONS[test.relation]([0, 1], test.number)) == [True, False]


def says_fed(test: Test) -> bool:
    is_its_food = test.left.kind in (parts.IS_FED, parts.FOOD) and test.left.who == ITSELF and not test.right
    return is_its_food and list(_RELATIONS[test.relation]([0, 1], test.number)) == [False, True]


def tests_of(ability: Ability) -> list[Test]:
    return ability.condition.chain() if ability.condition else []


def is_steady(ability: Ability) -> bool:
    """It has a condition that can be tested on its animal at any time, and that says much about the whole round."""
    tests = [test for test in tests_of(ability) if not (ability.trigger in ACTIONS and says_unfed(test))]
    counts = [count for test in tests for count in (test.left, test.right) if count and count.kind != parts.DIE]
    nodes = [node for count in counts for node in a.nodes_in(count)]
    return bool(counts) and not any(
        (isinstance(node, Count) and node.kind in _FLEETING)
        or (isinstance(node, Who) and node.kind not in (a.CANDIDATE, a.THIS, a.ONE, a.EACH))
        for node in nodes
    )


def needs_a_hunter(ability: Ability) -> bool:
    """It does nothing unless this animal is a carnivore."""
    if ability.trigger in (parts.ATTACKS, parts.EATS):
        return ability.watched == ITSELF
    of_hunters = (parts.ATTACK_NOW, parts.ATTACK_OFTEN, parts.OUTWIT, parts.IGNORE, parts.KILL_FOOD, parts.EAT_RED)
    return all(step.kind in of_hunters and (step.who or ITSELF) == ITSELF for step in ability.steps)


def needs_company(ability: Ability) -> bool:
    """It does nothing unless its owner has another animal."""

    def is_another(who: Who | None) -> bool:
        return who is not None and who.whose == a.YOURS and who.is_other

    return is_another(ability.watched) or all(is_another(step.who) or is_another(step.whom) for step in ability.steps)


def chance_to_work(ability: Ability, holds: bool, taken_as_met: tuple[Test, ...] = ()) -> float:
    """That its condition holds and its cost can be paid. `holds` is what a test on its animal has shown."""
    any_holds, all_hold, is_tested = 0.0, 1.0, is_steady(ability)
    may_fail = ability.unless  # on some animal, whatever a die shows
    for test in tests_of(ability):
        chance = chance_of(test)
        if test in taken_as_met or (ability.trigger in ACTIONS and says_unfed(test)):
            chance = float(not ability.unless)
        elif ability.trigger == parts.GAME_ENDS and _is_outgrown(test) and not ability.unless:
            chance *= _STAYS_SMALL
        elif is_tested and holds and test.left.kind != parts.DIE:
            chance = min(chance, 1 - _GOES_ON) if ability.unless else max(chance, _GOES_ON)
        all_hold *= chance
        may_fail |= chance < _SURE and test.left.kind != parts.DIE
        if test.is_or or not test.next:
            any_holds, all_hold = any_holds + (1 - any_holds) * all_hold, 1.0
    chance = 1.0 if not ability.condition else 1 - any_holds if ability.unless else any_holds
    if not holds and ((is_tested and may_fail) or needs_a_hunter(ability) or needs_company(ability)):
        chance *= _COMES_ON
    return chance * (_chance_to_pay(ability.cost) if ability.cost else 1.0)


def _is_outgrown(test: Test) -> bool:
    """It holds only for an animal with very few traits."""
    is_of_traits = test.left.kind in (parts.TRAITS, parts.OTHER_TRAITS) and not test.right
    return is_of_traits and not _RELATIONS[test.relation](_VALUES[3:], test.number).any()


def _chance_to_pay(cost: Effect) -> float:
    return float(_odds(Count(_MEANS[cost.kind]))[cost.amount :].sum()) if cost.kind in _MEANS else 1.0

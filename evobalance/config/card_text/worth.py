"""How often an ability should act and what a step of it should bring, roughly, from the table of parts alone."""

from dataclasses import replace
from math import inf, prod

import numpy as np
from numpy.typing import NDArray

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who
from evobalance.config.card_text.choosing import options_of
from evobalance.config.card_text.parts import COUNTS, EFFECTS, TRIGGERS, Moment, Subject
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_NUMBER

ROUNDS = 2.0  # that a card stays in play
RIVALRY = 0.5  # a point that an opponent loses, against one that I gain
ACTIONS = (parts.AS_MAIN_ACTION, parts.AS_FREE_ACTION, parts.AS_DEVELOPMENT)
ITSELF = Who(a.THIS)

_MINE, _THEIRS = 2.5, 7.5  # animals
_OPPONENTS = 3.0
_MEALS = (parts.GET_BLUE, parts.TAKE_RED, parts.STEAL_FOOD, parts.GAIN_FAT)
_BEST_OF_ALL, _SURE = 0.27, 0.995
_ROUNDS_LASTED = {a.THROUGH_NEXT_ROUND: 1.6, a.GAME: 2.5, a.YOUR_NEXT_TURN: 0.4}
_OTHER_SIDES = (a.ATTACKER, a.TARGET, a.THAT, a.PLAYED_BY, a.LEFT, a.RIGHT, a.FIRST)
_VALUES = np.arange(4 * MAX_NUMBER)
_RELATIONS = {
    a.AT_LEAST: np.greater_equal,
    a.AT_MOST: np.less_equal,
    a.EXACTLY: np.equal,
    a.MORE_THAN: np.greater,
    a.FEWER_THAN: np.less,
}


def animals_meant(who: Who) -> tuple[float, float]:
    """How many of mine and of my opponents'."""
    if who.kind not in (a.ONE, a.EACH):
        return 1.0, 0.0
    share = prod(map(chance_of, who.tests))
    if who.whose == a.OWNED:
        return 0.0, share * _MINE
    mine = {a.OPPONENTS: 0.0, a.LINKED: 0.5}.get(who.whose, _MINE - who.is_other)
    return share * mine, share * _THEIRS * (who.whose in (a.ANYONES, a.OPPONENTS))


def times_a_round(ability: Ability) -> float:
    """That its trigger fires, within its limit."""
    if not ability.trigger:
        return 1.0
    times = TRIGGERS[ability.trigger].often * sum(animals_meant(ability.watched or ITSELF))
    if ability.actor and ability.actor.kind == a.ONE and not ability.watched:
        times *= _OPPONENTS + (ability.actor.whose == a.ANYONES)
    times *= prod(map(chance_of, ability.other.tests if ability.other else ()))
    return min(times, {a.ROUND: ability.times, a.GAME: ability.times / ROUNDS}.get(ability.period, times))


def chance_of(test: Test) -> float:
    if test.is_extreme or (test.rival and test.rival.kind == a.EACH):
        return _BEST_OF_ALL
    other = test.left if test.rival else test.right
    right = _odds(other) if other else test.number == _VALUES
    return float(_odds(test.left) @ _RELATIONS[test.relation](_VALUES[:, None], _VALUES) @ right)


def tests_in_doubt(ability: Ability) -> list[Test]:
    """Those of its condition, but for any that all but always holds."""
    tests = ability.condition.chain() if ability.condition else []
    is_plain = not (ability.unless or any(test.is_or for test in tests))
    return [test for test in tests if not (is_plain and chance_of(test) > _SURE)]


def chance_to_hold(ability: Ability, tests: list[Test]) -> float:
    """A player can see to it that a condition holds, which nobody can do for a die."""
    chances = [chance_of(test) if test.left.kind in parts.DICE else 0.4 + 0.6 * chance_of(test) for test in tests]
    chance = 1 - prod(1 - one for one in chances) if any(test.is_or for test in tests) else prod(chances)
    return max(1 - chance, 0.4) if ability.unless and tests else chance


def _odds(count: Count) -> NDArray[np.float64]:
    """Of each value."""
    part = COUNTS[count.kind]
    if count.kind in parts.DICE:
        die = ((_VALUES >= 1) & (_VALUES <= FACES)) / FACES
        return die if count.kind == parts.DIE else np.convolve(die, die)[: len(die)]
    if part.yes:
        return np.where(_VALUES == 1, part.usual, (_VALUES == 0) * (1 - part.usual))
    usual = sum(animals_meant(count.who)) if count.kind == parts.ANIMALS and count.who else part.usual
    odds = (usual / (1 + usual)) ** _VALUES  # geometric
    return np.asarray(odds / odds.sum())


def worth_of_step(ability: Ability, step: Effect) -> float:
    """In points, to the owner of its animal."""
    mine, theirs = subjects_of(ability, step)
    options = options_of(ability)
    is_open = any(
        option and replace(one, then=None) == replace(step, then=None)
        for one, option in zip(ability.steps, options, strict=True)
    )
    return EFFECTS[step.kind].benefit * amount_used(step) * (mine - RIVALRY * theirs) / (max(options) if is_open else 1)


def _usual_amount(step: Effect) -> float:
    amount: float = step.amount if EFFECTS[step.kind].has_amount else 1
    if (amount == a.ALL and step.kind != parts.SCORE) or step.which in (a.ALL_CARDS, a.ALL_OTHER_CARDS):
        amount = 2
    if step.per:
        amount = min(amount * COUNTS[step.per.kind].usual / max(step.per.every, 1), step.most or inf)
    amount *= min(step.rounds, 4) ** 0.7 if step.rounds else _ROUNDS_LASTED.get(step.lasts, 1.0)
    return -amount if step.is_less else amount


def amount_used(step: Effect) -> float:
    """Most animals have room for one token, and few for three."""
    amount = _usual_amount(step)
    return min(amount, amount**0.4) if step.kind in _MEALS else amount


def subjects_of(ability: Ability, step: Effect) -> tuple[float, float]:
    """How many times over it happens to me, and to my opponents."""
    who, part = step.who or ITSELF, EFFECTS[step.kind]
    is_hunter = ability.trigger in (parts.ATTACKS, parts.EATS)
    if step.kind == parts.MOVE_TRAIT and step.which == a.THIS_CARD:
        return 0.0, 0.0
    if step.kind == parts.KILL_FOOD and step.whom == ITSELF:
        return 0.0, 1.0
    if step.kind in (parts.PLAY_AS_TRAIT, parts.GAIN_TRAIT):  # on an opponent's animal, it will be a harmful one
        return 1.0, 0.0
    if part.needs & Moment.OPEN_ATTACK:
        who = a.Who(a.TARGET)
    if who.kind in (a.ONE, a.EACH):
        mine, theirs = animals_meant(who)
        if part.of == Subject.PLAYER:
            mine, theirs = min(mine, 1.0), min(theirs, _OPPONENTS)
        if who.kind == a.EACH:
            return mine, theirs / 2
        return (1.0, 0.0) if mine and (part.benefit * _usual_amount(step) > 0 or not theirs) else (0.0, 1.0)
    is_the_watched = who.kind == (a.ATTACKER if is_hunter else a.TARGET) or (
        who.kind == a.THAT and ability.watched != ITSELF
    )
    if is_the_watched and ability.watched:
        mine, theirs = animals_meant(ability.watched)
        return (mine / (mine + theirs), theirs / (mine + theirs)) if mine + theirs else (0.0, 0.0)
    return (0.0, 1.0) if who.kind in _OTHER_SIDES else (1.0, 0.0)

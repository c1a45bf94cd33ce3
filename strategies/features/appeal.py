"""A first opinion of the abilities that no key stands for, from the table of parts."""

from math import prod

from evobalance.config.rules import Trait
from evobalance.config.text import ability as a
from evobalance.config.text import parts
from evobalance.config.text.ability import Ability, Effect, Who
from evobalance.config.text.parts import COUNTS, EFFECTS, TRIGGERS, Subject

_ROUNDS = 2.0  # that a card stays in play
RIVALRY = 0.5  # a point that an opponent loses, against one that I gain
_MINE, _THEIRS = 2.5, 7.5  # animals
_MOST_GAIN, _MOST_HARM = 4.0, 20.0  # a gain is seldom all that it promises, but one harm can cost a whole animal


def appeal(trait: Trait) -> float:
    """In points, to the owner of its animal."""
    total = sum(map(_worth, trait.abilities))
    most = _MOST_GAIN if total > 0 else _MOST_HARM
    return most * total / (most + abs(total))


def _worth(ability: Ability) -> float:
    once = sum(_step_worth(ability, step) for step in ability.steps)
    if ability.is_optional or ability.trigger in (parts.AS_MAIN_ACTION, parts.AS_FREE_ACTION):
        once = max(once, 0.0)
    return once * _times(ability) * (0.5 if ability.condition else 1.0)


def _times(ability: Ability) -> float:
    if not ability.trigger:
        return _ROUNDS
    a_round = TRIGGERS[ability.trigger].often * prod(sum(_animals(who)) for who in [ability.watched] if who)
    if ability.period == a.ROUND:
        a_round = min(a_round, ability.times)
    return min(_ROUNDS * a_round, ability.times) if ability.period == a.GAME else _ROUNDS * a_round


def _animals(who: Who) -> tuple[float, float]:
    """How many of mine and of my opponents' it means."""
    if who.kind not in (a.ONE, a.EACH):
        return 1.0, 0.0
    share = 0.5 ** len(who.tests)
    mine = {a.OPPONENTS: 0.0, a.LINKED: 0.5}.get(who.whose, _MINE - who.is_other)
    return share * mine, share * _THEIRS * (who.whose in (a.ANYONES, a.OPPONENTS))


def _step_worth(ability: Ability, step: Effect) -> float:
    part = EFFECTS[step.kind]
    amount = (step.amount if part.has_amount else 1) * (COUNTS[step.per.kind].usual if step.per else 1)
    worth = part.benefit * (-amount if step.is_less else amount)
    if step.kind == parts.MOVE_TRAIT and step.which == a.THIS_CARD:
        return 0.0
    if step.kind == parts.KILL_FOOD and step.whom == Who(a.THIS):
        return -RIVALRY * worth
    if step.kind in (parts.STOP_ATTACK, parts.REDIRECT) and ability.trigger == parts.ATTACKS:
        return -RIVALRY * worth
    return worth * _side(ability, step, worth)


def _side(ability: Ability, step: Effect, worth: float) -> float:
    """1 if it happens to me alone, and under 0 if to my opponents."""
    who = step.who or Who(a.THIS)
    if who.kind in (a.ONE, a.EACH):
        mine, theirs = _animals(who)
        if EFFECTS[step.kind].of == Subject.PLAYER:
            mine, theirs = min(mine, 1.0), min(theirs, 3.0)
        if who.kind == a.EACH:
            return 0.5 * (mine - RIVALRY * theirs) if mine and theirs else mine - RIVALRY * theirs / 2
        return 1.0 if mine and (worth > 0 or not theirs) else -RIVALRY
    is_hunter = ability.trigger in (parts.ATTACKS, parts.EATS)
    is_the_watched = who.kind == (a.ATTACKER if is_hunter else a.TARGET) or (
        who.kind == a.THAT and ability.watched != Who(a.THIS)
    )
    if is_the_watched and ability.watched:
        return 1.0 if not _animals(ability.watched)[1] else -RIVALRY
    return -RIVALRY if who.kind in (a.ATTACKER, a.TARGET, a.THAT) else 1.0

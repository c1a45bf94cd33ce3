"""Where printed cards mean more than their words say."""

from dataclasses import replace

from evobalance.config.text import ability as a
from evobalance.config.text import parts
from evobalance.config.text.ability import Ability, Who
from evobalance.config.text.meaning import is_yours
from evobalance.config.text.parts import EFFECTS, Subject


def as_meant(ability: Ability) -> Ability:
    return _with_price(_as_defence(ability))


def _as_defence(ability: Ability) -> Ability:
    """What saves your animal "when attacked" is a defence, as Running is: you order it among the others."""
    saves = any(step.kind in (parts.STOP_ATTACK, parts.REDIRECT) for step in ability.steps)
    if ability.trigger == parts.IS_ATTACKED and saves and ability.watched and is_yours(ability.watched):
        return replace(ability, trigger=parts.AS_DEFENCE)
    return ability


def _with_price(ability: Ability) -> Ability:
    """ "You may discard a card and stop the attack" is no offer to a player without cards."""
    first, part = ability.effect, EFFECTS[ability.effect.kind]
    is_own = first.who == Who(a.THIS) or part.of == Subject.TABLE
    if ability.is_optional and not ability.cost and first.then and part.cost and is_own and not first.per:
        return replace(ability, cost=replace(first, then=None), effect=first.then)
    return ability

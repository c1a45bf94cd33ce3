"""Where printed cards mean more than their words say."""

from dataclasses import is_dataclass, replace
from typing import Any

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who
from evobalance.config.card_text.choosing import options_of
from evobalance.config.card_text.meaning import is_yours
from evobalance.config.card_text.parts import EFFECTS, Subject

_THIS = Who(a.THIS)
_RESCUES = (parts.STOP_ATTACK, parts.REDIRECT, parts.SURVIVE)
_BARGAINS = (
    parts.AS_MAIN_ACTION,
    parts.AS_FREE_ACTION,
    parts.AS_DEFENCE,
    parts.WOULD_STARVE,
    parts.AS_DEVELOPMENT,
    parts.IS_DEFENCELESS,
)


def as_meant(ability: Ability) -> Ability:
    return _with_scopes(_with_whole_bank(_with_price(_as_defence(_as_prey(ability)))))


def _with_scopes(ability: Ability) -> Ability:
    """ "If you have an animal with the most traits" would hold for everybody, if it looked only at your own."""
    scoped: Ability = _scoped(ability, is_standing=not ability.trigger)
    return scoped


def _scoped(node: Any, *, is_standing: bool, usual: int = 0) -> Any:
    """`usual` is the scope where none is said. It is 0 where nobody is left out, so that none needs saying."""
    changes: dict[str, Any] = {}
    if isinstance(node, Test) and node.is_extreme and node.relation in (a.AT_LEAST, a.AT_MOST):
        changes["scope"] = (node.scope or usual) if usual else node.scope * (node.scope == a.AMONG_THEM)
    if isinstance(node, Who) and not (node.whose or node.is_other):
        usual = 0
    for name, part in vars(node).items():
        if is_dataclass(part):
            inner = usual if isinstance(part, Test) else _usual_scope(node, name, is_standing)
            changes[name] = _scoped(part, is_standing=is_standing, usual=inner)
    return replace(node, **changes)


def _usual_scope(node: Any, slot: str, is_standing: bool) -> int:
    """A group that is tested or counted is held against the whole table. One that is picked from is not."""
    is_counted = isinstance(node, Count) and node.kind in (parts.ANIMALS, parts.PLAYERS)
    is_tested = isinstance(node, Effect) and slot == "whom" and is_standing
    return a.WHOLE_TABLE if is_counted or is_tested or slot in ("watched", "other", "actor") else a.AMONG_THEM


def _with_whole_bank(ability: Ability) -> Ability:
    """The greatest number stands for "all", here as everywhere."""
    effects = [
        replace(one, way=parts.WHOLE_BANK)
        if (one.kind, one.amount, one.per) == (parts.TAKE_FROM_BANK, a.ALL, None)
        else one
        for one in ability.effect.chain()
    ]
    return replace(ability, effect=a.chained(effects))


def _as_prey(ability: Ability) -> Ability:
    """ "When a carnivore eats this animal" is about this animal's death, which its cards see."""
    if ability.trigger == parts.EATS and ability.other == _THIS:
        return replace(ability, trigger=parts.IS_EATEN, watched=_THIS, other=ability.watched)
    return ability


def _as_defence(ability: Ability) -> Ability:
    """What saves your animal "when attacked" is a defence, as Running is: you order it among the others."""
    if ability.trigger != parts.IS_ATTACKED or not (ability.watched and is_yours(ability.watched)):
        return ability
    target = (Who(a.TARGET), _THIS if ability.watched == _THIS else Who(a.THAT))
    if any(step.kind in _RESCUES for step in ability.steps):
        return replace(ability, trigger=parts.AS_DEFENCE)
    if any(step.kind == parts.HIDE and step.who in target for step in ability.steps):
        return replace(ability, trigger=parts.AS_DEFENCE, effect=Effect(parts.STOP_ATTACK, then=ability.effect))
    return ability


def _with_price(ability: Ability) -> Ability:
    """ "Discard a card and stop the attack" is no offer to a player without cards."""
    effects = ability.effect.chain()
    if ability.cost or len(effects) == 1 or not (ability.is_optional or ability.trigger in _BARGAINS):
        return ability
    if any(options_of(ability)):
        return ability
    is_rescue = effects[0].kind in _RESCUES and effects[1].kind != parts.KILL
    price = effects.pop(1 if is_rescue else 0)
    part = EFFECTS[price.kind]
    is_plain = not (price.per or price.chooser or price.way) and price.amount != a.ALL
    if part.cost and is_plain and (price.who in (_THIS, Who(a.CARD)) or part.of == Subject.TABLE):
        return replace(ability, cost=replace(price, then=None), effect=a.chained(effects))
    return ability

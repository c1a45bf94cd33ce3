"""What a designer may mean by a sentence that could never act as it is written."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Who, ability_from, facts_of
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parts import EFFECTS, Subject
from evobalance.config.card_text.printing import can_be_said

# The nearest time at which there is food to look at.
_NEAREST_TIME = {
    parts.SURVIVES_EXTINCTION: parts.FEEDING_ENDS,
    parts.ROUND_ENDS: parts.FEEDING_ENDS,
    parts.ROUND_STARTS: parts.FEEDING_STARTS,
    parts.BEFORE_FOOD: parts.FOOD_IS_ROLLED,
}


def stand_ins(ability: Ability) -> Iterator[Ability]:
    return (one for one in _changed(ability) if one != ability and not any(problems_of(one)) and can_be_said(one))


def for_who_played(ability: Ability) -> Iterator[Ability]:
    """With the player who played the card in place of "you", if that is all that speaks of a side."""
    effects = [
        replace(effect, who=Who(a.PLAYED_BY))
        if EFFECTS[effect.kind].of == Subject.PLAYER and effect.who == Who(a.THIS)
        else effect
        for effect in ability.effect.chain()
    ]
    facts = facts_of(replace(ability, effect=a.chained(effects)))
    for path in [
        path.removesuffix("whose") for path, value in facts.items() if path.endswith("whose") and value == a.YOURS
    ]:
        facts |= {f"{path}whose": a.OWNED, f"{path}owner": a.PLAYED_BY}
    changed = ability_from(facts)
    has_sides = any(isinstance(node, Who) and node.whose == a.OPPONENTS for node in a.nodes_in(ability))
    if changed != ability and not (has_sides or ability.cost or ability.is_optional):
        yield from [changed] if can_be_said(changed) and not any(problems_of(changed)) else []


def _changed(ability: Ability) -> Iterator[Ability]:
    if ability.trigger in _NEAREST_TIME and ability.watched in (None, Who(a.THIS)):
        yield replace(ability, trigger=_NEAREST_TIME[ability.trigger], watched=None)
    if ability.trigger == parts.APPEARS and ability.watched == Who(a.THIS):
        yield replace(ability, trigger=parts.IS_PLAYED)
    if ability.trigger == parts.TAKES_RED:
        yield replace(ability, trigger=parts.WOULD_TAKE_RED)
    facts = facts_of(ability)
    if facts.get("condition.left.kind") == parts.TRAITS and not facts.get("condition.number"):
        yield ability_from(facts | {"condition.left.kind": parts.OTHER_TRAITS})

"""Who does what, where a clause does not say. What English leaves open stays SAME, and is a doubt."""

import re
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who, ability_from, facts_of
from evobalance.config.card_text.parts import EFFECTS, Subject
from evobalance.config.card_text.wording import Wording, effect_path

_THIS, _IMPLIED, _SAME = Who(a.THIS), Who(a.IMPLIED), Who(a.SAME)
_ANY_PERSON = ("cannot", "can", "may", "also")  # these do not show who their subject is


def with_subjects(ability: Ability, wording: Wording) -> Ability:
    """A clause after "and" has the subject of the one before, if its verb agrees. Otherwise it is an order to you."""
    effects: list[Effect] = []
    stated = None
    for place, effect in enumerate(ability.effect.chain()):
        clause = wording.at(effect_path(place))
        if effect.who != _SAME:
            stated = _stated_subject(effect, effect_path(place), wording)
        elif clause and stated and _agree(stated[2], wording.typed(clause.start)):
            effect = replace(effect, who=_carried_over(ability, *stated[:2], effect))
        else:
            is_open = stated and stated[0] != _THIS and EFFECTS[effect.kind].of == stated[1]
            effect = replace(effect, who=_SAME if is_open else _unsaid(effect))
        effects.append(effect)
    return replace(ability, effect=a.chained(effects))


def with_implied(ability: Ability) -> Ability:
    """An animal that is left unsaid is this one, but the one that survives is the one that would starve."""
    facts = facts_of(ability)
    for path in [path for path, value in facts.items() if path.endswith("who.kind") and value == a.IMPLIED]:
        is_saved = facts[path.removesuffix("who.kind") + "kind"] == parts.SURVIVE and ".per." not in path
        facts[path] = a.THAT if is_saved and path.startswith("effect") and ability.watched != _THIS else a.THIS
    return _with_escapes(ability_from(facts))


def _with_escapes(ability: Ability) -> Ability:
    """That the target escapes is to stop the attack."""
    escapers = [Who(a.TARGET)]
    if ability.trigger != parts.ATTACKS and ability.watched:
        escapers.append(_THIS if ability.watched == _THIS else Who(a.THAT))
    effects = [
        replace(effect, who=None) if effect.kind == parts.STOP_ATTACK and effect.who in escapers else effect
        for effect in ability.effect.chain()
    ]
    return replace(ability, effect=a.chained(effects))


def _stated_subject(effect: Effect, path: str, wording: Wording) -> tuple[Who, Subject, str] | None:
    """With its verb, which is empty after "have": there the next verb could be yours as well."""
    clause = wording.at(path)
    for name, who in (("who", effect.who), ("whom", effect.whom)):
        span = wording.at(f"{path}.{name}")
        if who and span and clause:
            of = Subject.PLAYER if span.category in ("players", "one_player", "named_player") else Subject.ANIMAL
            if span.start == clause.start:
                is_bound = re.search(r"\b(must|will|shall|to)\b", wording.before(span.end))
                return who, of, "may" if is_bound else wording.typed(span.end)
            if wording.typed(clause.start) in ("have", "let", "make") and name == "who":
                return who, of, ""
    if clause and clause.category == "own_effects":
        return _THIS, Subject.ANIMAL, "may"
    if clause and clause.category == "harm" and effect.who:
        return effect.who, Subject.ANIMAL, wording.typed(clause.start)
    return None


def _agree(first: str, second: str) -> bool:
    if not first:
        return False
    if first in _ANY_PERSON or second in _ANY_PERSON:
        return True
    return _is_third_person(first) == _is_third_person(second)


def _is_third_person(verb: str) -> bool:
    return verb.endswith("s") and not verb.endswith("ss")


def _carried_over(ability: Ability, who: Who, of: Subject, effect: Effect) -> Who:
    """An animal stands for its owner."""
    needed = EFFECTS[effect.kind].of
    if who == _THIS:
        return _THIS if of == Subject.ANIMAL else _unsaid(effect)
    if who.kind == a.EACH and (of != needed or (who.tests and ability.trigger)):
        return _SAME  # the first effect may change which animals those are
    if of == Subject.PLAYER and needed == Subject.ANIMAL:
        return _SAME
    return Who(a.CHOSEN) if who.kind == a.ONE else who


def _unsaid(effect: Effect) -> Who:
    return _IMPLIED if EFFECTS[effect.kind].of == Subject.ANIMAL else _THIS

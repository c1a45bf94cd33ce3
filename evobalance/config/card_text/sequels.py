"""Whether a sentence that can stand alone could also go on with the one before."""

import re
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Who
from evobalance.config.card_text.doubts import Doubt, is_about_another, works
from evobalance.config.card_text.parts import EFFECTS

_THIS = Who(a.THIS)
_DEATHS = (parts.DIES, parts.STARVES, parts.IS_EATEN)
_LATE = (parts.FEEDING_ENDS, parts.SURVIVES_EXTINCTION, parts.ROUND_ENDS)
_EACH_ROUND = (parts.ROUND_STARTS, parts.BEFORE_FOOD, parts.FOOD_IS_ROLLED, parts.FEEDING_STARTS, *_LATE)

_GOES_ON = "could go on with the sentence before, or stand alone"
_HOW_TO_SAY = (
    'To go on, join the two with "and", and say how long it lasts. '
    'To stand alone, begin with "This animal" or with a time of its own.'
)
_A_DELAY = re.compile(r"(?i)\bat (?:the )?end of (?:the |this |that )?round")
_AN_ESCAPE = re.compile(r"(?i)\b(?:escapes?|runs?|flees?|gets away|succeeds)\b(?= (?:\w+ ){0,2}(?:on|with) .*\d)")
_IS_FED = re.compile(r"(?i)(?:(?<=^this animal )|(?<=^this creature )|(?<=^it ))(?:is|becomes) (?:\w+ )?(?:fed|full)$")
_ALSO = re.compile(r"(?i)\b(?:also|addition(?:ally)?|too|as well|further(?:more)?|moreover|again|either$)\b")
_LATER = re.compile(r"after th(?:at|is)|afterwards?|thereafter|from then on")
_MORE = re.compile(r"(?i)(?:tokens?|points?) (?:more|fewer)")
_A_PRONOUN = re.compile(r"(?i)(?:(?P<it>its?)|they|that|the (?:attacker|target))\b")
_AN_OUTCOME = re.compile(
    r"(?:if|then|alternatively)\b(?! this animal (?:is eaten|starves|dies|would))(?!.*\b(?:end|start|when)\b)"
)
_A_LAST_LIMIT = re.compile(r"[.;(] ?[^.;,:]*\b(?:once|twice|times|one per)\b[^.;,:]*\.?\)?$")


def doubt_after(before: Ability, ability: Ability, words: str, *, is_loose: bool = False) -> Doubt | None:
    """We print no such words. Each reading is of both sentences. `is_loose`: the designer does not keep to the strict
    wording, in which sentences stand alone, so more is in doubt. The words are then respelt."""
    if is_fact(before) or is_fact(ability):
        return None
    if (before.effect.kind, before.effect.trait) == (parts.GRANT, "running") and (roll := _AN_ESCAPE.search(words)):
        return Doubt("would be a second roll, beside that of Running", roll.span(), remedy="Leave out Running.")
    if ability.trigger:
        return _with_a_time(before, ability, words, is_loose=is_loose) if before.trigger else None
    if doubt := _with_an_amount(before, ability, words, is_loose=is_loose):
        return doubt
    return _standing(before, ability, words, is_loose=is_loose) if before.trigger or before.condition else None


def is_fact(ability: Ability) -> bool:
    return EFFECTS[ability.effect.kind].mode == parts.Mode.FACT or ability.effect.kind == parts.ONLY_ON


def is_price(ability: Ability) -> bool:
    return not ability.trigger and ability.effect.kind in (parts.NEED, parts.POINTS)


def always_happens(ability: Ability) -> bool:
    """At its time. Only then can what goes on with it be a sentence of its own."""
    is_chosen = ability.trigger in (parts.AS_FREE_ACTION, parts.AS_MAIN_ACTION, parts.AS_DEVELOPMENT, parts.AS_DEFENCE)
    return not (ability.condition or ability.is_optional or ability.period or ability.cost or is_chosen)


def _is_the_last(ability: Ability) -> bool:
    """Nothing of its card can follow it."""
    return ability.trigger == parts.GAME_ENDS or (ability.trigger in _DEATHS and ability.watched == _THIS)


def _with_a_time(before: Ability, ability: Ability, words: str, *, is_loose: bool) -> Doubt | None:
    effect, whole = ability.effect, (0, len(words))
    is_upkeep = any(step.kind in parts.COUNTER_EFFECTS for step in before.steps) or (is_loose and "each" in words)
    is_the_end = effect.which == a.THIS_CARD or (effect.kind, effect.who) == (parts.KILL, _THIS)
    is_as_often = before.trigger in _EACH_ROUND or (before.trigger == parts.IS_PLAYED and is_the_end)
    is_alone = is_upkeep or _is_the_last(before) or (always_happens(before) and is_as_often)
    delay = _A_DELAY.search(words)
    is_put_off = delay and (is_loose or ability.trigger == parts.SURVIVES_EXTINCTION)
    is_a_loss = effect.who == _THIS and (EFFECTS[effect.kind].benefit < 0) != effect.is_less
    is_a_debt = before.period == a.GAME and ability.trigger in _LATE and is_a_loss and always_happens(ability)
    if not is_alone and (is_put_off or (is_loose and is_a_debt and "every" not in words)):
        remedy = 'For every round, write "at the end of each round". For a death, add "and it is poisoned" before.'
        reason = "would be every round, whatever the sentence before did"
        return Doubt(reason, delay.span() if delay else whole, remedy=remedy)
    if (ability.trigger, ability.watched) == (before.trigger, before.watched) and not (ability.period or ability.cost):
        goes_on = effect.kind == before.effect.kind and not re.search("when|another|more|extra|additional|also", words)
    else:
        goes_on = bool(_AN_OUTCOME.match(words) or _A_LAST_LIMIT.search(words))
    return Doubt(_GOES_ON, whole, remedy=_HOW_TO_SAY) if is_loose and goes_on else None


def _with_an_amount(before: Ability, ability: Ability, words: str, *, is_loose: bool) -> Doubt | None:
    effect, earlier = ability.effect, before.effect
    is_alike = not (before.trigger or before.condition) and replace(effect, amount=earlier.amount) == earlier
    is_greater = is_alike and effect.amount * earlier.amount > earlier.amount**2
    is_a_rival = effect.kind == earlier.kind if is_loose else is_greater and not _MORE.search(words)
    if not (is_price(ability) and ability.condition and is_a_rival) or _ALSO.search(words) or "another" in words:
        return None
    rest = replace(ability, effect=replace(effect, amount=effect.amount - earlier.amount))
    readings = [[before, rest], [before, ability]] if is_greater else []
    return Doubt("could be in place of the amount before, or beside it", (0, len(words)), readings)


def _standing(before: Ability, ability: Ability, words: str, *, is_loose: bool) -> Doubt | None:
    """After a sentence with a time or a condition."""
    kind, pronoun = ability.effect.kind, _A_PRONOUN.match(words)
    if before.trigger and not ability.condition and (fed := _IS_FED.search(words)):
        remedy = 'To go on, join the two with "and". For always, write "counts as fed".'
        return Doubt("would hold always, whatever the sentence before did", fed.span(), remedy=remedy)
    doubt = Doubt(_GOES_ON, pronoun.span() if pronoun else (0, len(words)), remedy=_HOW_TO_SAY)
    if is_loose and pronoun and is_about_another(before) and before.effect.who != Who(a.CARD):
        return doubt
    if ability.condition or (before.trigger and is_price(ability)):
        return None
    if is_loose and (_ALSO.search(words) or _LATER.match(words) or (pronoun and kind != parts.NEED)):
        return doubt
    if not (pronoun and pronoun["it"]) or _is_the_last(before):
        return None
    if before.trigger:
        is_the_same = before.trigger in (parts.IS_PLAYED, *_EACH_ROUND)
        is_the_same |= (before.trigger, kind) == (parts.ATTACKS, parts.IGNORE)
        return None if always_happens(before) and is_the_same else doubt
    if kind == parts.NEED and re.search(r"extra|more|additional|\+", words):  # a burden is no part of a gain
        return None
    within = replace(ability, condition=before.condition, unless=before.unless)
    return replace(doubt, readings=[[before, within], [before, ability]] if works(within) else (), remedy="")

"""Changes of wording that follow from a trait's text, and make it a step weaker or stronger."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.printing import can_be_said, sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text, text_of
from evobalance.config.card_text.words import TextError
from evobalance.config.card_text.worth import ACTIONS, ITSELF, worth_of_step
from evobalance.config.rules import Rules, Trait

_TIGHTER = {0: a.ROUND, a.TURN: a.ROUND, a.ROUND: a.GAME}
_LOOSER = {a.GAME: a.ROUND, a.ROUND: a.TURN}
_A_CARD = Effect(parts.DISCARD_CARD, ITSELF, amount=1)
# These can come more than once in a round. A limit of once a round would do nothing to the others.
_REPEATING = (
    *(*ACTIONS, parts.AS_DEFENCE, parts.AS_SCAVENGER, parts.IS_ATTACKED, parts.SURVIVES_ATTACK, parts.ATTACK_ENDS),
    *(parts.TAKES_RED, parts.GETS_BLUE, parts.GETS_TOKEN, parts.WOULD_TAKE_RED),
)
_ONLY_ONCE = (parts.IS_PLAYED, parts.DIES, parts.IS_EATEN, parts.STARVES, parts.GAME_ENDS)


def rewordings(trait: Trait, rules: Rules, *, weaker: bool, start: str = "") -> list[str]:
    """Whole texts, each with one sentence of its own text, or of `start`, changed. The milder come first."""
    names, found = names_of(rules), []
    abilities = read_text(start or text_of(trait, rules), names, is_printed=True)
    is_less = weaker != (trait.played_on == "opponent")
    for place, ability in enumerate(abilities):
        for changed in _changes(ability, is_less):
            if not can_be_said(changed):
                continue
            with suppress(TextError):
                sentences = [*abilities[:place], changed, *abilities[place + 1 :]]
                text = " ".join([sentence_of(one, names.by_label) for one in sentences])
                if not any(problems_of(changed)) and read_text(text, names) == sentences:
                    found.append(text)
    return list(dict.fromkeys(found))


def _changes(ability: Ability, is_less: bool) -> Iterator[Ability]:
    """Those that make it worth less, or more, to the owner of its animal."""
    for effect in _with_amounts(ability, ability.effect, -1 if is_less else 1):
        yield replace(ability, effect=effect)
    is_asset = sum(worth_of_step(ability, step) for step in ability.effect.chain()) >= 0
    yield from _narrower(ability, is_asset) if is_less == is_asset else _wider(ability)


def _narrower(ability: Ability, is_asset: bool) -> Iterator[Ability]:
    yield from _with_hurdles(ability, 1)
    if not ability.trigger:
        return
    is_about_itself = (ability.watched or ITSELF) == ITSELF
    can_repeat = ability.trigger in _REPEATING or not is_about_itself
    if ability.period in _TIGHTER and not (ability.trigger in _ONLY_ONCE and is_about_itself):
        yield replace(ability, times=1, period=_TIGHTER[ability.period] if can_repeat else a.GAME)
    yield from _on_opponents_only(ability)
    if is_asset and not ability.cost:
        yield replace(ability, cost=_A_CARD, is_optional=ability.trigger not in ACTIONS)


def _wider(ability: Ability) -> Iterator[Ability]:
    yield from _with_hurdles(ability, -1)
    if ability.period == a.GAME or (ability.period in _LOOSER and ability.trigger in _REPEATING):
        yield replace(ability, period=_LOOSER[ability.period])
    if ability.cost:
        yield replace(ability, cost=None)
    if ability.condition:
        yield replace(ability, condition=None, unless=False)


def _with_hurdles(ability: Ability, step: int) -> Iterator[Ability]:
    """With another face of the die, or another cost."""
    test, cost = ability.condition, ability.cost
    if test and test.left.kind == parts.DIE and test.relation == a.AT_LEAST and test.number + step > 1:
        yield replace(ability, condition=replace(test, number=test.number + step))
    if cost and cost.amount and cost.amount + step > 0:
        yield replace(ability, cost=replace(cost, amount=cost.amount + step))


def _with_amounts(ability: Ability, effect: Effect, way: int) -> Iterator[Effect]:
    """`way` is 1 for what suits the animal's owner. A large number moves by half."""
    step = way * max(effect.amount // 2, 1)
    amount = effect.amount + (step if worth_of_step(ability, effect) >= 0 else -step)
    if parts.EFFECTS[effect.kind].has_amount and amount > 0:
        yield replace(effect, amount=amount)
    for later in _with_amounts(ability, effect.then, way) if effect.then else ():
        yield replace(effect, then=later)


def _on_opponents_only(ability: Ability) -> Iterator[Ability]:
    def narrowed(who: Who | None) -> Who | None:
        is_anyones = who and who.kind == a.ONE and who.whose == a.ANYONES
        return replace(who, whose=a.OPPONENTS, is_other=False) if who and is_anyones else who

    effect = replace(ability.effect, who=narrowed(ability.effect.who), whom=narrowed(ability.effect.whom))
    if (changed := replace(ability, effect=effect, watched=narrowed(ability.watched))) != ability:
        yield changed

"""What a sentence leaves to be chosen, by whom, and when.

The *early* choices are part of the move `use`: one animal or player, and one trait card. Any other is *late*, and is
asked for with `choose` when its effect comes.
"""

from typing import NamedTuple

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who
from evobalance.config.card_text.parts import EFFECTS, Subject

_YOU = Who(a.THIS)
_TO_A_PLAYER = (parts.RETURN_TRAIT, parts.CHANGE_SIDES)
_FROM_A_HAND = (parts.PUT_UNDER, parts.PLAY_AS_ANIMAL, parts.GIVE_CARD, parts.PUT_BACK, parts.PLAY_AS_TRAIT)


class Choice(NamedTuple):
    """Of an animal or a player."""

    place: int  # among the steps
    slot: str  # the field of the effect; for the sentence's own chooser, empty
    who: Who
    of: Subject
    is_late: bool


def kind_of(step: Effect, slot: str) -> Subject:
    """Whether an animal or a player stands in that field."""
    is_player = EFFECTS[step.kind].of == Subject.PLAYER or slot == "chooser"
    return Subject.PLAYER if is_player or (slot == "whom" and step.kind in _TO_A_PLAYER) else Subject.ANIMAL


def options_of(ability: Ability) -> list[int]:
    """For each step, the alternative that it belongs to, from 1; or 0, if it happens in any case."""
    effects = ability.effect.chain()
    options = [0] * bool(ability.cost)
    is_open = any(effect.is_or or effect.is_else for effect in effects)
    option = int(is_open and not any(effect.is_either for effect in effects))
    for effect in effects:
        option += effect.is_either or effect.is_or or effect.is_else
        options.append(option)
    return options


def has_else(ability: Ability) -> bool:
    return any(step.is_else for step in ability.steps)


def choices_of(ability: Ability) -> list[Choice]:
    found = [
        Choice(place, slot, who, kind_of(step, slot), False)
        for place, step in enumerate(ability.steps if ability.trigger else ())
        for slot in ("chooser", "who", "whom")
        if (who := getattr(step, slot)) and who.kind == a.ONE
    ]
    options = options_of(ability)
    players = [choice for choice in found if choice.of == Subject.PLAYER]
    once = [choice for choice in found[:1] if ability.steps[choice.place].which != a.EACH_CARD]
    first = [choice for choice in once if not options[choice.place] and _is_yours(ability, choice)]
    early = players or first
    return [choice._replace(is_late=choice not in early) for choice in found]


def _is_yours(ability: Ability, choice: Choice) -> bool:
    """An animal must be chosen before its owner can choose anything."""
    chooser = ability.steps[choice.place].chooser or _YOU
    return chooser == _YOU or (chooser.kind == a.SUBJECT and choice.slot == "who")


def picks_a_trait(effect: Effect) -> bool:
    return effect.outwits or effect.which not in (0, a.THIS_CARD, a.THAT_CARD, *a.UNCHOSEN_CARDS)


def early_trait_step(ability: Ability) -> int | None:
    """The step whose trait card is named in the move."""
    options, late = options_of(ability), [choice.place for choice in choices_of(ability) if choice.is_late]
    for place, step in enumerate(ability.steps[: min(late, default=None)]):
        if step.which and picks_a_trait(step):
            is_known = all(who.kind not in (a.EACH, a.NEWBORN) for who in (step.who, step.whom) if who)
            is_known &= step.kind != parts.GRANT  # whose card lies on another animal than its subject
            return place if is_known and not options[place] and (step.chooser or _YOU) == _YOU else None
    return None


def picks_a_card(ability: Ability) -> bool:
    """A card that you discard first of all is part of the move. Any other is asked for when its time comes."""
    first = ability.steps[0]
    is_plain = 0 < first.amount < a.ALL and not (first.per or first.way or options_of(ability)[0])
    return first.kind == parts.DISCARD_CARD and first.who == _YOU and is_plain


def picks_a_card_late(step: Effect) -> bool:
    """From a hand, or from the discards."""
    if step.kind == parts.PASS_CARDS:
        return step.amount != a.ALL
    return step.kind == parts.TAKE_DISCARD or (step.kind in _FROM_A_HAND and step.way != parts.FROM_THE_DECK)


def late_steps(ability: Ability) -> set[int]:
    early, steps = early_trait_step(ability), list(enumerate(ability.steps))
    cards = {
        at for at, step in steps if picks_a_card_late(step) or (step.which and picks_a_trait(step) and at != early)
    }
    return cards | {choice.place for choice in choices_of(ability) if choice.is_late}

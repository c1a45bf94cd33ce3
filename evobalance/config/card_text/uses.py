"""How a `use` is written: `use TRAIT A`, and then what is chosen in the order of the sentence. And a `choose`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import ONE, THIS, Ability, Who, chained
from evobalance.config.card_text.choosing import options_of, picks_a_card
from evobalance.config.rules import Trait

NOTHING = "nothing"  # what is chosen by a player who plays no card
_IN_TURN = (parts.AS_MAIN_ACTION, parts.AS_FREE_ACTION)


def use_in_words(trait: Trait, sentence: int, words: Mapping[str, object]) -> str:
    """`words` has the "animal", and any of "partner", "card", "chosen", "named" and "end", a named link's other one."""
    ability = trait.abilities[sentence]
    is_shared = any(_could_meet(earlier, ability) for earlier in trait.abilities[:sentence])
    name = f"{trait.name}#{sentence + 1}" if is_shared else trait.name
    slots = ["animal", "partner", *_choices(ability)]
    is_ignored = "named" not in slots and words.get("named")
    chosen = [words[slot] for slot in dict.fromkeys(slots) if words.get(slot)] + (
        ["ignoring", words["named"]] if is_ignored else []
    )
    return " ".join(map(str, ["use", name, *chosen]))


def choice_in_words(words: Mapping[str, object]) -> str:
    """`words` has any of "option", "picked", "named", "end" and "card"."""
    slots = ("option", "picked", "named", "end", "card")
    chosen = dict.fromkeys(str(words[slot]) for slot in slots if words.get(slot))  # a card may have its trait's name
    return " ".join(["choose", *(chosen or [NOTHING])])


def _choices(ability: Ability) -> Iterator[str]:
    if picks_a_card(ability):
        yield "card"
    for step in ability.steps:
        who, whom, by = (["chosen"] if one and one.kind == ONE else [] for one in (step.who, step.whom, step.chooser))
        yield from by
        card = ["named", "end"] if step.which else []
        yield from card + who + whom if step.kind == parts.MOVE_TRAIT else who + card + whom


def _could_meet(one: Ability, other: Ability) -> bool:
    """Both could be among the legal moves at once, for the same animal."""
    if one.trigger in _IN_TURN or one.trigger == parts.AS_SCAVENGER:
        return other.trigger == one.trigger or (one.trigger in _IN_TURN and other.trigger in _IN_TURN)
    watched = [one.watched or Who(), other.watched or Who()]
    are_apart = Who(THIS) in watched and any(who.is_other for who in watched)
    return one.trigger == other.trigger == parts.AS_DEFENCE and not are_apart


def alternative_of(ability: Ability, option: int) -> Ability:
    """Just the effects of one alternative, to be printed."""
    steps = [step for step, own in zip(ability.steps, options_of(ability), strict=True) if own == option]
    return Ability(chained([replace(steps[0], is_or=False, is_either=False), *steps[1:]]))

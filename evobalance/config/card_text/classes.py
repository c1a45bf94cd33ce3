"""Classes of traits. A sentence can have one wherever it can have "a trait with ...", and keeps it as a name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts

if TYPE_CHECKING:
    from evobalance.config.rules import Trait

_OF_HUNTERS = (
    parts.ATTACK_NOW,
    parts.ATTACK_OFTEN,
    parts.OUTWIT,
    parts.IGNORE,
    parts.KILL_FOOD,
    parts.HUNT_WHEN_FULL,
    parts.MUST_ATTACK,
)
_MEALS = (parts.GET_BLUE, parts.TAKE_RED, parts.STEAL_FOOD, parts.GAIN_FAT, parts.FALL_ASLEEP, parts.BE_FED)
# The triggers by which a card answers an attack on its animal.
ANSWERING = (
    *(parts.AS_DEFENCE, parts.IS_ATTACKED, parts.IS_DEFENCELESS),
    *(parts.SURVIVES_ATTACK, parts.ATTACK_ENDS, parts.IS_EATEN),
)


class TraitClass(NamedTuple):
    noun: str
    about: str
    has: Callable[[Trait], bool]


def answers_attacks(trait: Trait) -> bool:
    by_text = any(ability.trigger in ANSWERING for ability in trait.abilities)
    has_number = trait.escape_on is not None or trait.shed_food is not None
    return by_text or has_number or trait.mimics or trait.evades or trait.poisons


def keeps_attacks_off(trait: Trait) -> bool:
    by_text = any(step.kind in (parts.BE_SAFE, parts.HIDE) for ability in trait.abilities for step in ability.steps)
    return by_text or bool(trait.protected_unless or trait.protected_when) or trait.link == "protects"


def works_without_its_card(trait: Trait) -> bool:
    """So that an animal can count as having it."""
    counts_its_cards = trait.forages or trait.adds_food or "herd" in trait.protected_when
    return not (trait.abilities or trait.link or trait.played_on == "animal" or counts_its_cards)


def _does(trait: Trait, effects: tuple[int, ...]) -> bool:
    return any(step.kind in effects and step.who == a.Who(a.THIS) for one in trait.abilities for step in one.steps)


def _hunts(trait: Trait) -> bool:
    is_its_attack = (
        one.trigger in (parts.ATTACKS, parts.EATS) and one.watched == a.Who(a.THIS) for one in trait.abilities
    )
    return trait.kill_food is not None or any(is_its_attack) or _does(trait, _OF_HUNTERS)


def _feeds(trait: Trait) -> bool:
    by_key = trait.scavenges or trait.steals or trait.grazes or trait.stores or trait.forages or trait.adds_food
    return bool(by_key) or trait.sleeps or trait.link in ("red", "blue") or _does(trait, _MEALS)


# No trait's name can begin with @.
CLASSES = {
    "@defensive": TraitClass(
        "(defensive|defence|defense|protective) trait(s)",
        "It keeps attacks off, or answers them.",
        lambda trait: answers_attacks(trait) or keeps_attacks_off(trait),
    ),
    "@hunting": TraitClass(
        "(hunting|offensive) trait(s)", "It makes a carnivore, or its text is about its animal's attacks.", _hunts
    ),
    "@feeding": TraitClass("feeding trait(s)", "It brings, passes on, stores, spares or destroys food.", _feeds),
    "@link": TraitClass("(paired|pair) trait(s)", "It is a link.", lambda trait: trait.link is not None),
    "@single": TraitClass("(unpaired|single) trait(s)", "It is no link.", lambda trait: trait.link is None),
    "@heavy": TraitClass("trait(s) with extra food", "Its `extra_food` is over 0.", lambda trait: trait.extra_food > 0),
    "@light": TraitClass(
        "trait(s) (with no|without) extra food", "Its `extra_food` is 0.", lambda trait: trait.extra_food == 0
    ),
    "@hostile": TraitClass(
        "(harmful|negative|hostile) trait(s)",
        "It is played only on opponents' animals.",
        lambda trait: trait.played_on == "opponent",
    ),
}


def traits_meant(name: str, traits: Iterable[Trait]) -> list[Trait]:
    """By a class, by a trait's name, or all of them by no name."""
    if name in CLASSES:
        return [trait for trait in traits if CLASSES[name].has(trait)]
    return [trait for trait in traits if not name or name in (trait.name, *trait.counts_as)]

"""The sentences of a rule set, by the numbers under which the engine notes what they do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from evobalance.config.card_text.ability import Ability
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import GAME_TEXT, Rules


class Sentence(NamedTuple):
    trait: str
    ability: Ability


def sentences_by_row(rules: Rules) -> dict[int, Sentence]:
    """Of the game, and of the traits that are on some card. Those for which a key stands have no row."""
    printed = {*rules.printed, GAME_TEXT}
    return {
        number * MAX_ABILITIES + place: Sentence(trait.name, ability)
        for number, trait in enumerate(rules.traits_and_game)
        if trait.name in printed
        for place, ability in enumerate(trait.abilities)
    }


def with_sentences(rules: Rules, changed: Mapping[int, Ability]) -> Rules:
    """With other sentences in some rows. No trait's or row's number changes."""
    traits = []
    for number, trait in enumerate(rules.traits_and_game):
        rows = enumerate(trait.abilities, number * MAX_ABILITIES)
        traits.append(replace(trait, abilities=tuple(changed.get(row, ability) for row, ability in rows)))
    return replace(rules, traits=tuple(traits[: len(rules.traits)]), text=traits[-1].abilities if rules.text else ())

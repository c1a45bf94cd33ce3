"""Rules as the tables of a rules file, in one order and spelling."""

from dataclasses import asdict
from typing import Any

from evobalance.config import schema
from evobalance.config.dice import dice_value
from evobalance.config.names import default_label
from evobalance.config.rules import ByPlayers, Dice, Rules, Switches, Trait


def rules_document(rules: Rules) -> dict[str, dict[str, Any]]:
    deck = {card.name: card.copies for card in rules.cards}
    printed = {trait for card in rules.cards for trait in card.traits}
    # Listed with no copies, a trait on no card is not taken for a misspelling when the file is read again.
    deck |= {trait.name: 0 for trait in rules.traits if trait.name not in printed}
    return {
        "switches": _keys_of(rules.switches, "switches"),
        "game": _keys_of(rules, "game"),
        "food": {str(players): as_written(rules.food_for(players)) for players in schema.TABLE_SIZES},
        "deck": deck,
        "traits": {trait.name: trait_keys(trait) for trait in rules.traits},
    }


def _keys_of(holder: Rules | Switches, section: str) -> dict[str, Any]:
    """A house rule that is not in force is left out, so that a new one changes no rule set's text."""
    values = {key: getattr(holder, key) for key in schema.SECTIONS[section]}
    return {
        key: as_written(value)
        for key, value in values.items()
        if key not in schema.HOUSE_RULES or value != schema.HOUSE_RULES[key]
    }


def trait_keys(trait: Trait) -> dict[str, Any]:
    """The keys that set it apart from a trait with none."""
    plain = asdict(Trait(trait.name, default_label(trait.name), points=1 + trait.extra_food))
    values = asdict(trait)
    return {key: as_written(values[key]) for key in schema.TRAIT_KEYS if values.get(key) != plain.get(key)}


def as_written(value: Any) -> Any:
    if isinstance(value, Dice):
        return dice_value(value)
    if isinstance(value, ByPlayers):
        if len(set(value.numbers)) == 1:
            return as_written(value.numbers[0])
        return {str(players): value.at(players) for players in schema.TABLE_SIZES if value.at(players)}
    if value is None:
        return False  # which removes the key
    if isinstance(value, tuple):
        return value[0] if len(value) == 1 else list(value)
    return value

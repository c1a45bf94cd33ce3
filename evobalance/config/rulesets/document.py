"""Rules as the tables of a rules file, in one order and spelling."""

from typing import Any

from evobalance.config import limits, schema
from evobalance.config.card_text.game_text import game_text_of
from evobalance.config.card_text.keys import SPOKEN_KEYS
from evobalance.config.card_text.trait_text import names_of, text_of, with_own_sentences
from evobalance.config.card_text.words import Names, sentences_in
from evobalance.config.dice import dice_value
from evobalance.config.names import default_label
from evobalance.config.rules import ByPlayers, Dice, Rules, Switches, Trait


def rules_document(rules: Rules, *, in_words: bool = False, with_wording: bool = False) -> dict[str, dict[str, Any]]:
    """`in_words` is for people. Otherwise a key stands for each sentence that it can.

    `with_wording` keeps the designer's own words: as the text for people, and otherwise beside it.
    """
    deck, printed, names = {card.name: card.copies for card in rules.cards}, rules.printed, names_of(rules)
    # Listed with no copies, a trait on no card is not taken for a misspelling when the file is read again.
    deck |= {trait.name: 0 for trait in rules.traits if trait.name not in printed}
    traits = {
        trait.name: trait_in_words(trait, rules) if in_words else trait_keys(trait, names) for trait in rules.traits
    }
    for trait in rules.traits:
        if with_wording and trait.wording:
            is_text = in_words and traits[trait.name].keys().isdisjoint(SPOKEN_KEYS)
            traits[trait.name]["text" if is_text else "wording"] = trait.wording
    return {
        "switches": _keys_of(rules.switches, "switches"),
        "game": _keys_of(rules, "game")
        | ({"text": game_text_of(rules.text, names, by_label=in_words)} if rules.text else {}),
        "food": {str(players): as_written(rules.food_for(players)) for players in schema.TABLE_SIZES},
        "deck": deck,
        "traits": traits,
    }


def _keys_of(holder: Rules | Switches, section: str) -> dict[str, Any]:
    """A house rule that is not in force is left out, so that a new one changes no rule set's text."""
    values = {key: getattr(holder, key) for key in schema.SECTIONS[section]}
    return {
        key: as_written(value)
        for key, value in values.items()
        if key not in schema.HOUSE_RULES or value != schema.HOUSE_RULES[key]
    }


def trait_keys(trait: Trait, names: Names) -> dict[str, Any]:
    """The keys that set it apart from a trait with none."""
    plain = vars(Trait(trait.name, default_label(trait.name), points=1 + trait.extra_food))
    text = " ".join(with_own_sentences([], trait, names.by_name))
    values = vars(trait) | {"text": text or None}
    return {key: as_written(values[key]) for key in schema.TRAIT_KEYS if values.get(key) != plain.get(key)}


def trait_in_words(trait: Trait, rules: Rules) -> dict[str, Any]:
    """Its text, and the keys that have no sentence."""
    keys, text = trait_keys(trait, names_of(rules)), text_of(trait, rules)
    if len(text) > limits.MAX_TEXT_LENGTH or len(sentences_in(text)) > limits.MAX_SENTENCES:
        return keys
    keys = {key: value for key, value in keys.items() if key not in SPOKEN_KEYS} | {"text": text}
    return {key: keys[key] for key in schema.TRAIT_KEYS if key in keys}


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

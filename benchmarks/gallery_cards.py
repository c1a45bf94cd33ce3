"""The eight cards of the gallery on which learning and verdicts are measured. No training saw them."""

from collections.abc import Mapping
from pathlib import Path

from evobalance.config.load import load_rules
from evobalance.config.text.trait_text import text_of

_FOLDER = Path(__file__).parents[1] / "examples" / "gallery"
_NAMES = {
    "first_cards": ("curiosity", "living_fossil", "startle", "nursing"),
    "ideas": ("sentinel", "torpor", "plunder"),
    "printed_style": ("spores",),
}


def gallery_texts() -> dict[str, str]:
    decks = [(load_rules(_FOLDER / f"{file}.toml"), names) for file, names in _NAMES.items()]
    return {
        trait.name: text_of(trait, rules) for rules, names in decks for trait in rules.traits if trait.name in names
    }


def with_cards(texts: Mapping[str, str]) -> dict[str, object]:
    return {f"deck.{name}": 4 for name in texts} | {f"traits.{name}.text": text for name, text in texts.items()}

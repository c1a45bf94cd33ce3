"""The design as the page shows it: its cards, its house rules, and the gallery."""

import hashlib
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files

from evobalance.config import schema
from evobalance.config.difference import nearest_preset
from evobalance.config.document import as_written
from evobalance.config.load import PRESETS, load_preset
from evobalance.config.names import default_label, normal
from evobalance.config.rules import Card, Rules
from evobalance.config.table import table_problems
from evobalance.config.text.trait_text import text_of
from evobalance.errors import InputError
from evobalance.experiments.changes.touched import touched_cards
from evobalance.reports.text.context import SWITCHES
from evobalance.reports.text.labels import card_label, trait_in_words, trait_labels
from evobalance.reports.text.words import capital
from evobalance.stories.story import Json
from evobalance.strategies.files.built_in import STYLES
from evobalance.studio.design_file import DesignFile

BOTS = ("expert", "master", *STYLES)
_NUMBERS = {
    "hand_size": "Cards dealt at the start",
    "extra_draw": "Cards drawn beyond one for each animal",
    "refill": "Cards for a player who is wiped out",
    "animal_points": "Points for an animal",
    "round_points": "Points banked for each survivor, each round",
    "hand_limit": "Most cards in a hand",
    "cards_per_round": "Most cards played in a round",
    "traits_per_animal": "Most traits on an animal",
    "animal_limit": "Most animals for a player",
    "rounds": "Most rounds",
}


def baseline_of(design: DesignFile, rules: Rules) -> Rules:
    """The design's own house rules, with the cards that it started from."""
    start = design.parent() or load_preset(nearest_preset(rules))
    return replace(rules, cards=start.cards, traits=start.traits)


def design_json(design: DesignFile) -> Json:
    about = {"file": design.path.name, "version": design.version(), "is_saved": design.path.exists(), "bots": BOTS}
    try:
        rules = design.rules()
        baseline, extends = baseline_of(design, rules), design.extends()
    except InputError as error:
        return about | {"error": str(error)}
    labels, touched = trait_labels(baseline) | trait_labels(rules), touched_cards(baseline, [rules])
    old, kept = {card.name for card in baseline.cards}, {card.name for card in rules.cards}
    removed = [replace(card, copies=0) for card in baseline.cards if card.name not in kept]
    cards = [
        {"name": card.name, "label": card_label(card.name, labels), "traits": card.traits, "copies": card.copies}
        | {"state": "" if card.name not in touched else "changed" if card.name in old else "new"}
        | {"fingerprint": fingerprint(rules, card)}
        for card in (*rules.cards, *(card for card in removed if labels.keys() >= set(card.traits)))
    ]
    return about | {
        "preset": normal(extends) if isinstance(extends, str) and normal(extends) in PRESETS else None,
        "presets": PRESETS,
        "cards": sorted(cards, key=lambda card: not card["state"]),
        "traits": {
            trait.name: {"label": trait.label, "text": text_of(trait, rules), "rule": trait_in_words(trait, rules)}
            | {"points": trait.points, "extra_food": trait.extra_food}
            for trait in rules.traits
        },
        "house_rules": list(_house_rules(rules)),
        "players": [players for players in range(2, 7) if not any(table_problems(rules, players))],
    }


def fingerprint(rules: Rules, card: Card) -> str:
    """Of all that is printed on it but its name. A verdict stands beside a card for as long as this holds."""
    printed = [replace(trait, label="") for trait in rules.traits if trait.name in card.traits]
    return hashlib.sha256(repr((card, printed)).encode()).hexdigest()[:16]


def _house_rules(rules: Rules) -> Iterator[Json]:
    def typed(value: object) -> str:
        return "" if value is None else str(as_written(value))

    for key, (_, when_on) in SWITCHES.items():
        yield {"key": f"switches.{key}", "label": capital(when_on), "is_on": getattr(rules.switches, key)}
    label = "The player in last place starts"
    yield {
        "key": "game.first_player",
        "label": label,
        "is_on": rules.first_player != "left",
        "values": ["left", "last_place"],
    }
    for key, label in _NUMBERS.items():
        yield {"key": f"game.{key}", "label": label, "value": typed(getattr(rules, key))}
    for players in schema.TABLE_SIZES[:5]:
        yield {
            "key": f"food.{players}",
            "label": f"Food for {players} players",
            "value": typed(rules.food_for(players)),
        }


@cache
def gallery() -> list[Json]:
    sources = sorted(files("evobalance.gallery").iterdir(), key=lambda file: file.name)
    decks = [tomllib.loads(file.read_text(encoding="utf-8")) for file in sources if file.name.endswith(".toml")]
    return [
        {"label": default_label(name), "text": " ".join(trait["text"].split())}
        for deck in decks
        for name, trait in deck.get("traits", {}).items()
    ]

"""The design as the page shows it: its cards, its house rules, and the gallery."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from evobalance.config import schema
from evobalance.config.names import default_label, normal
from evobalance.config.rules import GAME_TEXT, Card
from evobalance.config.rulesets.document import as_written
from evobalance.config.rulesets.load import PRESETS
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.experiments.changes.touched import touched_cards
from evobalance.reports.text.context import SWITCHES
from evobalance.reports.text.labels import card_label, trait_labels
from evobalance.reports.text.words import capital
from evobalance.stories.story import Json
from evobalance.strategies.files.built_in import STYLES
from evobalance.studio.design import Design
from evobalance.studio.faces import face_of, faces_of

BOTS = ("expert", "master", *STYLES, "random")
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


def design_json(design: Design) -> Json:
    rules = design.rules
    touched = touched_cards(design.baseline, [rules])
    cards = [_card_json(design, card, card.name in touched) for card in design.cards.values()]
    return {
        "preset": preset_of(design),
        "presets": PRESETS,
        "cards": sorted(cards, key=lambda card: (not card["state"], card["name"])),
        "traits": faces_of(rules),
        "house_rules": list(house_rules(design)),
        "players": [players for players in schema.TABLE_SIZES if not any(table_problems(rules, players))],
    }


def preset_of(design: Design) -> str | None:
    return name if isinstance(design.extends, str) and (name := normal(design.extends)) in PRESETS else None


def fields_of(design: Design, card: str, trait: str) -> dict[str, str]:
    """As the editor shows them."""
    beside = "/".join(other for other in design.cards[card].traits if other != trait)
    fields = face_of(design.traits[trait], design.rules) | {"copies": design.cards[card].copies, "beside": beside}
    return {field: str(value) for field, value in fields.items()}


def _card_json(design: Design, card: Card, is_touched: bool) -> Json:
    if printed := design.as_printed(card.name):
        state = "removed" if not card.copies else "changed" if is_touched else ""
    else:
        state = "new" if card.copies else "shelved"
    return {
        "name": card.name,
        "label": card_label(card.name, trait_labels(design.rules)),
        "traits": card.traits,
        "copies": card.copies,
        "state": state,
        "can_be_put_back": printed not in (None, (card, [])),
    }


def house_rules(design: Design) -> Iterator[Json]:
    """A switch has `values`: for off, and for on."""
    rules = design.rules

    def typed(value: object) -> str:
        return "" if value is None else str(as_written(value))

    for key, (_, when_on) in SWITCHES.items():
        value = typed(getattr(rules.switches, key)).lower()
        yield {"key": f"switches.{key}", "label": capital(when_on), "value": value, "values": ["false", "true"]}
    yield {
        "key": "game.first_player",
        "label": "The player in last place starts",
        "value": rules.first_player,
        "values": ["left", "last_place"],
    }
    for key, label in _NUMBERS.items():
        yield {"key": f"game.{key}", "label": label, "value": typed(getattr(rules, key))}
    for players in schema.TABLE_SIZES:
        yield {
            "key": f"food.{players}",
            "label": f"Food for {players} players",
            "value": typed(rules.food_for(players)),
        }
    yield {"key": GAME_TEXT, "label": "Rules in your own words", "value": design.game_text, "is_prose": True}


@cache
def gallery() -> list[Json]:
    sources = sorted(files("evobalance.gallery").iterdir(), key=lambda file: file.name)
    decks = [tomllib.loads(file.read_text(encoding="utf-8")) for file in sources if file.name.endswith(".toml")]
    texts = {name: trait["text"] for deck in decks for name, trait in deck.get("traits", {}).items()}
    return [
        {"label": default_label(name), "text": " ".join(text.split() if isinstance(text, str) else text)}
        for name, text in texts.items()
    ]

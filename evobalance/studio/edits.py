"""What the page may change in a rules file. None of these can name another file."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from evobalance.config import limits, schema
from evobalance.config.changes import parse_value
from evobalance.config.load import PRESETS
from evobalance.config.names import card_name, default_label, name_for, normal
from evobalance.config.rules import Rules
from evobalance.config.text.keys import NO_ABILITY, SPOKEN_KEYS
from evobalance.errors import InputError
from evobalance.studio.design_file import Table, find, key_in, table_in

Short = Annotated[str, Field(max_length=200)]


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CardEdit(_Edit):
    """Only the fields that were changed are given. Numbers come as they were typed."""

    kind: Literal["card"]
    card: Short = ""  # empty for a new one
    trait: Short = ""
    beside: Short = ""  # another trait to print on a new card
    label: Short | None = None
    text: Annotated[str, Field(max_length=2 * limits.MAX_TEXT_LENGTH)] | None = None
    points: Short | None = None
    extra_food: Short | None = None
    copies: Short | None = None

    def names(self, rules: Rules) -> tuple[str, str]:
        """Of the trait and the card."""
        if self.card:
            return normal(self.trait), card_name(self.card)
        if not (self.label or "").strip():
            raise InputError("Give the card a name.")
        name = name_for(self.label or "")
        if any(name in (trait.name, name_for(trait.label)) for trait in rules.traits if trait.name in rules.printed):
            raise InputError(f"The game has a trait called {self.label} already. Choose another name.")
        return name, card_name("/".join(filter(None, [name, self.beside])))

    def apply(self, document: Table, rules: Rules, parent: Rules | None) -> None:
        trait, card = self.names(rules)
        if self.copies is not None:
            deck = table_in(document, "deck")
            deck[key_in(deck, card, card_name)] = _value(self.copies, "Copies")
        values: dict[str, Any] = {"label": self.label and self.label.strip(), "text": self.text}
        if not self.card and values["label"] == default_label(trait):
            values["label"] = None
        if self.text is not None:
            values["text"] = " ".join(self.text.split()) or NO_ABILITY
        for key, typed in (("extra_food", self.extra_food), ("points", self.points)):
            values[key] = None if typed is None else _value(typed, default_label(key))
        if values := {key: value for key, value in values.items() if value is not None}:
            table = table_in(document, "traits", trait)
            for key in [key for key in table if "text" in values and normal(key) in _IN_THE_TEXT]:
                del table[key]
            for key, value in values.items():
                table[key_in(table, key)] = value


class Removal(_Edit):
    kind: Literal["remove"]
    card: Short

    def apply(self, document: Table, rules: Rules, parent: Rules | None) -> None:
        """A card of the design's own goes with its traits, unless those are still needed."""
        name, deck = card_name(self.card), table_in(document, "deck")
        others = {trait for card in rules.cards if card.name != name for trait in card.traits}
        others |= {
            named for trait in rules.traits if trait.name in others for named in (*trait.named, *trait.counts_as)
        }
        own = set(name.split("/")) - others - {trait.name for trait in (parent or rules).traits}
        if own or (parent and name not in (card.name for card in parent.cards) and others >= set(name.split("/"))):
            deck.pop(key_in(deck, name, card_name), None)
        else:
            deck[key_in(deck, name, card_name)] = 0
        for trait in own:
            traits = table_in(document, "traits")
            traits.pop(key_in(traits, trait), None)


class HouseRule(_Edit):
    kind: Literal["rule"]
    key: Short
    value: Short  # empty to take the rule out of the file

    def apply(self, document: Table, rules: Rules, parent: Rules | None) -> None:
        section, _, key = self.key.partition(".")
        if key not in schema.SECTIONS.get(section, {}):
            raise InputError("There is no such rule.")
        table = table_in(document, section)
        if self.value.strip():
            table[key_in(table, key)] = parse_value(self.value)
        elif (
            parent
            and section == "game"
            and key in schema.HOUSE_RULES
            and getattr(parent, key) != schema.HOUSE_RULES[key]
        ):
            table[key_in(table, key)] = False
        else:
            table.pop(key_in(table, key), None)


class Start(_Edit):
    kind: Literal["start"]
    preset: Short

    def apply(self, document: Table, rules: Rules, parent: Rules | None) -> None:
        if self.preset not in PRESETS or normal(str(find(document, "extends"))) not in PRESETS:
            raise InputError("Only a design that starts from one preset can be moved to another.")
        document[key_in(document, "extends")] = self.preset


AnyEdit = Annotated[CardEdit | Removal | HouseRule | Start, Field(discriminator="kind")]
_IN_THE_TEXT = {*SPOKEN_KEYS, *schema.NUMBER_KEYS}


def as_function(edit: AnyEdit, rules: Rules, parent: Rules | None) -> Callable[[Table], None]:
    return lambda document: edit.apply(document, rules, parent)


def _value(typed: str, what: str) -> int:
    if not (typed.strip().isascii() and typed.strip().isdecimal()):
        raise InputError(f"{what} must be a whole number, from 0.")
    return int(typed)

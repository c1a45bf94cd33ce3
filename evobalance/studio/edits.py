"""What the page may change in a rules file. None of these can name another file."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from evobalance.config import limits, schema
from evobalance.config.card_text.keys import NO_ABILITY, SPOKEN_KEYS
from evobalance.config.card_text.trait_text import names_of
from evobalance.config.names import card_name, default_label, normal
from evobalance.config.rules import GAME_TEXT, Trait
from evobalance.config.rulesets.changes import parse_value
from evobalance.config.rulesets.document import trait_keys
from evobalance.config.rulesets.load import PRESETS
from evobalance.errors import InputError
from evobalance.reports.text.labels import card_label, trait_labels
from evobalance.reports.text.words import listing
from evobalance.studio.deck import fields_of, house_rules, preset_of
from evobalance.studio.design import Design
from evobalance.studio.messages import FIELDS, in_plain_words
from evobalance.studio.naming import as_meant, name_under, rename
from evobalance.studio.refusals import OutOfDate
from evobalance.studio.toml_editor import TomlEditor

Short = Annotated[str, Field(max_length=200)]
Prose = Annotated[str, Field(max_length=2 * limits.MAX_TEXT_LENGTH)]

_FIELDS = FIELDS | {"beside": "other side"}
_IN_THE_TEXT = {*SPOKEN_KEYS, *schema.NUMBER_KEYS}


class _Edit(BaseModel, ABC):
    model_config = ConfigDict(extra="forbid")

    def applied_to(self, design: Design) -> Design:
        with in_plain_words(design):
            return self._edited(design)

    def _edited(self, design: Design) -> Design:
        editor = TomlEditor(design.text)
        self._apply(editor, design)
        return Design(editor.text, design.path)

    def refuse_clashes(self, design: Design) -> None:
        """A value that somebody else has changed since the page showed it is not written over unseen."""
        clashes = [
            f"{what[0].upper()}{what[1:]}: the file now has “{now}”, and you gave “{given}”."
            for what, before, now, given in self._values(design)
            if before is not None and now not in (before, given)
        ]
        if clashes:
            raise OutOfDate(" ".join([*clashes, "Nothing was saved."]))

    @abstractmethod
    def in_words(self, design: Design) -> str:
        """For the history."""

    @abstractmethod
    def _apply(self, editor: TomlEditor, design: Design) -> None: ...

    def _values(self, design: Design) -> list[tuple[str, str | None, str, str]]:
        """Each value that it sets: its name, as the page showed it, as the file has it, and as it is given."""
        return []


class CardEdit(_Edit):
    """Only the fields that were edited are given. Numbers come as they were typed."""

    kind: Literal["card"]
    card: Short = ""  # empty for a new one
    trait: Short = ""  # empty for a new one, which a new card need not have
    label: Short | None = None
    text: Prose | None = None
    points: Short | None = None
    extra_food: Short | None = None
    copies: Short | None = None
    beside: Short | None = None  # the trait on its other side
    before: dict[str, str] = {}

    def applied_to(self, design: Design) -> Design:
        with in_plain_words(design, self.names(design)[0]):
            return self._edited(design)

    def names(self, design: Design) -> tuple[str, str]:
        """Of the trait and the card, once it is saved."""
        old = normal(self.trait)
        if old in design.traits:
            trait = old if self.label is None else name_under(self.label, design, old)
        else:
            free = name_under(self.label or "", design)
            trait = old or free  # a trait that was removed meanwhile comes back under its key
        return trait, card_name("/".join([trait, *self._other_sides()]))

    def in_words(self, design: Design) -> str:
        if not (old := design.traits.get(normal(self.trait))):
            return f"Added {self.label}"
        if not self.card:
            return f"Put {old.label} on another card"
        changed = [_FIELDS[field] for field in self._given()]
        if changed == ["name"]:
            return f"Renamed {old.label} to {self.label}"
        return f"Changed the {listing(changed)} of {_label(design, self.card) if changed == ['copies'] else old.label}"

    def _other_sides(self) -> list[str]:
        sides = card_name(self.card if self.beside is None else self.beside).split("/")
        return [side for side in sides if side not in ("", normal(self.trait))]

    def _given(self) -> dict[str, str]:
        return {field: value for field in _FIELDS if (value := getattr(self, field)) is not None}

    def _values(self, design: Design) -> list[tuple[str, str | None, str, str]]:
        trait, card = normal(self.trait), card_name(self.card)
        if self.before and (card not in design.cards or trait not in design.traits):
            raise OutOfDate("This card has been removed meanwhile. Nothing was saved.")
        now = fields_of(design, card, trait) if self.before else {}
        return [(_FIELDS[key], self.before.get(key), now.get(key, ""), value) for key, value in self._given().items()]

    def _apply(self, editor: TomlEditor, design: Design) -> None:
        """All is written under the trait's old name, and then that is changed."""
        old, name = design.traits.get(normal(self.trait)), self.names(design)[0]
        trait = old.name if old else name
        self._put_in_deck(editor, design, card_name("/".join([trait, *self._other_sides()])))
        self._write_trait(editor, design, trait, old)
        if old and self.label is not None:
            rename(editor, design, trait, name, self.label.strip())

    def _put_in_deck(self, editor: TomlEditor, design: Design, card: str) -> None:
        old, taken = design.cards.get(card_name(self.card)), design.cards.get(card)
        is_moved = not old or old.name != card
        if is_moved and taken and taken.copies:
            raise InputError(f"The deck has a card {_label(design, card)} already. Choose another side.")
        if old and is_moved:
            if taken or design.as_printed(old.name) or design.has_spreadsheet:
                editor.set(("deck", old.name), 0)
            else:
                editor.rename(("deck", old.name), card)
            for side in set(old.traits) - set(card.split("/")) - {trait.name for trait in design.baseline.traits}:
                if not any(side in other.split("/") for other in editor.keys(("deck",))):
                    editor.set(("deck", side), 0)  # so that it stays on the page
        if self.copies is not None:
            editor.set(("deck", card), _number(self.copies, "Copies"))
        elif old and is_moved:
            editor.set(("deck", card), old.copies)

    def _write_trait(self, editor: TomlEditor, design: Design, trait: str, old: Trait | None) -> None:
        table = ("traits", trait)
        values: dict[str, Any] = {}
        if self.label is not None and (old or self.label.strip() != default_label(trait)):
            values["label"] = self.label.strip()
        if self.text is not None:
            values["text"] = as_meant(self.text.strip(), names_of(design.rules)) or NO_ABILITY
        if self.extra_food is not None:
            values["extra_food"] = _number(self.extra_food, "Extra food")
        if self.points is not None:
            values["points"] = _number(self.points, "Points")
        elif old and "extra_food" in values and editor.get((*table, "points")) is None:
            values["points"] = old.points  # which would otherwise follow the extra food
        for key, value in values.items():
            editor.set((*table, key), value)
        if self.text is not None:
            for key in _IN_THE_TEXT.intersection(editor.keys(table)):
                editor.unset((*table, key))


class Removal(_Edit):
    """A base card stays, with no copies. One of the design's own goes with its traits, unless those are needed."""

    kind: Literal["remove"]
    card: Short

    def in_words(self, design: Design) -> str:
        return f"Removed {_label(design, self.card)}"

    def _apply(self, editor: TomlEditor, design: Design) -> None:
        if not (card := design.cards.get(card_name(self.card))):
            raise OutOfDate("That card has been removed already.")
        elsewhere = {trait for other in design.cards.values() if other != card for trait in other.traits}
        own = set(card.traits) - elsewhere - {trait.name for trait in design.baseline.traits}
        others = [trait for trait in design.rules.traits if trait.name not in own]
        naming = [trait.label for trait in others if own & {*trait.named, *trait.counts_as}]
        if naming and not card.copies:
            raise InputError(f"This card is named by {listing(naming)}, so it stays, with no copies.")
        if card.copies:
            editor.set(("deck", card.name), 0)  # which is refused if the deck is a spreadsheet
        if naming or design.as_printed(card.name):
            return
        editor.remove(("deck", card.name))
        editor.drop_if_bare(("deck",))
        for trait in sorted(own):
            editor.remove(("traits", trait))


class PuttingBack(_Edit):
    """A base card becomes what it was when the design began. The comments on it stay."""

    kind: Literal["put_back"]
    card: Short

    def in_words(self, design: Design) -> str:
        return f"Put {_label(design, self.card)} back as printed"

    def _apply(self, editor: TomlEditor, design: Design) -> None:
        if not (printed := design.as_printed(card_name(self.card))):
            raise InputError("That is a card of your own, which has no printed form.")
        card, traits = printed
        for trait in traits:
            table = ("traits", trait.name)
            # A file that extends nothing has to spell the trait out.
            keys = {} if design.parent else {"points": trait.points} | trait_keys(trait, names_of(design.baseline))
            for key, value in keys.items():
                editor.set((*table, key), value)
            for key in [key for key in editor.keys(table) if key not in keys]:
                editor.unset((*table, key))
            editor.drop_if_bare(table)
        if card != design.cards.get(card.name):
            if design.parent and editor.get(("deck", card.name)) is not None:
                editor.unset(("deck", card.name))
                editor.drop_if_bare(("deck",))
            else:
                editor.set(("deck", card.name), card.copies)


class HouseRule(_Edit):
    kind: Literal["rule"]
    key: Short
    value: Prose  # empty to take the rule out of the file
    before: Prose | None = None

    def in_words(self, design: Design) -> str:
        rule = self._rule(design)
        if "values" in rule and self.value in rule["values"]:
            return f"Switched {('off', 'on')[rule['values'].index(self.value)]} “{rule['label']}”"
        if "is_prose" in rule:
            return f"Changed the “{rule['label']}”"
        return f"Set “{rule['label']}” to {self.value}" if self.value.strip() else f"Cleared “{rule['label']}”"

    def _rule(self, design: Design) -> dict[str, Any]:
        if rule := next((rule for rule in house_rules(design) if rule["key"] == self.key), None):
            return rule
        raise InputError("There is no such rule.")

    def _values(self, design: Design) -> list[tuple[str, str | None, str, str]]:
        rule = self._rule(design)
        return [(rule["label"], self.before, rule["value"], self.value)]

    def _apply(self, editor: TomlEditor, design: Design) -> None:
        section, key = self._rule(design)["key"].split(".")
        is_inherited = (
            design.parent
            and section == "game"
            and key in schema.HOUSE_RULES
            and getattr(design.parent, key) != schema.HOUSE_RULES[key]
        )
        if self.value.strip():
            editor.set((section, key), self.value.strip() if self.key == GAME_TEXT else parse_value(self.value))
        elif is_inherited:
            editor.set((section, key), False)
        else:
            editor.unset((section, key))
            editor.drop_if_bare((section,))


class Start(_Edit):
    kind: Literal["start"]
    preset: Short
    before: Short | None = None

    def in_words(self, design: Design) -> str:
        return f"Started from {self.preset}"

    def _values(self, design: Design) -> list[tuple[str, str | None, str, str]]:
        return [("starts from", self.before, preset_of(design) or str(design.extends), self.preset)]

    def _apply(self, editor: TomlEditor, design: Design) -> None:
        if self.preset not in PRESETS or not preset_of(design):
            raise InputError("Only a design that starts from one preset can be moved to another.")
        editor.set(("extends",), self.preset)


AnyEdit = Annotated[CardEdit | Removal | PuttingBack | HouseRule | Start, Field(discriminator="kind")]


def _label(design: Design, card: str) -> str:
    return card_label(card_name(card), trait_labels(design.baseline) | trait_labels(design.rules))


def _number(typed: str, what: str) -> int:
    if not (typed.strip().isascii() and typed.strip().isdecimal()):
        raise InputError(f"{what} must be a whole number, from 0.")
    return int(typed)

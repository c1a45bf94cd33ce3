"""What one version of the design's file means: its rules, those that it starts from, and its cards."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import tomli_w

from evobalance.config.card_text.game_text import game_text_of
from evobalance.config.card_text.trait_text import names_of
from evobalance.config.rules import Card, Rules, Trait
from evobalance.config.rulesets.difference import nearest_preset
from evobalance.config.rulesets.load import load_as_if_saved, load_preset
from evobalance.studio.toml_editor import TomlEditor


class Design:
    def __init__(self, text: str, path: Path) -> None:
        """Raises an InputError if the text has a mistake."""
        self.text, self.path = text, path
        self.rules = load_as_if_saved(text, path)
        self.traits = {trait.name: trait for trait in self.rules.traits}
        self._file = TomlEditor(text)
        self.extends = self._file.get(("extends",))
        self.has_spreadsheet = isinstance(self._file.get(("deck",)), str)

    @cached_property
    def parent(self) -> Rules | None:
        return None if self.extends is None else load_as_if_saved(tomli_w.dumps({"extends": self.extends}), self.path)

    @cached_property
    def baseline(self) -> Rules:
        """The design's own house rules, with the cards that it started from."""
        start = self.parent or load_preset(nearest_preset(self.rules))
        return replace(self.rules, cards=start.cards, traits=start.traits)

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Those with no copies too, which the rules leave out. A trait that is on no card stands for one."""
        cards = {card.name: card for card in self.rules.cards}
        for name in (*(card.name for card in self.baseline.cards), *self._file.keys(("deck",))):
            if self.traits.keys() >= set(name.split("/")):
                cards.setdefault(name, Card(name, tuple(name.split("/")), 0))
        shown = {trait for card in cards.values() for trait in card.traits}
        return cards | {name: Card(name, (name,), 0) for name in self.traits if name not in shown}

    @property
    def game_text(self) -> str:
        """As it was typed, if that was in this file."""
        typed = self._file.get(("game", "text")) or game_text_of(self.rules.text, names_of(self.rules), by_label=True)
        return typed if isinstance(typed, str) else "\n".join(typed)

    def as_printed(self, name: str) -> tuple[Card, list[Trait]] | None:
        """The card that the design started from, and those of its traits that it has changed."""
        if card := next((card for card in self.baseline.cards if card.name == name), None):
            printed = [trait for trait in self.baseline.traits if trait.name in card.traits]
            return card, [trait for trait in printed if trait != self.traits.get(trait.name)]
        return None

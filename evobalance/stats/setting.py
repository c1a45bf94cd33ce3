"""What was played: all that is needed, beside the sums, to make the tables."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evobalance.config.rules import Rules

Array = NDArray[Any]
Sums = dict[str, Array]
Columns = dict[str, Any]  # of a table, by name


@dataclass(frozen=True)
class Setting:
    rules: Rules
    players: int
    strategies: tuple[str, ...]  # the distinct names
    bars: tuple[str, ...] = ()  # each game was played again with each of these traits barred for one seat
    random_bar: bool = False  # and once more with one of `random_bars` barred

    @property
    def has_bars(self) -> bool:
        return bool(self.bars) or self.random_bar

    @property
    def card_copies(self) -> Array:
        """The copies of each card that are shuffled."""
        return np.array([card.copies * self.rules.decks_for(self.players) for card in self.rules.cards])

    @property
    def card_shares(self) -> Array:
        copies = self.card_copies
        return np.asarray(copies / copies.sum())

    @property
    def carries(self) -> Array:
        """[card, trait] whether it is printed there."""
        return np.array([[trait.name in card.traits for trait in self.rules.traits] for card in self.rules.cards])

    @property
    def trait_copies(self) -> Array:
        """The shuffled cards that carry each trait."""
        return np.asarray(self.card_copies @ self.carries)

    @property
    def random_bars(self) -> Array:
        """The traits, by number, that a random bar may fall on."""
        return np.flatnonzero(self.trait_copies)

    @property
    def trait_labels(self) -> dict[str, str]:
        return {trait.name: trait.label for trait in self.rules.traits}

    @property
    def card_labels(self) -> list[str]:
        labels = self.trait_labels
        return [" / ".join(labels[trait] for trait in card.traits) for card in self.rules.cards]


def games_in(sums: Sums) -> int:
    return int(sums["bucket_games"].sum()) if sums else 0

"""What a bot has yet to learn at a table, and the deck on which it learns that soonest."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from evobalance.config.card_text.ability import Count, nodes_in
from evobalance.config.card_text.parts import HAS_THIS_TRAIT
from evobalance.config.rules import ByPlayers, Rules, Trait
from evobalance.config.rulesets.in_play import in_play
from evobalance.config.rulesets.load import load_preset, presets_within
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.config.schema import TABLE_SIZES

TRAINED_PRESETS = ("default", "publisher", "time_to_fly", "gift_cards")
TRAINED_FOR = "every table size under the presets, and random cards"

_PRACTICE_COPIES, _MOST_TIMES = 16, 3

Table = tuple[Rules, int]


class Lesson(NamedTuple):
    """What a bot that is tuned already has yet to learn."""

    traits: tuple[str, ...]  # their own weights learn
    is_general: bool  # so do some that all traits share

    def __bool__(self) -> bool:
        return bool(self.traits) or self.is_general

    def __or__(self, other: "Lesson") -> "Lesson":
        return Lesson(tuple(sorted({*self.traits, *other.traits})), self.is_general or other.is_general)


def lesson_in(rules: Rules, players: int) -> Lesson:
    """How a table differs from those at which the shipped bots did most of their training."""
    table = in_play(rules, players)
    known = [in_play(load_preset(name), players) for name in presets_within(rules) if name in TRAINED_PRESETS]
    traits = {trait for one in known for trait in one.traits}
    is_usual = any(replace(table, cards=one.cards, traits=one.traits) == one for one in known)
    new = sorted(trait.name for trait in table.traits if trait not in traits)
    return Lesson(tuple(new), not is_usual)


def with_more_copies(table: Table, traits: Collection[str], copies: int = _PRACTICE_COPIES) -> Table:
    """A game of the same length in which the cards of these traits come up more often, and so teach more.

    A trait that depends on how many others have it is left as rare as it is.
    """
    rules, players = table
    common = {trait.name for trait in rules.traits if trait.name in traits and not _counts_its_kind(trait)}
    cards = [card for card in rules.cards if common.intersection(card.traits)]
    times = min(copies // max(sum(card.copies for card in cards), 1), _MOST_TIMES)
    used = ByPlayers(tuple(rules.cards_used(size) if size == players else None for size in TABLE_SIZES))
    more = tuple(replace(card, copies=card.copies * times) if card in cards else card for card in rules.cards)
    richer = replace(rules, cards=more, cards_in_play=used)
    return table if not cards or times < 2 or any(table_problems(richer, players)) else (richer, players)


def _counts_its_kind(trait: Trait) -> bool:
    counts = (node.kind for ability in trait.abilities for node in nodes_in(ability) if isinstance(node, Count))
    is_herd = trait.forages_alone or "herd" in trait.protected_when
    return is_herd or trait.name in trait.named or HAS_THIS_TRAIT in counts

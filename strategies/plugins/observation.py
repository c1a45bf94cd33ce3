"""The copy of a position that a plug-in reads. It holds nothing that rule 2.3 hides.

All of it is 64-bit words. A field that names another thing holds that thing's row, or NOBODY.
"""

from typing import Annotated

import numpy as np

from evobalance.config.limits import (
    MAX_CARD_KINDS,
    MAX_CARD_TRAITS,
    MAX_CARDS,
    MAX_COUNTERS,
    MAX_LEGAL_MOVES,
    MAX_NUMBER,
    MAX_PLAYERS,
    MAX_TRAITS,
)
from evobalance.config.rules import PLAIN_COUNTER, Rules, counters_in
from evobalance.sim import vocabulary as v
from evobalance.sim.jit.record import Record
from evobalance.sim.state import Long
from evobalance.strategies.plugins.name_hashes import hash_of

# To a plug-in, playing or dropping a link is the same action as for any other trait.
ACTIONS = {action: form.split()[0] for action, form in v.FORMS.items() if action not in (v.PLAY_LINK, v.DROP_LINK)}
PHASES = {v.DEVELOPMENT: "development", v.FEEDING: "feeding"}

# A card in play is listed a few times at most. Any animal may be the prey of any other.
_MOST_LISTED = (
    MAX_LEGAL_MOVES + MAX_CARDS * (MAX_CARDS + 11) + MAX_CARD_KINDS * MAX_CARD_TRAITS + 2 * MAX_PLAYERS + MAX_TRAITS
) + (3 * MAX_CARDS + MAX_PLAYERS) * MAX_COUNTERS * MAX_NUMBER


class Span(Record):
    """A stretch of `Observation.listed`."""

    start: Long
    end: Long


Several = Annotated[Span, Span.DTYPE]


class NameRow(Record):
    name_hash: Long


class TraitRow(Record):
    name_hash: Long
    points: Long
    extra_food: Long


class CardRow(Record):
    traits: Several


class PlayerRow(Record):
    seat: Long
    score: Long
    hand: Long
    discards: Long
    passed: Long
    animals: Several
    links: Several
    counters: Several


class AnimalRow(Record):
    owner: Long
    card: Long
    need: Long
    food: Long
    burned: Long
    fat: Long
    stores: Long
    points: Long
    fed: Long
    can_eat: Long
    asleep: Long
    slept: Long
    poisoned: Long
    hidden: Long
    traits: Several
    trait_cards: Several
    used: Several
    prey: Several
    counters: Several
    card_counters: Several
    under: Long
    cards_under: Several


class LinkRow(Record):
    trait: Long
    animal: Long
    other: Long


class MoveRow(Record):
    action: Long
    card: Long
    trait: Long
    animal: Long
    other: Long
    fat: Long
    sentence: Long
    partner: Long
    player: Long
    named: Long
    named_end: Long
    option: Long


class ViewRow(Record):
    me: Long
    first: Long
    phase: Long
    round: Long
    last_round: Long
    bank: Long
    deck: Long
    food_dice: Long
    food_bonus: Long
    food_roll: Long
    attacker: Long
    target: Long
    players: Several
    opponents: Several
    animals: Several
    hand: Several
    discards: Several
    barred: Several
    loose: Several


class Observation(Record):
    stream: Long  # of `rng`
    move_span: Several
    table: Annotated[ViewRow, ViewRow.DTYPE]
    players: Annotated[list[PlayerRow], PlayerRow.DTYPE, (MAX_PLAYERS,)]
    animals: Annotated[list[AnimalRow], AnimalRow.DTYPE, (MAX_CARDS,)]  # by the engine's id
    links: Annotated[list[LinkRow], LinkRow.DTYPE, (MAX_CARDS,)]  # by the engine's piece

    # Written once, from the rules.
    listed_for_rules: Long
    phases: Annotated[list[NameRow], NameRow.DTYPE, (max(PHASES) + 1,)]
    actions: Annotated[list[NameRow], NameRow.DTYPE, (max(ACTIONS) + 1,)]
    counters: Annotated[list[NameRow], NameRow.DTYPE, (MAX_COUNTERS,)]
    traits: Annotated[list[TraitRow], TraitRow.DTYPE, (MAX_TRAITS,)]
    cards: Annotated[list[CardRow], CardRow.DTYPE, (MAX_CARD_KINDS,)]

    listed_count: Long
    listed: Annotated[list[int], np.int64, (_MOST_LISTED,)]
    moves: Annotated[list[MoveRow], MoveRow.DTYPE, (MAX_LEGAL_MOVES,)]


def names_in(rules: Rules) -> dict[str, dict[int, str]]:
    """For each array of `Observation` whose rows have names, those names."""
    return {
        "phases": PHASES,
        "actions": ACTIONS,
        "traits": dict(enumerate(trait.name for trait in rules.traits_and_game)),
        "counters": dict(enumerate(name or PLAIN_COUNTER for name in counters_in(rules.traits_and_game))),
        "cards": dict(enumerate(card.name for card in rules.cards)),
    }


def write_rules(observation: Observation, rules: Rules) -> None:
    names = names_in(rules)
    for array in ("phases", "actions", "traits", "counters"):
        for row, name in names[array].items():
            getattr(observation, array)[row].name_hash = hash_of(name)
    for entry, trait in zip(observation.traits, rules.traits, strict=False):
        entry.points, entry.extra_food = trait.points, trait.extra_food
    rows = {name: row for row, name in names["traits"].items()}
    for printed, card in zip(observation.cards, rules.cards, strict=False):
        start = printed.traits.start = observation.listed_for_rules
        end = printed.traits.end = observation.listed_for_rules = start + len(card.traits)
        observation.listed[start:end] = [rows[name] for name in card.traits]

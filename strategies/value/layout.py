"""The rows of the value network, which is two networks in a row.

The first gives each animal's chance to see the round out. The second gives each player's strength from those chances,
and a softmax of the strengths gives their chances to win. Each phase has a page for the last round, and one
for the rounds before.
"""

from typing import Annotated as Scaled
from typing import NamedTuple

from evobalance.strategies.heuristic.features.effects import Abilities
from evobalance.strategies.heuristic.layout import Layout, Summed


class Setting(NamedTuple):
    """One player's place at the table."""

    always: float
    rounds_left: Scaled[float, 0.25]
    next_is_last: float
    seats: Scaled[float, 0.5]
    hunters_take_red: float
    food_each: float
    bank: Scaled[float, 0.4]
    empty_bank: float
    surplus: Scaled[float, 0.2]
    place: float
    distance: float
    to_move: float
    playing: float
    playable: Scaled[float, 0.25]
    tempo: Scaled[float, 0.25]
    opposing_cards: Scaled[float, 0.25]
    wanted: Scaled[float, 0.33]
    fed_chance: float
    spare_chance: float
    chance: float
    animals: Scaled[float, 0.33]
    opposing_hunters: Scaled[float, 0.5]
    pirates: float


class Creature(NamedTuple):
    points: Scaled[float, 0.125]
    share_of_owner: float
    lack: Scaled[float, 0.5]
    fat: Scaled[float, 0.5]
    wanted: Scaled[float, 0.5]
    is_fed: float
    fed_chance: float
    meal_chance: float
    threats: Scaled[float, 0.5]
    danger: float
    risk: float
    prey: Scaled[float, 0.33]
    has_prey: float
    has_own_prey: float
    may_hunt: float
    may_sleep: float
    guarded: float
    poisoned: float
    links: Scaled[float, 0.5]
    cards: Scaled[float, 0.25]


class Survival(NamedTuple):
    always: float
    guess: Scaled[float, 2.0]


class Prospects(NamedTuple):
    """One player, by what should be left of their animals."""

    always: float
    rounds_left: Scaled[float, 0.25]
    next_is_last: float
    deck: Scaled[float, 0.3]
    seats: Scaled[float, 0.5]
    hunters_take_red: float
    playing: float
    distance: float
    place: float
    next_place: float
    points: Scaled[float, 0.1]
    loss: Scaled[float, 0.2]
    doubt: Scaled[float, 0.1]
    all_doubt: Scaled[float, 0.05]
    lead: Scaled[float, 0.125]
    close_lead: Scaled[float, 0.4]
    survivors: Scaled[float, 0.33]
    extinction: float
    best_animal: Scaled[float, 0.1]
    fat: Scaled[float, 0.5]
    need: Scaled[float, 0.2]
    hand: Scaled[float, 0.15]
    tempo: Scaled[float, 0.25]
    opposing_cards: Scaled[float, 0.25]
    quarry: Scaled[float, 0.1]
    discards: Scaled[float, 0.05]


class Assets(NamedTuple):
    always: float
    lead: Scaled[float, 0.15]
    survivors: Scaled[float, 0.33]
    hand: Scaled[float, 0.2]


VALUE = Layout(pages=4)

SETTING = VALUE.signals("survival", "setting", Setting)
OWNERS_CARD = VALUE.signals("survival", "owners_hand", Abilities, Summed.BY_FACE)
OTHERS_CARD = VALUE.signals("survival", "other_hands", Abilities, Summed.BY_FACE)
CREATURE = VALUE.signals("survival", "animal", Creature)
CREATURES_TRAIT = VALUE.signals("survival", "animal_traits", Abilities, Summed.BY_TRAIT)
SURVIVAL = VALUE.effects("survival", "survival", Survival, "")
PROSPECTS = VALUE.signals("strength", "prospects", Prospects)
HELD_CARD = VALUE.signals("strength", "hand", Abilities, Summed.BY_FACE)
SURVIVING_TRAIT = VALUE.signals("strength", "surviving_traits", Abilities, Summed.BY_TRAIT)
ASSETS = VALUE.effects("strength", "assets", Assets, "")

PAGE_ROWS = VALUE.page_rows

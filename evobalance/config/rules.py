"""A validated rule set, with `extends` and `like` resolved."""

from dataclasses import dataclass
from typing import Literal

PlayedOn = Literal["own", "opponent", "any"]
Link = Literal["red", "blue", "protects", "inert"]
ProtectedWhen = Literal["fed", "unfed", "always", "attacker_has_as_many_traits", "attacked", "herd"]


@dataclass(frozen=True)
class Trait:
    """What a trait does. None marks an action that it does not give, where 0 is a value."""

    name: str
    label: str
    points: int = 1
    extra_food: int = 0
    played_on: PlayedOn = "own"
    stackable: bool = False
    droppable: bool = True
    excludes: tuple[str, ...] = ()
    counts_as: tuple[str, ...] = ()  # every other trait that it stands for, directly or through another
    kill_food: int | None = None
    protected_unless: tuple[str, ...] = ()
    hunts_only: tuple[str, ...] = ()
    protected_when: tuple[ProtectedWhen, ...] = ()
    escape_on: int | None = None
    mimics: bool = False
    shed_food: int | None = None
    evades: bool = False
    poisons: bool = False
    scavenges: int = 0
    steals: int = 0
    grazes: int = 0
    stores: int = 0
    sleeps: bool = False
    forages: int = 0
    forages_alone: bool = False
    adds_food: int = 0
    link: Link | None = None


@dataclass(frozen=True)
class Card:
    """A kind of card, with its copies in one deck."""

    name: str
    traits: tuple[str, ...]
    copies: int


@dataclass(frozen=True)
class Dice:
    """A food roll: `count` six-sided dice plus `bonus`."""

    count: int
    bonus: int


@dataclass(frozen=True)
class Switches:
    carnivores_take_red: bool
    refill_needs_empty_hand: bool
    empty_bank_ends_feeding: bool
    mimicry_once_per_round: bool


@dataclass(frozen=True)
class Rules:
    """Cards and traits stand in one canonical order, and the engine numbers them by it."""

    switches: Switches
    hand_size: int
    refill: int
    extra_draw: int
    animal_points: int
    food: tuple[Dice, ...]  # for 2 to 8 players
    cards: tuple[Card, ...]  # only those with copies
    traits: tuple[Trait, ...]

    def __hash__(self) -> int:
        """Rules are keys of caches that tuning looks in thousands of times, and the traits are slow to hash."""
        return hash((self.switches, self.cards, *((trait.points, trait.extra_food) for trait in self.traits)))

    def food_for(self, players: int) -> Dice:
        return self.food[players - 2]


def decks_for(players: int) -> int:
    return 1 if players <= 4 else 2

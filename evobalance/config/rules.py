"""A validated rule set, with `extends` and `like` resolved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Effect, facts_of, nodes_in
from evobalance.config.card_text.classes import CLASSES
from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS

PlayedOn = Literal["own", "opponent", "any", "animal"]
Link = Literal["red", "blue", "protects", "inert", "directed"]
FirstPlayer = Literal["left", "last_place"]
ProtectedWhen = Literal["fed", "unfed", "always", "attacker_has_as_many_traits", "attacked", "herd"]

PLAIN_COUNTER = "plain"  # what cases and plug-ins call a counter that has no name
GAME_TEXT = "game.text"  # the name under which the game's own sentences stand among the traits; no trait can have it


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
    abilities: tuple[Ability, ...] = ()  # the sentences of its text that no key stands for
    # The designer's own words for all that it does, if any. They decide no game, so two wordings are equal.
    wording: str = field(default="", compare=False, repr=False)

    @property
    def is_directed(self) -> bool:
        return self.link in ("protects", "directed")

    @property
    def named(self) -> set[str]:
        """The traits that its text names."""
        facts = (fact for ability in self.abilities for fact in facts_of(ability).items())
        names = {name for path, name in facts if path.endswith(("trait", "defence")) and name not in CLASSES}
        return {*self.excludes, *self.protected_unless, *self.hunts_only, *names}


def as_trait(text: tuple[Ability, ...]) -> tuple[Trait, ...]:
    """The game's own sentences as a trait that is on no card, if there are any."""
    return (Trait(GAME_TEXT, "The game's text", points=0, abilities=text),) if text else ()


def counters_in(traits: Iterable[Trait]) -> list[str]:
    """Their names, by number. That of a plain "counter" is empty."""
    nodes = (node for trait in traits for ability in trait.abilities for node in nodes_in(ability))
    return sorted({node.counter for node in nodes if isinstance(node, Count | Effect) and _is_of_counters(node)})


def _is_of_counters(node: Count | Effect) -> bool:
    return node.kind in (parts.COUNTER_EFFECTS if isinstance(node, Effect) else (parts.COUNTERS, parts.OWN_COUNTERS))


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
    food_before_development: bool = False
    owner_orders_tokens: bool = False


@dataclass(frozen=True)
class ByPlayers:
    """A number for each table of 2 to 8 players, or None where the usual rule holds."""

    numbers: tuple[int | None, ...] = (None,) * (MAX_PLAYERS - MIN_PLAYERS + 1)

    def at(self, players: int) -> int | None:
        return self.numbers[players - MIN_PLAYERS]

    def over(self, earlier: "ByPlayers") -> "ByPlayers":
        """Here 0 removes the earlier number."""
        pairs = zip(self.numbers, earlier.numbers, strict=True)
        return ByPlayers(tuple(old if new is None else new or None for new, old in pairs))


@dataclass(frozen=True)
class Rules:
    """Cards and traits stand in one canonical order, and the engine numbers them by it."""

    switches: Switches
    hand_size: int | tuple[int, ...]  # for all, or by seat
    refill: int
    extra_draw: int
    animal_points: int
    food: tuple[Dice, ...]  # for 2 to 8 players
    cards: tuple[Card, ...]  # only those with copies
    traits: tuple[Trait, ...]

    # House rules. As they stand here, they leave the game as it is.
    hand_limit: int | None = None
    cards_per_round: int | None = None
    traits_per_animal: int | None = None
    animal_limit: int | None = None
    round_points: int = 0
    rounds: int | None = None
    decks: ByPlayers = ByPlayers()
    cards_in_play: ByPlayers = ByPlayers()
    first_player: FirstPlayer = "left"
    text: tuple[Ability, ...] = ()  # the game's own sentences

    def __hash__(self) -> int:
        """Rules are keys of caches that tuning looks in thousands of times, and the traits are slow to hash."""
        return hash((self.switches, self.cards, *((trait.points, trait.extra_food) for trait in self.traits)))

    @property
    def printed(self) -> set[str]:
        """The traits that are on some card."""
        return {trait for card in self.cards for trait in card.traits}

    @property
    def traits_and_game(self) -> tuple[Trait, ...]:
        """All that has sentences, as the engine numbers it."""
        return self.traits + as_trait(self.text)

    def food_for(self, players: int) -> Dice:
        return self.food[players - MIN_PLAYERS]

    def hand_sizes(self, players: int) -> tuple[int, ...]:
        """By seat. The last number given serves the later seats."""
        sizes = self.hand_size if isinstance(self.hand_size, tuple) else (self.hand_size,)
        return (sizes + sizes[-1:] * players)[:players]

    def decks_for(self, players: int) -> int:
        return self.decks.at(players) or (1 if players <= 4 else 2)

    def cards_shuffled(self, players: int) -> int:
        return self.decks_for(players) * sum(card.copies for card in self.cards)

    def cards_used(self, players: int) -> int:
        """The other shuffled cards are set aside unseen."""
        return self.cards_in_play.at(players) or self.cards_shuffled(players)

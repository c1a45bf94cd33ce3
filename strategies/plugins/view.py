"""What a plug-in is given. These names are public: one can be added, but none changed or taken away."""

from __future__ import annotations

from evobalance.sim.rng import fraction, mix
from evobalance.strategies.plugins.handles import WORD, Handle, Named, Several, give_properties
from evobalance.strategies.plugins.observation import Observation

_STREAM = Observation.offset_of("stream") // WORD


class Phase(Named, array="phases"):
    pass


class Action(Named, array="actions"):
    pass


class Trait(Named, array="traits"):
    points: int
    extra_food: int


class Card(Handle, array="cards"):
    traits: Several[Trait]

    def __repr__(self) -> str:
        return self._window.names["cards"][self._row]


class Player(Handle, array="players"):
    seat: int
    score: int
    hand: int
    discards: int
    passed: bool
    animals: Several[Animal]
    links: Several[Link]

    def __repr__(self) -> str:
        return f"P{self.seat}"


class Animal(Handle, array="animals"):
    owner: Player
    card: Card | None
    traits: Several[Trait]
    trait_cards: Several[Card]
    used: Several[Trait]
    prey: Several[Animal]
    points: int
    need: int
    food: int
    burned: int
    fat: int
    stores: int
    fed: bool
    can_eat: bool
    asleep: bool
    slept: bool
    poisoned: bool

    def __repr__(self) -> str:
        """A to Z, then AA, as replays label it."""
        label, number = "", self._row + 1
        while number:
            number, letter = divmod(number - 1, 26)
            label = chr(ord("A") + letter) + label
        return label


class Link(Handle, array="links"):
    trait: Trait
    animal: Animal
    other: Animal

    def __repr__(self) -> str:
        return f"{self.trait} {self.animal} {self.other}"


class Move(Handle, array="moves"):
    action: Action
    card: Card | None
    trait: Trait | None
    animal: Animal | None
    other: Animal | None
    fat: int

    def __repr__(self) -> str:
        """As a case writes it."""
        is_answer = self.action in ("run", "evade", "mimic", "drop")  # whose animal is the target
        words = (self.action, self.trait, None if is_answer else self.animal, self.other, self.fat)
        source = self.card and self.action != "discard" and "from"
        return " ".join(str(word) for word in (*words, source, self.card) if word)


class View(Handle, array="table"):
    me: Player
    players: Several[Player]
    opponents: Several[Player]
    first: Player
    animals: Several[Animal]
    hand: Several[Card]
    discards: Several[Card]
    barred: Several[Trait]
    deck: int
    round: int
    last_round: bool
    phase: Phase
    bank: int
    food_dice: int
    food_bonus: int
    attacker: Animal | None
    target: Animal | None

    def __repr__(self) -> str:
        return f"<view of {self.me}: round {self.round}, {self.phase}>"


class Rng(Handle, array="stream"):
    """Numba compiles these methods too."""

    def random(self) -> float:
        self._words[_STREAM] = mix(self._words[_STREAM], 0)
        return fraction(self._words[_STREAM])

    def randrange(self, stop: int) -> int:
        if stop < 1 or stop != int(stop):
            raise ValueError("rng.randrange takes a whole number, at least 1")
        self._words[_STREAM] = mix(self._words[_STREAM], 0)
        return self._words[_STREAM] % int(stop)


give_properties(Phase, Action, Trait, Card, Player, Animal, Link, Move, View)

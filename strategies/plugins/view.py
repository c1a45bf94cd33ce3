"""What a plug-in is given. These names are public: one can be added, but none changed or taken away."""

from __future__ import annotations

from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, text_of
from evobalance.config.card_text.uses import choice_in_words, use_in_words
from evobalance.sim.rng import fraction, mix
from evobalance.strategies.plugins.handles import WORD, Handle, Named, Several, give_properties
from evobalance.strategies.plugins.observation import Observation

_STREAM = Observation.offset_of("stream") // WORD


class Phase(Named, array="phases"):
    pass


class Action(Named, array="actions"):
    pass


class Counter(Named, array="counters"):
    pass


class Trait(Named, array="traits"):
    points: int
    extra_food: int

    @property
    def text(self) -> str:
        """Only in plain Python."""
        return text_of(self._window.rules.traits_and_game[self._row], self._window.rules)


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
    counters: Several[Counter]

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
    hidden: bool
    counters: Several[Counter]
    card_counters: Several[Counter]
    under: int
    cards_under: Several[Card]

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
    sentence: int
    partner: Animal | None
    player: Player | None
    named: Trait | None
    named_end: Animal | None
    option: int

    @property
    def text(self) -> str:
        """The sentence that a `use` or a `choose` carries out. Only in plain Python."""
        if self.action not in ("use", "choose") or self.trait is None:
            return ""
        rules = self._window.rules
        return sentence_of(
            rules.traits_and_game[self.trait._row].abilities[self.sentence - 1], names_of(rules).by_label
        )

    def __repr__(self) -> str:
        """As a case writes it."""
        if self.action == "use" and self.trait:
            chosen = {"chosen": self.other or self.player, "named": self.named, "end": self.named_end}
            given = {"animal": self.animal, "partner": self.partner, "card": self.card, **chosen}
            return use_in_words(self._window.rules.traits_and_game[self.trait._row], self.sentence - 1, given)
        if self.action == "choose":
            things = {"picked": self.other, "named": self.named, "end": self.named_end, "card": self.card}
            return choice_in_words({"option": self.option, **things})
        if self.action == "claim":
            return f"claim {self.animal} {self.trait}"
        is_answer = self.action in ("run", "evade", "mimic", "drop")  # whose animal is the target
        words = (self.action, self.trait, None if is_answer else self.animal, self.other, self.fat)
        source = self.card and self.action != "discard" and "from"
        return " ".join(
            str(word) for word in (*words, source, self.card, self.named and f"ignoring {self.named}") if word
        )


class View(Handle, array="table"):
    me: Player
    players: Several[Player]
    opponents: Several[Player]
    first: Player
    animals: Several[Animal]
    hand: Several[Card]
    discards: Several[Card]
    barred: Several[Trait]
    loose: Several[Trait]
    deck: int
    round: int
    last_round: bool
    phase: Phase
    bank: int
    food_dice: int
    food_bonus: int
    food_roll: int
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


give_properties(Phase, Action, Counter, Trait, Card, Player, Animal, Link, Move, View)

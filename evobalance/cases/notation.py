"""Moves as cases write them, and the labels of animals."""

import itertools
import string
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from evobalance.cases.values import read_label
from evobalance.config.names import find_card, find_trait, normal, printable, suggest
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.sim import vocabulary as v
from evobalance.sim.moves import repack, unpack
from evobalance.sim.vocabulary import FORMS

_ANSWERS = (v.RUN, v.MIMIC, v.DROP, v.DROP_LINK, v.EVADE)
_VERBS = {form.split()[0]: None for form in FORMS.values()}
_MOST_FAT = 0xFFFF  # that a packed move holds
_MOST_LETTERS = 1000


def _all_labels() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))


class Notation:
    """The names of one game's cards, traits and animals."""

    def __init__(self, rules: Rules, labels: Sequence[str] = ()) -> None:
        self.rules = rules
        self.labels = list(labels)  # by animal id
        self.card = lru_cache(partial(find_card, rules))
        self.trait = lru_cache(partial(find_trait, rules))
        self._unused = (label for label in _all_labels() if label not in labels)

    def label_newborn(self, animal_count: int) -> None:
        self.labels += itertools.islice(self._unused, animal_count - len(self.labels))

    def animal(self, typed: str) -> int:
        label = read_label(typed)
        if label not in self.labels:
            raise InputError(f"there is no animal {printable(label)}. {suggest(label, self.labels)}")
        return self.labels.index(label)

    def write(self, move: int) -> str:
        action, card, trait, animal, other = unpack(move)
        fill = {
            "CARD": lambda: self.rules.cards[card].name,
            "TRAIT": lambda: self.rules.traits[trait].name,
            "A": lambda: self.labels[animal],
            "B": lambda: self.labels[other],
            "N": lambda: str(other),
        }
        return " ".join(fill[word]() if word in fill else word for word in FORMS[action].split())

    def read(self, typed: str, prey: int) -> int:
        """The packed move, legal or not. `prey` is the target of the attack in hand."""
        if len(typed) > _MOST_LETTERS:
            raise InputError("this is far too long for a move.")
        verb, *words = typed.split() or [""]
        verb, card, trait = normal(verb), 0, 0
        if verb not in _VERBS:
            raise InputError(f'unknown move "{printable(verb)}". {suggest(verb, _VERBS)}')
        forms = {action: form for action, form in FORMS.items() if form.split()[0] == verb}
        misread = InputError(f"write it as {' or '.join(forms.values())}.")
        if verb in ("animal", "trait"):
            plain = [word.lower() for word in words]
            if "from" not in plain:
                raise misread
            cut = plain.index("from")
            card, words = self.card(" ".join(words[cut + 1 :])), words[:cut]
        if verb == "discard":
            if not words:
                raise misread
            card, words = self.card(" ".join(words)), []
        if verb in ("trait", "drop"):
            if not words:
                raise misread
            trait, words = self.split_trait(words)
        for action, form in forms.items():
            slots = [word for word in form.split() if word in ("A", "B", "N")]
            if len(slots) == len(words):
                return self._pack(action, card, trait, dict(zip(slots, words, strict=True)), prey)
        raise misread

    def split_trait(self, words: Sequence[str]) -> tuple[int, list[str]]:
        """A trait's name, which may be typed with spaces, and the labels after it."""
        names = [trait.name for trait in self.rules.traits]
        for cut in range(len(words), 0, -1):
            if (name := normal(" ".join(words[:cut]))) in names:
                return names.index(name), list(words[cut:])
        return self.trait(" ".join(word for word in words if word not in self.labels)), []

    def ends(self, trait: int, one: int, other: int) -> tuple[int, int]:
        """Only a link that protects has a direction: the others name the older animal first."""
        is_directed = self.rules.traits[trait].link == "protects"
        return (one, other) if is_directed or one < other else (other, one)

    def _pack(self, action: int, card: int, trait: int, slots: dict[str, str], prey: int) -> int:
        animal = self.animal(slots["A"]) if "A" in slots else prey if action in _ANSWERS else 0
        other = self.animal(slots["B"]) if "B" in slots else animal if action in (v.PLAY_TRAIT, v.DROP) else 0
        if "N" in slots:
            if not (slots["N"].isdecimal() and int(slots["N"]) <= _MOST_FAT):
                raise InputError(f'the fat to burn is a whole number, not "{printable(slots["N"])}".')
            other = int(slots["N"])
        if action == v.PLAY_LINK:
            animal, other = self.ends(trait, animal, other)
        return repack(action, card, trait, animal, other)

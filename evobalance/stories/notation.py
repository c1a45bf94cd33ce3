"""Moves as stories and cases write them."""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache, partial

from evobalance.config.card_text.parts import LIE_LOOSE
from evobalance.config.card_text.uses import NOTHING, choice_in_words, use_in_words
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.names import find_card, find_trait, normal, printable, suggest
from evobalance.config.rules import GAME_TEXT, Rules
from evobalance.errors import InputError
from evobalance.sim import vocabulary as v
from evobalance.sim.moves import (
    FOR_AN_OPTION,
    NO_CARD,
    far_end_of,
    repack,
    unpack,
    unpack_ask,
    unpack_choices,
    unpack_face,
)
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import FORMS
from evobalance.stories.labels import all_labels, read_label

_ANSWERS = (v.RUN, v.MIMIC, v.DROP, v.DROP_LINK, v.EVADE)
_VERBS = {form.split()[0]: None for form in FORMS.values()}
_MOST_FAT = 0xFFFF  # that a packed move holds
_MOST_LETTERS = 1000


def _is_spelt_out(move: int) -> bool:
    action = unpack(move)[0]
    return action in (v.USE, v.CLAIM) or (action == v.ATTACK and unpack_choices(move)[3] != v.NOBODY)


def trait_played_by(rules: Rules, choice: int) -> str:
    """The name of the one that a `choose` plays, if any."""
    face = unpack_face(choice)
    return "" if face == v.NOBODY else rules.cards[unpack(choice)[1]].traits[face]


class Notation:
    """The names of one game's cards, traits and animals."""

    def __init__(self, rules: Rules, game: Game, labels: Sequence[str] = ()) -> None:
        self.rules, self._game = rules, game
        self.labels = list(labels)  # by animal id
        self.card = lru_cache(partial(find_card, rules))
        self.trait = lru_cache(partial(find_trait, rules))
        self._unused = (label for label in all_labels() if label not in labels)

    def label_newborn(self, animal_count: int) -> None:
        self.labels += itertools.islice(self._unused, max(animal_count - len(self.labels), 0))

    def animal(self, typed: str) -> int:
        label = read_label(typed)
        if label not in self.labels:
            raise InputError(f"there is no animal {printable(label)}. {suggest(label, self.labels)}")
        return self.labels.index(label)

    def reading(self, move: int) -> int | str:
        """What `read` gives for it. A move that names a card on the table cannot be packed unless that is there."""
        return self.write(move) if _is_spelt_out(move) else move

    def write(self, move: int | str) -> str:
        if isinstance(move, str):
            return move
        action, card, trait, animal, other = unpack(move)
        if _is_spelt_out(move):
            return self._spell_out(move)
        fill = {
            "CARD": lambda: self.rules.cards[card].name,
            "TRAIT": lambda: self.rules.traits[trait].name,
            "A": lambda: self.labels[animal],
            "B": lambda: self.labels[other],
            "N": lambda: str(other),
        }
        return " ".join(fill[word]() if word in fill else word for word in FORMS[action].split())

    def _spell_out(self, move: int) -> str:
        action, card, number, animal, other = unpack(move)
        trait = self.rules.traits_and_game[number]
        sentence, partner, chosen, named = unpack_choices(move)
        if action == v.CLAIM:
            return f"claim {self.labels[animal]}" + (f" {trait.name}" if len(self._loose_kinds()) > 1 else "")
        words: dict[str, object] = {"animal": trait.name != GAME_TEXT and self.labels[animal]}
        if named != v.NOBODY:
            words["named"] = self.rules.traits[self._game.pieces[named].trait].name
        if action == v.ATTACK:
            return f"attack {self.labels[animal]} {self.labels[other]} ignoring {words['named']}"
        row = self._game.rules.rows[number * MAX_ABILITIES + sentence]
        if named != v.NOBODY and self.rules.traits[self._game.pieces[named].trait].link:
            words["end"] = self.labels[far_end_of(self._game, move)]
        words["card"] = card != NO_CARD and self.rules.cards[card].name
        if played := trait_played_by(self.rules, move):
            words["named"] = played
        if unpack_ask(move) == FOR_AN_OPTION:
            return choice_in_words({"option": partner})
        if unpack_ask(move):
            return choice_in_words(words | {"picked": partner != v.NOBODY and self.labels[partner]})
        if chosen != v.NOBODY:
            words["chosen"] = f"P{chosen + 1}" if row.chooses_player else self.labels[chosen]
        words["partner"] = partner != v.NOBODY and self.labels[partner]
        return use_in_words(trait, sentence, words)

    def _loose_kinds(self) -> list[str]:
        steps = ((trait, step) for trait in self.rules.traits for ability in trait.abilities for step in ability.steps)
        return list({trait.name: None for trait, step in steps if step.kind == LIE_LOOSE})

    def _respell(self, verb: str, words: list[str]) -> str:
        """A move with each of its names checked, and in its one spelling."""
        spelt = [verb]
        while words:
            word = words[0]
            is_trait = normal(word) in (trait.name for trait in self.rules.traits)
            if word in self.labels or (word.upper() in self.labels and not is_trait):
                spelt.append(words.pop(0).upper())
            elif normal(word) == "ignoring" or re.fullmatch(r"[pP][1-8]", word):
                spelt.append(normal(words.pop(0)).replace("p", "P"))
            elif re.fullmatch(rf"[1-9]|{re.escape(GAME_TEXT)}(#[1-9])?", word.lower()) or (
                word.lower() == NOTHING and not is_trait
            ):
                spelt.append(words.pop(0).lower())
            elif "/" in word:
                spelt.append(self.rules.cards[self.card(words.pop(0))].name)
            elif re.fullmatch("[A-Z]{1,2}", word):
                spelt.append(self.labels[self.animal(words.pop(0))])  # which says that there is none
            else:
                trait, words = self.split_trait(" ".join(words).replace("#", " #").split())
                spelt.append(self.rules.traits[trait].name + (words.pop(0) if words and words[0][0] == "#" else ""))
        if verb == "claim" and spelt[2:] == self._loose_kinds() and len(spelt) == 3:
            spelt.pop()
        return " ".join(spelt)

    def read(self, typed: str, prey: int) -> int | str:
        """The move, legal or not, as `reading` gives it. `prey` is the target of the attack in hand."""
        if len(typed) > _MOST_LETTERS:
            raise InputError("this is far too long for a move.")
        verb, *words = typed.split() or [""]
        verb, card, trait = normal(verb), 0, 0
        if verb not in _VERBS:
            raise InputError(f'unknown move "{printable(verb)}". {suggest(verb, _VERBS)}')
        forms = {action: form for action, form in FORMS.items() if form.split()[0] == verb}
        misread = InputError(f"write it as {' or '.join(forms.values())}.")
        if verb in ("use", "claim", "choose") or (verb == "attack" and "ignoring" in map(normal, words)):
            if len(words) < (1 if verb in ("claim", "choose") or GAME_TEXT in typed.lower() else 2):
                raise misread
            return self._respell(verb, words)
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
        if verb in ("trait", "drop", "take"):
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
        """A link without a direction names the older animal first."""
        return (one, other) if self.rules.traits[trait].is_directed or one < other else (other, one)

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

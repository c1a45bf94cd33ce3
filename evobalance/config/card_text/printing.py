"""An ability as a sentence, in the one wording that the grammar prefers."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from evobalance.config.card_text.ability import (
    ALL_CARDS,
    ALL_OTHER_CARDS,
    IMPLIED,
    THIS,
    Ability,
    Effect,
    Facts,
    Who,
    facts_of,
    under,
)
from evobalance.config.card_text.grammar import COUNTER, GRAMMAR, LEAVES, START, TIMES, TRAIT
from evobalance.config.card_text.meaning import could_be_the_watched
from evobalance.config.card_text.parts import EFFECTS, Subject
from evobalance.config.card_text.phrases import Choice, Item, Slot

_SUBJECT = "<subject>"  # follows the words that a verb must agree with
_SUBJECT_PATHS = ("who", "left.who", "chooser", "actor")
_PLURAL_SUBJECTS = ("you", "they", "opponents", "players")
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "shares": "share"}
_MODALS = ("can", "cannot", "may", "must")
_NO_VERBS = ("you", "this", "that", "the", "a", "an", "each", "only", "food", "feeding")
_ZERO_IS_SAID = ("amount", "number", "times")  # any other leaf is left out where it has no value
_THIRD_PERSON = {"be": "is", "have": "has", "pass": "passes", "do": "does", "go": "goes"}
_THERE_ARE_ONE = re.compile(r"there are(?= (?:at least|at most|exactly|more than|fewer than) 1 )")
_SINGULAR = ("1", "a", "an", "one", "another", "each")
# After one of these, "it" could be another animal.
OTHER_ANIMALS = ("another", "other", "attacker", "target", "prey", "carnivore", "animal", "symbiont", "host", "partner")


@dataclass(frozen=True)
class Leaf:
    """A number or a trait in a sentence."""

    path: str
    category: str
    value: int | str


Printed = tuple[str | Leaf, ...]


def sentence_of(ability: Ability, spell: Callable[[str], str]) -> str:
    return in_english([_leaf_text(word, spell) if isinstance(word, Leaf) else word for word in _printed(ability)])


def can_be_said(ability: Ability) -> bool:
    return bool(_printed(ability))


def numbers_in(ability: Ability) -> list[Leaf]:
    return [word for word in _printed(ability) if isinstance(word, Leaf) and word.category not in (TRAIT, COUNTER)]


def in_english(words: Sequence[str]) -> str:
    """Agreement, plurals, "an", "it", commas and the capital."""
    done: list[str] = []
    is_plural = is_third_person = is_bare = False
    for word in words:
        last = done[-1] if done else ""
        if word == _SUBJECT:
            is_third_person = (last not in _PLURAL_SUBJECTS or done[-2:-1] in (["than"], ["as"])) and not is_bare
            continue
        if word == "be~" and last in _PLURAL_SUBJECTS:
            word = "are"
        is_third_person |= word == "choose~" and last not in _PLURAL_SUBJECTS  # "as the attacker's owner chooses"
        if word.endswith("~"):
            word = _THIRD_PERSON.get(word[:-1], word[:-1] + "s") if is_third_person or last == "which" else word[:-1]
        is_third_person, is_bare = False, word.endswith("^") or (is_bare and word != "and")
        if word in _SINGULAR or word.isdecimal() or word in ("of", "no", "many", "most", "fewest", "all"):
            is_plural = word not in _SINGULAR
        elif word in ("more", "fewer") and not last.isdecimal():
            is_plural = True
        if last == "that" and done[-2:-1] in (["animals"], ["carnivores"]):
            word = _PLURAL_VERBS.get(word, word)
        if word == "all" and "cannot" in done[-3:] and last in ("use", "play", "given"):
            continue  # which would read as "not all"
        if last == "a" and word[0] in "aeiouAEIOU":
            done[-1] = "an"
        done.append(word.rstrip("^").replace("(s)", "s" if is_plural else ""))
    text = _with_it(_THERE_ARE_ONE.sub("there is", " ".join(done)).replace(" ,", ","))
    return text[0].upper() + text[1:] + "."


def _with_it(text: str) -> str:
    """After a comma, where this animal is all that has been named."""
    start, comma, rest = text.rpartition(", this animal ")
    others = re.search(rf"\b({'|'.join(OTHER_ANIMALS)})s?\b", start.lower().replace("this animal", "it"))
    return f"{start}, it {rest}" if comma and "this animal" in start.lower() and not others else text


def _leaf_text(leaf: Leaf, spell: Callable[[str], str]) -> str:
    if leaf.category == TIMES:
        return {1: "once", 2: "twice"}.get(int(leaf.value), f"{leaf.value} times")
    return spell(str(leaf.value)) if leaf.category == TRAIT else str(leaf.value)


@lru_cache(maxsize=1024)
def _printed(ability: Ability) -> Printed:
    """Empty if the language has no words for it."""
    has_an_its = any(step.which in (ALL_CARDS, ALL_OTHER_CARDS) for step in ability.steps)
    printer = _Printer(may_imply=not (has_an_its or any(could_be_the_watched(ability, step) for step in ability.steps)))
    words = next((words for words, unsaid in printer.say(START, facts_of(ability), "") if not unsaid), ())
    return _with_one_you(words) if all(map(_is_an_order, ability.effect.chain())) else words


def _is_an_order(effect: Effect) -> bool:
    return EFFECTS[effect.kind].of != Subject.ANIMAL and effect.who in (None, Who(THIS)) and not effect.chooser


def _with_one_you(words: Printed) -> Printed:
    """ "Draw 1 card and score 1 point" needs no second subject."""
    for place in range(len(words) - 3, 0, -1):
        if words[place - 1] in ("and", "or") and words[place : place + 2] == ("you", _SUBJECT):
            words = words if words[place + 2] in ("have~", "be~", "cannot") else words[:place] + words[place + 2 :]
    return words


def _is_english(category: str, words: Printed) -> bool:
    """Not "to cannot eat", "to you get" or "to have it be poisoned". The grammar has other ways to say those."""
    if category == "infinitive":
        has_a_verb_of_its_own = words[0] == "have^" and (words[-1] in ("poisoned", "cured", "wake~") or "die~" in words)
        return not (words[0] in _NO_VERBS or has_a_verb_of_its_own or any(word in _MODALS for word in words))
    return category != "own_effects" or words[0] not in (*_MODALS, "pass~", "return~")


@cache
def _readings(category: str, may_imply: bool) -> list[tuple[Facts, tuple[Item, ...]]]:
    """A phrase that leaves its animal unsaid is about this one, where no other could be meant."""
    phrases = [
        phrase.saying({"who.kind": THIS}) if may_imply and phrase.facts.get("who.kind") == IMPLIED else phrase
        for phrase in GRAMMAR[category]
    ]
    return [(phrase.facts, reading) for phrase in phrases for reading in phrase.readings()]


@dataclass(frozen=True)
class _Printer:
    may_imply: bool

    def say(self, category: str, facts: Facts, path: str) -> Iterator[tuple[Printed, Facts]]:
        """Each way to say some of the facts in this category, with those that are left."""
        for said, items in _readings(category, self.may_imply):
            if all(facts.get(key) == value for key, value in said.items()):
                ways = self._items(items, {key: value for key, value in facts.items() if key not in said}, path)
                yield from (way for way in ways if _is_english(category, way[0]))

    def _items(self, items: tuple[Item, ...], facts: Facts, path: str) -> Iterator[tuple[Printed, Facts]]:
        if not items:
            yield (), facts
            return
        for start, left in self._item(items[0], facts, path):
            for end, unsaid in self._items(items[1:], left, path):
                yield start + end, unsaid

    def _item(self, item: Item, facts: Facts, path: str) -> Iterator[tuple[Printed, Facts]]:
        if not isinstance(item, Slot):
            yield item.ways[0] if isinstance(item, Choice) else (item,), facts
            return
        rest = {key: value for key, value in facts.items() if not f"{key}.".startswith(f"{item.path}.")}
        if item.category in LEAVES:
            if item.path in facts or item.path.endswith(_ZERO_IS_SAID):
                yield (Leaf(path + item.path, item.category, facts.get(item.path, 0)),), rest
        elif not item.path:
            yield from self.say(item.category, facts, path)
        else:
            own = frozenset(under(facts, item.path).items())
            if (words := _wholly(self, item.category, own, f"{path}{item.path}.")) is not None:
                yield (*words, _SUBJECT) if item.path in _SUBJECT_PATHS else words, rest


@lru_cache(maxsize=4096)
def _wholly(printer: _Printer, category: str, facts: frozenset[tuple[str, Any]], path: str) -> Printed | None:
    """Remembered, or an ability that has no words would take seconds to fail."""
    return next((words for words, unsaid in printer.say(category, dict(facts), path) if not unsaid), None)

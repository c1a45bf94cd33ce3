"""Checks a reading against the typed words themselves, whatever senses and frames led to it. One that fails is neither
made nor offered."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from evobalance.config.card_text import ability as a
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.doubts import AGAINST_ANY
from evobalance.config.card_text.english.rewriting import reminders_in, without_brackets
from evobalance.config.card_text.english.syntax import Syntax
from evobalance.config.card_text.english.tables import Line, sections
from evobalance.config.card_text.meaning import dice_in
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.reading import Reading
from evobalance.config.card_text.words import Names

_TRAIT = re.compile(r'"(\w+)"')
# Numbers that a reading gives in another form: "3 instead of 2", "1-3" or "only 1".
_RECAST = re.compile(
    r"instead|\bdi[ce]|roll|result|only|both|pair|link|round|time|once|twice|^\d|\d ?[-–:]|need|eat|kill"
)
# Traits for which the strict wording has words of its own.
_IN_OTHER_WORDS = {"carnivorous": "carnivor", "fat_tissue": "fat", "piracy": "robbed|steal", "running": "escape"}
_IN_OTHER_WORDS |= {"poisonous": "poison", "grazing": "graze", "scavenger": "scaveng", "hibernation": "sleep"}
_A_CHOICE = re.compile(r"\b(?:one of|choose|chosen|choice|target)\b")


class Fault(NamedTuple):
    letters: tuple[int, int] | None = None  # of the typed words that the reading has lost
    is_slight: bool = False  # it may still be the card that was meant, and so is offered


def fault_in(reading: Reading, text: str, names: Names, mended: str = "") -> Fault | None:
    """The gravest. `text` is respelt, and `mended` is the version of it that was read."""
    return min(_faults(reading, text, names, mended), key=lambda fault: fault.is_slight, default=None)


def _faults(reading: Reading, text: str, names: Names, mended: str) -> Iterator[Fault]:
    said, tables = " ".join(sentence_of(ability, names.by_name) for ability in reading).lower(), sections("accounts")
    for line in tables["phrases"]:
        if (found := line.pattern.search(text)) and not _has_trace(line, said):
            yield Fault(found.span(), is_slight=bool(line.cost))
    yield from (Fault(letters) for letters, trace in reminders_in(text) if not re.search(trace, said))
    is_lost = not all(re.search(trace, said) for trace in _traces(text, names))
    is_added = any(line.pattern.search(said) and not _has_trace(line, f"{text} | {mended}") for line in tables["read"])
    if is_lost or is_added or _repeats_itself(reading) or any(_is_narrowed(one, text) for one in reading):
        yield Fault()


def _has_trace(line: Line, text: str) -> bool:
    return bool(line.words and re.search(line.words, text))


@lru_cache(maxsize=512)
def _traces(text: str, names: Names) -> tuple[str, ...]:
    text = Syntax(without_brackets(text), names, (), 1).without_filler()
    traits = (f"{name}|{_IN_OTHER_WORDS.get(name, name)}" for name in _TRAIT.findall(text) if names.find(name))
    numbers = (
        () if _RECAST.search(text) else (rf"\b{number}\b" for number in re.findall(r"\b[3-9]\b|\b[1-9]\d\b", text))
    )
    return *traits, *numbers, *(line.words for line in sections("accounts")["words"] if line.pattern.search(text))


def _repeats_itself(reading: Reading) -> bool:
    deeds = [
        replace(ability, effect=replace(effect, then=None, is_or=False, is_else=False))
        for ability in reading
        for effect in ability.effect.chain()
    ]
    return len(set(deeds)) < len(deeds)


def _is_narrowed(ability: Ability, text: str) -> bool:
    """After a trigger, a ban is against one chosen animal. And "otherwise" is for all tests, not just a die."""
    bans = (step.whom for step in ability.steps if step.lasts and step.kind in AGAINST_ANY)
    is_chosen = any(whom and whom.kind == a.ONE for whom in bans) and not _A_CHOICE.search(text)
    has_more_tests = dice_in(ability) and ability.condition and ability.condition.next
    return is_chosen or bool(has_more_tests and any(step.is_else for step in ability.steps))

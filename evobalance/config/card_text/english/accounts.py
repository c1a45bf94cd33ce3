"""Checks a reading against the typed words themselves, whatever senses and frames led to it."""

import re
from dataclasses import replace
from functools import lru_cache

from evobalance.config.card_text.english.syntax import Syntax
from evobalance.config.card_text.english.tables import sections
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


def accounts_for(reading: Reading, text: str, names: Names) -> bool:
    """Whether each trait, number, denial, party and thing of the game in the text has left a trace in the reading."""
    said = " ".join(sentence_of(ability, names.by_name) for ability in reading).lower()
    return all(re.search(trace, said) for trace in _traces(text, names))


def adds_to(reading: Reading, text: str, names: Names) -> bool:
    """Whether it does the same thing twice, or has a die, a party or a thing that the text does not speak of."""
    said = " ".join(sentence_of(ability, names.by_name) for ability in reading).lower()
    deeds = [
        replace(ability, effect=replace(effect, then=None, is_else=False))
        for ability in reading
        for effect in ability.effect.chain()
    ]
    causes = (line.words for line in sections("accounts")["read"] if line.pattern.search(said))
    return len(set(deeds)) < len(deeds) or not all(re.search(cause, text) for cause in causes)


@lru_cache(maxsize=512)
def _traces(text: str, names: Names) -> tuple[str, ...]:
    text = Syntax(text, names, (), 1).without_filler()
    traits = (f"{name}|{_IN_OTHER_WORDS.get(name, name)}" for name in _TRAIT.findall(text) if names.find(name))
    numbers = (
        () if _RECAST.search(text) else (rf"\b{number}\b" for number in re.findall(r"\b[3-9]\b|\b[1-9]\d\b", text))
    )
    return *traits, *numbers, *(line.words for line in sections("accounts")["typed"] if line.pattern.search(text))

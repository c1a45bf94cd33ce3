"""Carries a change of a card into the words in which its designer wrote it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from evobalance.config.card_text import keys, parts
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.passages import passages_in
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text
from evobalance.config.card_text.words import NUMBERS, Names, TextError, sentences_in
from evobalance.config.rules import Rules, Trait

_REMARKS = [keys.NO_ABILITY, parts.EFFECTS[parts.YOU_OWN_IT].example]
_TIMES = ("once", "twice")
_TYPED_NUMBER = re.compile(rf"\b(?:\d+|an?|once|twice|{'|'.join(NUMBERS)})\b", re.IGNORECASE)
_LIMIT = re.compile(r"\b(?:once|twice|\d+ times) (?:a|per|each|in each) (turn|round|game)\b", re.IGNORECASE)
_KIND = r"(?!(?:and|or|for|from|of|on|to|per|each)\b)[\w-]+ "  # as in "2 new blue tokens"
_COUNTED = re.compile(rf"^(\W*(?:{_KIND}){{0,2}}?)(card|token|point|animal|creature|trait|counter|time)s?\b", re.I)


def reworded(trait: Trait, rules: Rules, text: str) -> str:
    """`text` is a new text for the trait, in our wording. The result means the same, in its designer's words."""
    return in_own_words(trait.wording, [f"{one}." for one in sentences_in(text)], names_of(rules)) or text


def in_own_words(words: str, sentences: Sequence[str], names: Names) -> str:
    """The words, changed as little as will make them say our sentences. Empty if they cannot be."""
    try:
        passages = [(passage, _said(passage.abilities, names)) for passage in passages_in(words, names)]
    except TextError:
        return ""
    missing, stale = [sentence for sentence in sentences if sentence not in _REMARKS], []
    for passage, said in passages:
        if set(said) <= set(missing):
            missing = _without(missing, said)
        else:
            stale.append((passage, said))
    if not (stale or missing):
        return words
    for passage, said in reversed(stale):
        typed = words[passage.start : passage.end]
        changed, now = next(_changes(typed, said, missing, names), ("", []))
        words, missing = words[: passage.start] + changed + words[passage.end :], _without(missing, now)
    words = words.strip()
    words = " ".join([words if not missing or words[-1:] in ".!" else f"{words}.", *missing]).strip()
    with suppress(TextError):
        if sorted(_said(read_text(words, names), names)) == sorted(_without(sentences, _REMARKS)):
            return words
    return ""


def _said(abilities: Sequence[Ability], names: Names) -> list[str]:
    return _without([sentence_of(ability, names.by_label) for ability in abilities], _REMARKS)


def _without(sentences: Sequence[str], others: Sequence[str]) -> list[str]:
    left = list(sentences)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _changes(typed: str, said: list[str], wanted: list[str], names: Names) -> Iterator[tuple[str, list[str]]]:
    """Each change of the typed words that reads as some of the wanted sentences, with those."""
    for sentence in wanted:
        numbers = dict.fromkeys(re.findall(r"\d+|[Oo]nce|[Tt]wice", sentence))
        for limited in dict.fromkeys((typed, _with_limit(typed, sentence))):
            for changed in (limited, *(one for number in numbers for one in _with_number(limited, number.lower()))):
                with suppress(TextError):
                    now = _said(read_text(changed, names), names)
                    if len(now) == len(said) and not _without(now, wanted):
                        yield changed, now


def _with_limit(typed: str, sentence: str) -> str:
    if not (limit := _LIMIT.match(sentence)):
        return typed
    if own := _LIMIT.search(typed):
        return typed[: own.start(1)] + limit[1] + typed[own.end(1) :]
    return f"{limit[0]}, {typed[0].lower()}{typed[1:]}"


def _with_number(typed: str, number: str) -> Iterator[str]:
    """In place of each of its numbers in turn."""
    for found in _TYPED_NUMBER.finditer(typed):
        if number in _TIMES and found[0].lower() not in _TIMES:
            continue
        is_spelt = found[0].lower() in NUMBERS and number.isdigit() and int(number) < len(NUMBERS)
        new = NUMBERS[int(number)] if is_spelt else number
        new += " times" if found[0].lower() in _TIMES and number.isdigit() else ""
        rest = _COUNTED.sub(r"\1\2" if number == "1" else r"\1\2s", typed[found.end() :])
        yield typed[: found.start()] + (new.capitalize() if found[0][0].isupper() else new) + rest

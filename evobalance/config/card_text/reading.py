"""Reads a sentence exactly, or refuses it and says what would work."""

import difflib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from evobalance.config import limits
from evobalance.config.card_text.ability import Ability, ability_from
from evobalance.config.card_text.advice import advice_on, as_advised
from evobalance.config.card_text.doubts import Doubt, crosses_a_comma, doubts_about, is_about_another
from evobalance.config.card_text.grammar import TRAIT
from evobalance.config.card_text.idioms import as_meant
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parser import Parse, StuckError, quick_readings_of, readings_of
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.subjects import with_implied, with_subjects
from evobalance.config.card_text.wording import Wording
from evobalance.config.card_text.words import (
    MOST_LETTERS_SHOWN,
    Names,
    TextError,
    Word,
    is_number,
    sentences_in,
    stem,
    vocabulary,
    words_in,
)
from evobalance.config.names import printable

_MOST_WORDS_SHOWN = 24
_MOST_WORDS_TRIED = 12  # where more can follow, the right one would be luck
_MOST_EXAMPLES_TRIED = 4
_MOST_WORDS_PARSED = 400  # in all the mended sentences, which bounds the wait for a refusal
_LEAF_NAMES = {"<number>": "a number", "<times>": '"once" or "N times"', "<trait>": "the name of a trait"}
_LEAF_NAMES |= {"<counter>": "the name of a counter"}
_SAME_SENSE = dict.fromkeys(("no", "cannot", "never", "unles"), "not") | dict.fromkeys(("minu", *"‐‒–—"), "-")
_INDENT = "\n    "
_EXAMPLES = [part.example for table in (TRIGGERS, EFFECTS) for part in table.values()]
_CLAUSES = sorted({clause for example in _EXAMPLES for one in sentences_in(example) for clause in one.split(", ")})


@lru_cache(maxsize=2048)
def read_sentence(sentence: str, names: Names, before: Ability | None = None, *, is_printed: bool = False) -> Ability:
    """`before` is the sentence before. One that we printed means just what the grammar says, and is not doubted."""
    words = words_in(sentence, names)
    if len(words) > limits.MAX_WORDS:
        raise TextError(f"a sentence of {len(words)} words is past the limit of {limits.MAX_WORDS}. Split it.")
    while True:
        try:
            return _one_reading(sentence, words, readings_of(words), names, before, is_printed)
        except StuckError as stuck:
            # A word of the language, such as "scavenger", is a trait's name where it can be nothing else.
            word = words[stuck.place] if "<trait>" in stuck.expected and stuck.place < len(words) else None
            name = word and not word.kind and names.find(str(word.value))
            if not (word and name):
                span = next(((at.start, at.end) for at in words[stuck.place :] or words[-1:]), None)
                raise TextError(_stuck_message(sentence, words, stuck, names), span) from None
            words[stuck.place] = replace(word, stem="", kind=TRAIT, value=name)


def _one_reading(
    sentence: str, words: Sequence[Word], parses: list[Parse], names: Names, before: Ability | None, is_printed: bool
) -> Ability:
    doubts: dict[Ability, Doubt | None] = {}
    problems = []
    for parse in parses:
        wording = Wording(sentence, tuple(words), parse.spans)
        said = with_subjects(ability_from(parse.facts), wording)
        ability = with_implied(said) if is_printed else as_meant(with_implied(said))
        if crosses_a_comma(said, wording):
            problems.append(['only a player can do that. Name the player, such as "the target\'s owner"'])
        elif found := list(problems_of(ability)):
            problems.append(found)
        elif doubts.get(ability, True):  # one way to say it that is clear is enough
            follows_another = before is not None and is_about_another(before)
            doubts[ability] = None if is_printed else next(doubts_about(said, wording, follows_another), None)
    if not doubts:
        fewest = min(problems, key=len)
        raise TextError(f"this has no meaning: {fewest[0]}.{_INDENT}{printable(sentence, MOST_LETTERS_SHOWN)}")
    if doubt := next(filter(None, doubts.values()), None):
        raise TextError(_doubt_message(sentence, doubt, names), doubt.letters)
    if len(doubts) > 1:
        both = "".join(_INDENT + _shown([ability], names) for ability in list(doubts)[:2])
        raise TextError(f"this can be read in more than one way. Reword it, or split it:{both}")
    return next(iter(doubts))


def _doubt_message(sentence: str, doubt: Doubt, names: Names) -> str:
    start, end = doubt.letters
    lines = [doubt.remedy] if doubt.remedy else []
    lines += (
        f"{'Or' if place else 'You may mean'}: {_shown(reading, names)}" for place, reading in enumerate(doubt.readings)
    )
    problem = f'"{printable(sentence[start:end])}" {doubt.reason}:'
    return problem + _marked(sentence, start, end) + "".join(_INDENT + line for line in lines)


def _stuck_message(sentence: str, words: Sequence[Word], stuck: StuckError, names: Names) -> str:
    if stuck.place < len(words):
        start, end = words[stuck.place].start, words[stuck.place].end
        problem = f'"{printable(sentence[start:end])}" is not understood here:'
    else:
        start, end, problem = len(sentence) + 1, len(sentence) + 2, "the sentence stops too soon:"
    shown = sorted(
        vocabulary()[word] for word in stuck.expected - _LEAF_NAMES.keys() if word == "1" or not is_number(word)
    )
    more = len(shown) - _MOST_WORDS_SHOWN
    typed = sentence[start:end].casefold()
    nearest = sorted(shown, key=lambda word: -difflib.SequenceMatcher(None, typed, word).ratio())[:_MOST_WORDS_SHOWN]
    leaves = [name for leaf, name in _LEAF_NAMES.items() if leaf in stuck.expected]
    choices = ", ".join([*leaves, *sorted(nearest)]) + (f", and {more} more" if more > 0 else "")
    return (
        f"{problem}{_marked(sentence, start, end)}"
        f"{''.join(_INDENT + advice for advice in advice_on(sentence))}"
        f"{_INDENT}What can follow: {choices or 'only the end of the sentence'}."
        f"{_INDENT}The nearest sentence that works: {_nearest_sentence(sentence, words, stuck, names)}"
    )


def _marked(sentence: str, start: int, end: int) -> str:
    before = printable(sentence[max(start - MOST_LETTERS_SHOWN, 0) : start], MOST_LETTERS_SHOWN)
    marked = printable(sentence[start:end])
    after, gap = printable(sentence[end:], MOST_LETTERS_SHOWN), " " * (len(before) + (start > len(sentence)))
    return f"{_INDENT}{before}{marked}{after}{_INDENT}{gap}{'^' * max(len(marked), 1)}"


def _nearest_sentence(sentence: str, words: Sequence[Word], stuck: StuckError, names: Names) -> str:
    for mended in islice(_mended(sentence, words, stuck, names), _MOST_WORDS_PARSED // (len(words) + 1)):
        tried = words_in(mended, names)
        with suppress(TextError):
            if _essentials(tried) == _essentials(words) and (parses := quick_readings_of(tried)):
                return _shown([_one_reading(mended, tried, parses, names, None, False)], names)
    return max(_EXAMPLES, key=lambda example: _likeness(sentence, example))


def _essentials(words: Sequence[Word]) -> list[str]:
    """The numbers, signs and denials. A sentence without one of them is another card."""
    stems = (_SAME_SENSE.get(word.stem, re.sub(r"\D*(\d+).*", r"\1", word.stem)) for word in words)
    return [one for one in stems if one in _SAME_SENSE.values() or (is_number(one) and one != "1")]


def _likeness(typed: str, example: str) -> float:
    """The share of their letters that is in words that both have, so that short words count for little."""
    one, other = ([stem(word.strip(".")) for word in text.split()] for text in (typed, example))
    blocks = difflib.SequenceMatcher(None, one, other).get_matching_blocks()
    shared = sum(len(word) for start, _, size in blocks for word in one[start : start + size])
    return shared / sum(map(len, one + other))


def _mended(sentence: str, words: Sequence[Word], stuck: StuckError, names: Names) -> Iterator[str]:
    """The sentence as advised, respelled, with one word changed, left out or put in, or with one clause changed."""
    yield as_advised(sentence)
    known = [*vocabulary().values(), *map(names.by_label, names.labels)]
    by_case = {word.casefold(): word for word in known}
    respelled = sentence
    for word in reversed(words):
        if not word.kind and word.stem not in vocabulary():
            near = difflib.get_close_matches(str(word.value), by_case, n=1, cutoff=0.7)
            respelled = respelled[: word.start] + (by_case[near[0]] if near else "") + respelled[word.end :]
    yield respelled
    start, end = (
        (words[stuck.place].start, words[stuck.place].end) if stuck.place < len(words) else (len(sentence),) * 2
    )
    yield sentence[:start] + sentence[end:]
    followers = sorted(stuck.expected - _LEAF_NAMES.keys())
    for expected in followers if len(followers) <= _MOST_WORDS_TRIED else ():
        yield f"{sentence[:start]} {vocabulary()[expected]} {sentence[start:]}"
        yield f"{sentence[:start]} {vocabulary()[expected]} {sentence[end:]}"
    before, _, opening = sentence[:start].rpartition(",")
    ending, _, after = sentence[start:].partition(",")
    for clause in sorted(_CLAUSES, key=lambda clause: -_likeness(opening + ending, clause))[:_MOST_EXAMPLES_TRIED]:
        if (before or after) and _likeness(opening + ending, clause):
            yield f"{before}, {clause}, {after}"


def _shown(abilities: Sequence[Ability], names: Names) -> str:
    return " ".join(sentence_of(ability, names.by_label) for ability in abilities)

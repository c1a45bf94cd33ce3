"""Help with a sentence while it is typed: the words that can follow, and where a mistake lies."""

import re
from functools import cache
from itertools import pairwise

from evobalance.config import limits
from evobalance.config.card_text.parser import StuckError, full_readings_of
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.card_text.reading import read_sentence
from evobalance.config.card_text.words import (
    Names,
    TextError,
    Word,
    is_number,
    sentences_in,
    tidy,
    vocabulary,
    words_in,
)
from evobalance.stories.story import Json

_NO_WORD = Word("", "", "", 0, 0)  # at which the parser says what it wanted
_LEAVES = {"<number>": ("1", "2", "3"), "<times>": ("once", "twice")}
_USUAL_STARTS = ("when", "if", "once", "as", "this", "at")


def next_words(typed: str, names: Names) -> Json:
    """`typed` ends at the caret. The words begin as its last one does, if that is only half typed."""
    sentence = re.split(r"(?<!roll a die)[.!]", typed, flags=re.IGNORECASE)[-1]
    partial = re.search(r"[\w'’]*$", sentence[-200:])[0]  # type: ignore[index]
    words = list(words_in(tidy(sentence.removesuffix(partial)), names))
    expected: set[str] = set()
    try:
        full_readings_of([*words[: limits.MAX_WORDS], _NO_WORD])
    except StuckError as stuck:
        expected = stuck.expected if stuck.place == len(words) else set()
    leaves = _LEAVES | {"<trait>": tuple(map(names.by_label, names.labels))}
    stems = [stem for stem in expected if stem in vocabulary() and (stem == "1" or not is_number(stem))]
    found = {_usual_forms().get((words[-1].stem if words else "", stem), vocabulary()[stem]) for stem in stems}
    found |= {word for leaf, own in leaves.items() if leaf in expected for word in own}
    fitting = [word for word in found if word.casefold().startswith(partial.casefold())]
    fitting.sort(key=lambda word: (not words and word not in _USUAL_STARTS, word[0].isupper(), word))
    return {"words": fitting}


@cache
def _usual_forms() -> dict[tuple[str, str], str]:
    """By a stem and the one before it. The parser would take "this animal die", but a person would not write it."""
    examples = [part.example for table in (TRIGGERS, EFFECTS) for part in table.values()]
    return {
        (before.stem, word.stem): text[word.start : word.end]
        for text in reversed(examples)
        for before, word in pairwise(words_in(text, Names({})))
        if text[word.start : word.end].isalpha() and not is_number(word.stem)
    }


def mistake_in(text: str, names: Names) -> Json | None:
    """The first. Its `start` and `end` count the letters of `text`."""
    tidied, offset, before = tidy(text), 0, None
    for sentence in sentences_in(text)[: limits.MAX_SENTENCES]:
        offset = tidied.index(sentence, offset)
        try:
            before = read_sentence(sentence, names, before)
        except TextError as error:
            start, end = (_place_in(text, tidied[: offset + end]) for end in error.span or (0, len(sentence)))
            lines = [line.strip() for line in str(error).splitlines()]
            # The page marks the place and offers the words itself.
            advice = [line for line in lines[3 if error.span else 1 :] if line != sentence and "can follow" not in line]
            message = " ".join([lines[0].rstrip(":.") + ".", *advice])
            return {
                "start": start + len(text[start:end]) - len(text[start:end].lstrip()),
                "end": end,
                "message": message,
            }
        offset += len(sentence)
    return None


def _place_in(text: str, tidied_start: str) -> int:
    """Tidying changes the spaces, and little else."""
    letters = [place + 1 for place, letter in enumerate(text) if not letter.isspace()]
    count = min(len(tidied_start.replace(" ", "")), len(letters))
    return letters[count - 1] if count else 0

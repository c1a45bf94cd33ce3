"""Help with a sentence while it is typed: the words that can follow, and where a mistake lies."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from evobalance.config import limits
from evobalance.config.card_text.parser import words_after
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.card_text.trait_text import refusal_of
from evobalance.config.card_text.words import (
    Names,
    is_number,
    sentences_in,
    tidy,
    vocabulary,
    words_in,
)
from evobalance.reports.text.words import capital
from evobalance.stories.story import Json

_LEAVES = {"<number>": ("1", "2", "3"), "<times>": ("once", "twice")}
_OFFER = re.compile(r"\n +(?:You may mean|Or): ")
_USUAL_STARTS = ("when", "if", "once", "as", "this", "at")


def next_words(typed: str, names: Names) -> Json:
    """`typed` ends at the caret. The words begin as its last one does, if that is only half typed."""
    sentence = re.split(r"(?<!roll a die)[.!]", typed, flags=re.IGNORECASE)[-1]
    partial = re.search(r"[\w'’]*$", sentence[-200:])[0]  # type: ignore[index]
    words = list(words_in(tidy(sentence.removesuffix(partial)), names))
    expected = words_after(words[: limits.MAX_WORDS])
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


def mistake_in(text: str, names: Names, followers: Sequence[str]) -> Json | None:
    """The first. Its places count the letters of `text`. `followers` are the `next_words` at its end."""
    if not (refusal := refusal_of(text, names)):
        return None
    (start, end), last = refusal.span, text[refusal.span[0] :].casefold()
    is_half_typed = last not in map(str.casefold, followers) and any(w.casefold().startswith(last) for w in followers)
    found = {"start": start, "end": end, "message": capital(" ".join([refusal.problem, *refusal.advice]))}
    found |= {"offers": refusal.offers, "passage": refusal.passage}
    return found | {"is_unfinished": refusal.is_unfinished or (bool(last) and is_half_typed)}


def mistake_of_card(message: str, text: str) -> Json:
    """One that shows only with the whole card. Its offers can be clicked, if the sentence that it quotes is found."""
    told, *offers = _OFFER.split(message.removeprefix("Text: "))
    quoted = [line.strip() for line in told.splitlines()[1:] if line.strip() and line.strip() in text]
    if not offers or not (quoted or len(sentences_in(text)) == 1):
        return {"start": 0, "end": 0, "message": capital(message.removeprefix("Text: "))}
    sentence = re.search(rf"{re.escape(quoted[0])}[.!]?" if quoted else ".+", text, re.DOTALL)
    return {"start": 0, "end": 0, "message": capital(told), "offers": offers, "passage": sentence and sentence.span()}

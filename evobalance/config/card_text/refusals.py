"""What a designer is told of a text that was not read: as data for the studio, and as a message."""

import difflib
import re
from dataclasses import dataclass

from evobalance.config.card_text.words import MOST_LETTERS_SHOWN, TextError, is_number, vocabulary
from evobalance.config.names import printable

_MOST_WORDS_SHOWN = 24
_LEAF_NAMES = {"<number>": "a number", "<times>": '"once" or "N times"', "<trait>": "the name of a trait"}
_LEAF_NAMES |= {"<counter>": "the name of a counter"}
_INDENT = "\n    "


@dataclass(frozen=True)
class Refusal:
    """Its places count the letters of the whole text, as it was typed."""

    problem: str
    span: tuple[int, int]  # the words at fault
    passage: tuple[int, int]  # what an offer would take the place of
    advice: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()  # in our wording, the likeliest first
    expected: frozenset[str] | None = None  # stems and leaves that could stand at `span`
    is_unfinished: bool = False  # all so far is understood, and more words could end it


class RefusalError(TextError):
    def __init__(self, refusal: Refusal, text: str) -> None:
        super().__init__(_message(refusal, text))
        self.refusal = refusal


def with_offers(message: str, offers: tuple[str, ...]) -> str:
    return message + "".join(f"{_INDENT}{'Or' if place else 'You may mean'}: {one}" for place, one in enumerate(offers))


def located(letters: tuple[int, int], rewritten: str, typed: str) -> tuple[int, int]:
    """Where these letters of the rewritten text stood as it was typed."""
    ours, theirs = (list(re.finditer(r"[^\W_]+|[^\w\s\"]", text)) for text in (rewritten, typed))
    marked = [place for place, word in enumerate(ours) if word.end() > letters[0] and word.start() < letters[1]]
    if not marked or not theirs:
        return len(typed), len(typed)
    places = []
    now, then = ([word[0].casefold() for word in words] for words in (ours, theirs))
    matcher = difflib.SequenceMatcher(None, now, then, autojunk=False)
    for change, start, end, first, last in matcher.get_opcodes():
        for place in (place for place in marked if start <= place < end):
            places += [first + place - start] if change == "equal" else [first, max(last - 1, first)]
    return theirs[min(*places, len(theirs) - 1)].start(), theirs[min(max(places), len(theirs) - 1)].end()


def _message(refusal: Refusal, text: str) -> str:
    (first, last), (start, end) = refusal.passage, refusal.span
    before = _one_line(text[max(first, start - MOST_LETTERS_SHOWN) : start])
    marked, after = _one_line(text[start:end]), _one_line(text[end:last])
    lines = [before + marked + after]
    if refusal.span != refusal.passage:
        lines.append(" " * (len(before) + (start == end)) + "^" * max(len(marked), 1))
    lines += refusal.advice
    if refusal.expected is not None and not refusal.offers:
        lines.append(f"What can follow: {_choices(refusal.expected, marked.casefold())}.")
    heading = refusal.problem if refusal.span == refusal.passage else refusal.problem.rstrip(".") + ":"
    return with_offers(heading + "".join(_INDENT + line for line in lines), refusal.offers)


def _one_line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text), MOST_LETTERS_SHOWN)


def _choices(expected: frozenset[str], typed: str) -> str:
    shown = sorted(vocabulary()[word] for word in expected - _LEAF_NAMES.keys() if word == "1" or not is_number(word))
    more = len(shown) - _MOST_WORDS_SHOWN
    nearest = sorted(shown, key=lambda word: -difflib.SequenceMatcher(None, typed, word).ratio())[:_MOST_WORDS_SHOWN]
    leaves = [name for leaf, name in _LEAF_NAMES.items() if leaf in expected]
    choices = ", ".join([*leaves, *sorted(nearest)]) + (f", and {more} more" if more > 0 else "")
    return choices or "only the end of the sentence"

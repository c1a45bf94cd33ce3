"""A sentence as it was typed, with the phrase of the grammar that took each word."""

import re
from dataclasses import dataclass

from evobalance.config.card_text.parser import Span
from evobalance.config.card_text.words import Word


@dataclass(frozen=True)
class Wording:
    sentence: str
    words: tuple[Word, ...]
    spans: tuple[Span, ...]

    def typed(self, place: int) -> str:
        """One word, in lower case."""
        return self.words[place].typed

    def before(self, place: int) -> str:
        """What was typed between this word and the one before, and has no part in the parse."""
        return self.sentence[self.words[place - 1].end if place else 0 : self.words[place].start]

    def letters(self, start: int, end: int) -> tuple[int, int]:
        """Where these words stand in the sentence."""
        return self.words[start].start, self.words[end - 1].end

    def has_mark_before(self, place: int) -> bool:
        """A comma, or other punctuation."""
        return bool(re.search(r"[^\w\s]", self.before(place)))

    def of(self, *categories: str) -> list[Span]:
        return [span for span in self.spans if span.category in categories]

    def at(self, path: str) -> Span | None:
        """The whole of what was typed for these facts."""
        return next((span for span in self.spans if span.path == path), None)

    def around(self, place: int) -> list[Span]:
        """The innermost comes last."""
        return [span for span in self.spans if span.start <= place < span.end]


def effect_path(place: int) -> str:
    """Of one of a sentence's effects, counted from 0."""
    return ".".join(["effect", *["then"] * place])

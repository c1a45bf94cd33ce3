"""Reads the tables of wordings. A line is `pattern => words`, or `pattern ?> words` for a guess.

A pattern is a regular expression for whole words. `<NAME>` is one from `patterns.txt`, and `~` a verb's ending.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

_LINE = re.compile(r"(?P<pattern>.*) (?P<arrow>=>|\?>) ?(?P<words>.*)")
_EDGE = r"""(?:(?<![\w'"])|(?![\w'"]))"""


class Sense(NamedTuple):
    """Other words for these letters of a text."""

    start: int
    end: int
    words: str
    is_guess: bool


@dataclass(frozen=True)
class Line:
    source: str
    words: str
    is_guess: bool

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(f"{_EDGE}(?:{expanded(self.source).replace('~', '(?:e?s)?')}){_EDGE}")

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return self.pattern.finditer(text)

    def said(self, match: re.Match[str]) -> str:
        has_ending = re.match(r"\w*[^\Ws]s\b", match[0])
        return match.expand(self.words.replace(r"\x20", " ").replace("~", "s" if has_ending else ""))

    def applied(self, text: str) -> str:
        return " ".join(self.pattern.sub(self.said, text).split())


@cache
def table(name: str) -> tuple[Line, ...]:
    found = filter(None, map(_LINE.fullmatch, _lines(name)))
    return tuple(Line(line["pattern"], line["words"], line["arrow"] == "?>") for line in found)


def expanded(pattern: str) -> str:
    return re.sub(r"<([A-Z]+)>", lambda name: expanded(_patterns()[name[1]]), pattern)


@cache
def known_words() -> frozenset[str]:
    """Those that the tables give a sense."""
    sources = (line.source for name in ("spelling", "clauses", "senses") for line in table(name))
    return frozenset(
        word for source in sources for word in re.findall(r"[a-z]{2,}", re.sub(r'"[\w|(?:)]+"', "", source))
    )


@cache
def _patterns() -> dict[str, str]:
    return dict(line.split(" = ", 1) for line in _lines("patterns"))


def _lines(name: str) -> Iterator[str]:
    text = files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))

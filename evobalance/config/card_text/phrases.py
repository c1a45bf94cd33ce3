"""The notation in which the language is defined. One phrase serves both to read and to print.

word            letter case, "the", commas and the ending "s" make no difference
token(s)        printed with an "s" after a plural number
get~            a verb, printed to agree with its subject
(a|b|)          any one of these; the first is printed
[a|b]           may be left out, and is not printed unless it holds a slot
{path:category} a slot: any phrase of that category, whose facts go under the path; * is for no path
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from evobalance.config.card_text.ability import Facts

_TOKEN = re.compile(r"\{[^}]*\}|[\w'\"~^]+(?:\(s\))?|\S")


@dataclass(frozen=True)
class Slot:
    path: str  # empty for *
    category: str


@dataclass(frozen=True)
class Choice:
    ways: tuple[tuple[str, ...], ...]  # of words; the first is printed


Item = str | Slot | Choice


@dataclass(frozen=True)
class Phrase:
    text: str
    facts: Facts = field(default_factory=dict)  # that its words alone say

    def saying(self, facts: Facts) -> "Phrase":
        return phrase(self.text, {**self.facts, **facts})

    def readings(self) -> list[tuple[Item, ...]]:
        """With each of its optional slots, and without."""
        readings: list[tuple[Item, ...]] = [()]
        for ways in _ways(iter(_TOKEN.findall(self.text))):
            readings = [start + way for start in readings for way in ways]
        return readings

    def plain(self) -> str:
        """As a sentence, if it has no slot."""
        ways = (item.ways[0] if isinstance(item, Choice) else (str(item),) for item in self.readings()[0])
        return " ".join(word for way in ways for word in way).capitalize() + "."


def phrase(text: str, facts: Mapping[str, Any] | None = None) -> Phrase:
    return Phrase(text, {path: value for path, value in (facts or {}).items() if value})


def _ways(tokens: Iterator[str]) -> Iterator[list[tuple[Item, ...]]]:
    """For each stretch of a phrase, the ways in which it can go."""
    for token in tokens:
        if token not in "([":
            yield [(_item(token),)]
            continue
        ways: list[tuple[str, ...]] = [()]
        while (inner := next(tokens)) not in ")]":
            ways = [*ways, ()] if inner == "|" else [*ways[:-1], (*ways[-1], inner)]
        if any(word.startswith("{") for word in ways[0]):
            yield [tuple(map(_item, ways[0])), ()]
        else:
            yield [(Choice(((), *ways) if token == "[" else tuple(ways)),)]


def _item(token: str) -> Item:
    if not token.startswith("{"):
        return token
    path, category = token[1:-1].split(":")
    return Slot(path.strip("*"), category)

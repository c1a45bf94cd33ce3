"""Reads the tables. A line is a pattern, an arrow and what the pattern stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from evobalance.config.card_text.english.roles import FALLBACK, GUESS

_LINE = re.compile(r"(?P<pattern>.*?)(?:(?:^| )(?P<arrow>[=!+?])(?P<later>-?\d*)> ?(?P<words>.*))?")
_COSTS = {"=": 0, "!": -FALLBACK, "+": FALLBACK, "?": GUESS}
_EDGE = r"""(?:(?<![\w'"])|(?![\w'"]))"""


@dataclass(frozen=True)
class Line:
    source: str
    words: str
    cost: int

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """In a table of regular expressions, which match whole words."""
        return re.compile(f"{_EDGE}(?:{self.source}){_EDGE}")

    def applied(self, text: str) -> str:
        return " ".join(self.pattern.sub(self.words.replace(r"\x20", " "), text).split())


@cache
def table(name: str) -> tuple[Line, ...]:
    return tuple(map(_line, _lines(name)))


@cache
def sections(name: str) -> dict[str, list[Line]]:
    """Each begins with a line such as `noun:`."""
    found: dict[str, list[Line]] = {}
    for line in _lines(name):
        if re.fullmatch(r"\w+:", line):
            lines = found.setdefault(line[:-1], [])
        else:
            lines.append(_line(line))
    return found


def _line(text: str) -> Line:
    line = _LINE.fullmatch(text)
    assert line
    return Line(line["pattern"], line["words"] or "", _COSTS[line["arrow"] or "="] + int(line["later"] or 0))


def _lines(name: str) -> Iterator[str]:
    text = files(__package__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))

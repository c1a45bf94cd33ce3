"""A parser that tries only the phrases whose words the sentence has. It finds the same readings, much sooner.

Lark has no option for this, so it is done to a copy of the Earley parser's table of predictions.
"""

import copy
from functools import cache
from typing import Any

from lark import Lark


def pruned(parser: Lark, terminals: set[str]) -> Any:
    """It has the `parse` of the parser, but its errors do not list all that could follow."""
    possible, kept = set(terminals), set()
    waiting = [rule for rule in _rules(parser) if rule[2] <= terminals]
    while ready := [rule for rule in waiting if rule[3] <= possible]:
        waiting = [rule for rule in waiting if not rule[3] <= possible]
        possible |= {origin for _, origin, *_ in ready}
        kept |= {number for number, *_ in ready}
    front = copy.copy(parser.parser)
    front.parser = copy.copy(front.parser)
    front.parser.predictions = _Predictions(front.parser.predictions, kept)
    return front


class _Predictions(dict[Any, list[Any]]):
    def __init__(self, whole: dict[Any, list[Any]], kept: set[int]) -> None:
        self._whole, self._kept = whole, kept

    def __missing__(self, symbol: Any) -> list[Any]:
        return self.setdefault(symbol, [rule for rule in self._whole[symbol] if id(rule) in self._kept])


@cache
def _rules(parser: Lark) -> list[tuple[int, str, set[str], set[str]]]:
    """Each rule's identity, what it makes, and the terminals and the other symbols that it needs."""
    return [
        (
            id(rule),
            str(rule.origin.name),
            {str(symbol.name) for symbol in rule.expansion if symbol.is_term},
            {str(symbol.name) for symbol in rule.expansion if not symbol.is_term},
        )
        for rule in parser.rules
    ]

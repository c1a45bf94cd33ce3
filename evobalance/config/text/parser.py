"""Every reading that the grammar has for some words, found by Lark's Earley parser."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeGuard

from lark import Lark, Token, Tree, UnexpectedEOF, UnexpectedToken
from lark.lexer import Lexer

from evobalance.config.text.ability import Facts
from evobalance.config.text.grammar import GRAMMAR, LEAVES, NUMBER, START
from evobalance.config.text.phrases import Choice, Item, Slot
from evobalance.config.text.pruning import pruned
from evobalance.config.text.words import Word, is_number, stem, vocabulary

_UNKNOWN, _CHOICE = "UNKNOWN", "choice_"


@dataclass
class StuckError(Exception):
    place: int  # of the first word that cannot follow; past the last, if the sentence stops too soon
    expected: set[str]  # stems, and leaves of the grammar


def readings_of(words: Sequence[Word]) -> list[Facts]:
    return quick_readings_of(words) or full_readings_of(words)


def quick_readings_of(words: Sequence[Word]) -> list[Facts]:
    """None, if the words are no sentence."""
    try:
        return _facts(pruned(_parser(), {token.type for token in _Words(None).lex(words)}).parse(list(words)))
    except (UnexpectedToken, UnexpectedEOF):
        return []


def full_readings_of(words: Sequence[Word]) -> list[Facts]:
    """Slower, but says where it is stuck."""
    try:
        return _facts(_parser().parse(list(words)))
    except UnexpectedToken as error:
        raise StuckError(error.token.start_pos or 0, _stems(error.expected)) from None
    except UnexpectedEOF as error:
        raise StuckError(len(words), _stems(error.expected)) from None


class _Words(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, words: Any) -> Iterator[Token]:  # type: ignore[override]
        for place, word in enumerate(words):
            is_known = word.stem in vocabulary()
            yield Token(_terminal(word.stem) if is_known else word.kind.upper() or _UNKNOWN, word.value, place)


@cache
def _parser() -> Lark:
    # A number that some phrase spells out, such as "a", is a terminal of its own.
    numbers = [_terminal(word) for word in vocabulary() if is_number(word)]
    rules = {leaf: [leaf.upper(), *numbers * (leaf == NUMBER)] for leaf in LEAVES}
    for name, (category, _, items) in _forms().items():
        rules.setdefault(category, []).append(f"{' '.join(_symbol(item, rules) for item in items)} -> {name}")
    lines = [f"{name}: " + "\n | ".join(ways) for name, ways in rules.items()]
    lines.append(f"%declare {' '.join([*map(_terminal, vocabulary()), *map(str.upper, LEAVES)])}")
    return Lark("\n".join(lines), start=START, parser="earley", lexer=_Words, ambiguity="explicit")


@cache
def _forms() -> dict[str, tuple[str, Facts, tuple[Item, ...]]]:
    forms = [
        (of, phrase.facts, items)
        for of, phrases in GRAMMAR.items()
        for phrase in phrases
        for items in phrase.readings()
    ]
    return {f"form{number}": form for number, form in enumerate(forms)}


def _terminal(word: str) -> str:
    return f"W_{word.upper()}"


def _stems(terminals: Any) -> set[str]:
    return {name.removeprefix("W_").lower() if name.startswith("W_") else f"<{name.lower()}>" for name in terminals}


def _symbol(item: Item, rules: dict[str, list[str]]) -> str:
    """A choice of words gets a rule of its own, which Lark would otherwise multiply out."""
    if isinstance(item, Slot):
        return item.category
    ways = item.ways if isinstance(item, Choice) else ((item,),)
    spelled = sorted({" ".join(_terminal(stem(word)) for word in way if stem(word)) for way in ways})
    if len(spelled) == 1:
        return spelled[0]
    name = _CHOICE + "_or_".join(spelled).replace("W_", "").replace(" ", "_").lower()
    rules[name] = spelled
    return name


def _facts(tree: Tree[Token]) -> list[Facts]:
    if tree.data in LEAVES:
        return [{"": tree.children[0].value}]  # type: ignore[union-attr]
    branches = [_facts(child) for child in tree.children if _is_slot(child)]
    if tree.data == "_ambig":
        return _distinct([facts for branch in branches for facts in branch])
    _, said, items = _forms()[tree.data]
    paths = [item.path for item in items if isinstance(item, Slot)]
    readings = []
    for filled in itertools.product(*branches):
        inner = {
            f"{path}.{key}".strip("."): value
            for path, facts in zip(paths, filled, strict=True)
            for key, value in facts.items()
        }
        readings.append({key: value for key, value in {**said, **inner}.items() if value})
    return _distinct(readings)


def _is_slot(child: Any) -> TypeGuard[Tree[Token]]:
    if isinstance(child, Tree) and child.data == "_ambig":
        return _is_slot(child.children[0])
    return isinstance(child, Tree) and not child.data.startswith(_CHOICE)


def _distinct(readings: Sequence[Facts]) -> list[Facts]:
    return list({frozenset(facts.items()): facts for facts in readings}.values())

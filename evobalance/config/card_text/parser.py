"""Every reading that the grammar has for some words, found by Lark's Earley parser."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeGuard

from lark import Lark, Token, Tree, UnexpectedEOF, UnexpectedToken
from lark.lexer import Lexer

from evobalance.config.card_text.ability import Facts
from evobalance.config.card_text.grammar import GRAMMAR, LEAVES, NUMBER, START
from evobalance.config.card_text.phrases import Choice, Item, Slot
from evobalance.config.card_text.pruning import pruned
from evobalance.config.card_text.words import TextError, Word, is_number, stem, unmarked, vocabulary

_UNKNOWN, _CHOICE = "UNKNOWN", "choice_"
_MOST_READINGS = 64  # of one stretch of words; each unclear clause doubles them


class Span(NamedTuple):
    """The words that one phrase of the grammar took."""

    category: str
    path: str  # under which its facts stand
    start: int
    end: int


class Parse(NamedTuple):
    facts: Facts
    spans: tuple[Span, ...]  # each before those within it


@dataclass
class StuckError(Exception):
    place: int  # of the first word that cannot follow; past the last, if the sentence stops too soon
    expected: set[str]  # stems, and leaves of the grammar


def readings_of(words: Sequence[Word]) -> list[Parse]:
    return quick_readings_of(words) or full_readings_of(words)


def quick_readings_of(words: Sequence[Word]) -> list[Parse]:
    """None, if the words are no sentence."""
    try:
        return _parses(pruned(_parser(), {token.type for token in _Words(None).lex(words)}).parse(list(words)), {})
    except (UnexpectedToken, UnexpectedEOF):
        return []


def full_readings_of(words: Sequence[Word]) -> list[Parse]:
    """Slower, but says where it is stuck."""
    try:
        return _parses(_parser().parse(list(words)), {})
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
    rules = {leaf: [leaf.upper()] for leaf in LEAVES} | {NUMBER: [NUMBER.upper(), *numbers]}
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
    spelled = sorted({" ".join(_terminal(stem(unmarked(word))) for word in way if stem(word)) for way in ways})
    if len(spelled) == 1:
        return spelled[0]
    name = _CHOICE + "_or_".join(spelled).replace("W_", "").replace(" ", "_").lower()
    rules[name] = spelled
    return name


def _parses(tree: Tree[Token], known: dict[int, list[Parse]]) -> list[Parse]:
    """`known` holds the subtrees that readings share."""
    if id(tree) not in known:
        found: dict[frozenset[tuple[str, Any]], Parse] = {}
        for parse in _each_parse(tree, known):
            found.setdefault(frozenset(parse.facts.items()), parse)
            if len(found) > _MOST_READINGS:
                raise TextError("this can be read in too many ways. Split it into shorter sentences.")
        known[id(tree)] = list(found.values())
    return known[id(tree)]


def _each_parse(tree: Tree[Token], known: dict[int, list[Parse]]) -> Iterator[Parse]:
    if tree.data in LEAVES:
        yield Parse({"": tree.children[0].value}, (Span(str(tree.data), "", *_extent(tree)),))  # type: ignore[union-attr]
        return
    branches = [_parses(child, known) for child in tree.children if _is_slot(child)]
    if tree.data == "_ambig":
        yield from itertools.chain(*branches)
        return
    category, said, items = _forms()[tree.data]
    paths = [item.path for item in items if isinstance(item, Slot)]
    for filled in itertools.product(*branches):
        facts, spans = dict(said), [Span(category, "", *_extent(tree))]
        for path, inner in zip(paths, filled, strict=True):
            facts |= {f"{path}.{key}".strip("."): value for key, value in inner.facts.items()}
            spans += (span._replace(path=f"{path}.{span.path}".strip(".")) for span in inner.spans)
        yield Parse({key: value for key, value in facts.items() if value}, tuple(spans))


def _extent(node: Tree[Token] | Token) -> tuple[int, int]:
    """Empty where a choice of words was left out."""
    if isinstance(node, Token):
        return node.start_pos or 0, (node.start_pos or 0) + 1
    parts = [extent for extent in map(_extent, node.children[: 1 if node.data == "_ambig" else None]) if extent[1]]
    return (parts[0][0], parts[-1][1]) if parts else (0, 0)


def _is_slot(child: Any) -> TypeGuard[Tree[Token]]:
    if isinstance(child, Tree) and child.data == "_ambig":
        return _is_slot(child.children[0])
    return isinstance(child, Tree) and not child.data.startswith(_CHOICE)

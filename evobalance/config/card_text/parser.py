"""Every reading that a grammar has for some words, by recursive descent with a memo.

The words are a lattice: beside those that were typed, other ways may lead from one place to another, at a cost.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from evobalance.config.card_text.ability import Facts
from evobalance.config.card_text.grammar import GRAMMAR, LEAVES, START
from evobalance.config.card_text.phrases import Choice, Item, Phrase, Slot
from evobalance.config.card_text.words import TextError, Word, stem, unmarked

GUESS = 100  # the cost of a way that may change the meaning; one that cannot costs 1
_TOO_COSTLY = 3 * GUESS
_MOST_READINGS = 64  # of one stretch of words; each unclear clause doubles them


class Span(NamedTuple):
    """The words that one phrase of the grammar took."""

    category: str
    path: str  # under which its facts stand
    start: int
    end: int


class Parse(NamedTuple):
    cost: int
    facts: Facts
    words: tuple[Word, ...]
    spans: tuple[Span, ...]  # each before those within it


class Way(NamedTuple):
    """Words that can stand for the typed ones from `start` up to `end`. Either may be none."""

    start: int
    end: int
    words: Sequence[Word]
    cost: int


class Stuck(NamedTuple):
    place: int  # of the first word that cannot follow; past the last, if the sentence stops too soon
    expected: frozenset[str]  # stems, and leaves of the grammar such as "<number>"


class _Form(NamedTuple):
    facts: Facts
    items: tuple[Slot | tuple[tuple[str, ...], ...], ...]  # words are each the ways to spell them, in stems
    cost: int


class Grammar:
    def __init__(self, extra: Mapping[str, Sequence[Phrase]]) -> None:
        """The strict grammar, and extra phrases that cost 1."""
        self._extra = extra
        self.forms = cache(self._forms)

    def _forms(self, category: str) -> list[_Form]:
        return [
            _Form(phrase.facts, tuple(map(_spelt, items)), cost)
            for cost, phrases in enumerate((GRAMMAR[category], self._extra.get(category, ())))
            for phrase in phrases
            for items in phrase.readings()
        ]


STRICT = Grammar({})


def readings_of(words: Sequence[Word], ways: Iterable[Way] = (), grammar: Grammar = STRICT) -> list[Parse]:
    """The cheapest first."""
    return list(Chart(words, ways, grammar).parses())


def words_after(words: Sequence[Word]) -> frozenset[str]:
    stuck = Chart(words, (), STRICT).stuck()
    return stuck.expected if stuck.place == len(words) else frozenset()


_Tree = tuple[tuple[Any, ...], ...]  # of words, and of slots each with its tree
_Found = dict[tuple[int, frozenset[tuple[str, Any]]], tuple[int, _Tree]]  # by the node reached, and the facts


class Chart:
    """Place P of the typed words is two nodes: 2P, and 2P + 1 once words have been put in there, or not."""

    def __init__(self, words: Sequence[Word], ways: Iterable[Way], grammar: Grammar) -> None:
        self._grammar, self._last = grammar, 2 * len(words) + 1
        self._edges: dict[int, list[tuple[Word, int, int]]] = defaultdict(list)
        self._skips: dict[int, list[tuple[int, int]]] = {
            2 * place: [(2 * place + 1, 0)] for place in range(len(words) + 1)
        }
        self._places = [node // 2 for node in range(self._last + 1)]
        self._expected: dict[int, set[str]] = defaultdict(set)
        self._known: dict[tuple[str, int], _Found] = {}
        self._steps: dict[int, dict[str, list[tuple[Word, int, int]]]] = {}
        for way in (*(Way(place, place + 1, [word], 0) for place, word in enumerate(words)), *ways):
            self._add(way)

    def parses(self) -> Iterator[Parse]:
        whole = [
            (cost + rest, facts, tree)
            for (node, facts), (cost, tree) in self._phrases(START, 0).items()
            if (rest := self._reach(node).get(self._last)) is not None
        ]
        for cost, facts, tree in sorted(whole, key=lambda found: found[0]):
            words: list[Word] = []
            spans = tuple(_spans(START, "", tree, words))
            yield Parse(cost, dict(facts), tuple(words), spans)

    def stuck(self) -> Stuck:
        ends = [node for node, _ in self._phrases(START, 0)]
        place = max(self._places[node] for node in (*self._expected, *ends))
        there = (stems for node, stems in self._expected.items() if node <= self._last and node // 2 == place)
        return Stuck(place, frozenset().union(*there))

    def _add(self, way: Way) -> None:
        node, last = (2 * way.start + 1, 2 * way.end) if way.start < way.end else (2 * way.start, 2 * way.start + 1)
        if not way.words:
            self._skips.setdefault(node, []).append((last, way.cost))
        for count, word in enumerate(way.words, 1):
            self._places.append(way.start)
            following = last if count == len(way.words) else len(self._places) - 1
            self._edges[node].append((word, following, way.cost if count == 1 else 0))
            node = following

    def _reach(self, node: int) -> dict[int, int]:
        """The nodes that can be reached without a word, each with the cost."""
        costs = {node: 0}
        for start in range(node, self._last):
            for end, cost in self._skips.get(start, ()) if start in costs else ():
                costs[end] = min(costs.get(end, _TOO_COSTLY), costs[start] + cost)
        return costs

    def _words(self, node: int, wanted: str) -> Sequence[tuple[Word, int, int]]:
        if node not in self._steps:
            steps = self._steps.setdefault(node, {})
            for start, before in self._reach(node).items():
                for word, end, cost in self._edges.get(start, ()):
                    for name in (word.stem, f"<{word.kind}>"):
                        steps.setdefault(name, []).append((word, end, before + cost))
        self._expected[node].add(wanted)
        return self._steps[node].get(wanted, ())

    def _phrases(self, category: str, node: int) -> _Found:
        if (category, node) not in self._known:
            found: _Found = {}
            if category in LEAVES:
                for word, end, cost in self._words(node, f"<{category}>"):
                    _keep(found, (end, frozenset({("", word.value)})), cost, ((word,),))
            for form in () if category in LEAVES else self._grammar.forms(category):
                for end, cost, facts, tree in self._filled(form, node):
                    _keep(found, (end, frozenset(fact for fact in facts.items() if fact[1])), cost, tree)
            self._known[category, node] = _cheapest(found)
        return self._known[category, node]

    def _filled(self, form: _Form, start: int) -> list[tuple[int, int, Facts, _Tree]]:
        states: list[tuple[int, int, Facts, _Tree]] = [(start, form.cost, form.facts, ())]
        for item in form.items:
            if isinstance(item, Slot):
                states = [
                    (end, cost + more, {**facts, **_under(item.path, inner)}, (*tree, (item, branch)))
                    for node, cost, facts, tree in states
                    for (end, inner), (more, branch) in self._phrases(item.category, node).items()
                    if cost + more < _TOO_COSTLY
                ]
            else:
                states = [
                    (end, cost + more, facts, (*tree, words))
                    for node, cost, facts, tree in states
                    for end, (more, words) in self._spellings(item, node).items()
                ]
            if not states:
                break
        return states

    def _spellings(self, ways: tuple[tuple[str, ...], ...], start: int) -> dict[int, tuple[int, tuple[Word, ...]]]:
        """The cheapest to each node."""
        found: dict[int, tuple[int, tuple[Word, ...]]] = {}
        for stems in ways:
            paths: list[tuple[int, int, tuple[Word, ...]]] = [(start, 0, ())]
            for wanted in stems:
                paths = [
                    (end, cost + more, (*words, word))
                    for node, cost, words in paths
                    for word, end, more in self._words(node, wanted)
                ]
                if not paths:
                    break
            for end, cost, words in paths:
                _keep(found, end, cost, words)
        return found


def _keep(found: dict[Any, Any], key: Any, cost: int, words: Any) -> None:
    if key not in found or cost < found[key][0]:
        found[key] = cost, words


def _cheapest(found: _Found) -> _Found:
    if len(found) <= _MOST_READINGS:
        return found
    kept: _Found = {}
    counts: dict[int, int] = defaultdict(int)
    for key, (cost, tree) in sorted(found.items(), key=lambda one: one[1][0]):
        counts[key[0]] += 1
        if counts[key[0]] <= _MOST_READINGS:
            kept[key] = cost, tree
        elif not cost:
            raise TextError("this can be read in too many ways. Split it into shorter sentences.")
    return kept


def _under(path: str, facts: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {f"{path}.{key}".strip("."): value for key, value in facts}


def _spelt(item: Item) -> Slot | tuple[tuple[str, ...], ...]:
    if isinstance(item, Slot):
        return item
    ways = item.ways if isinstance(item, Choice) else ((item,),)
    return tuple(dict.fromkeys(tuple(filter(None, (stem(unmarked(word)) for word in way))) for way in ways))


def _spans(category: str, path: str, tree: _Tree, words: list[Word]) -> list[Span]:
    """Adds the tree's words to `words`."""
    start, inner = len(words), []
    for branch in tree:
        if branch and isinstance(slot := branch[0], Slot):
            inner += _spans(slot.category, f"{path}.{slot.path}".strip("."), branch[1], words)
        else:
            words += branch
    return [Span(category, path, start, len(words)), *inner]

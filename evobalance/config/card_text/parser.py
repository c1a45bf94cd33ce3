"""Every reading that the grammar has for some words, by recursive descent with a memo."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from evobalance.config.card_text.ability import Facts
from evobalance.config.card_text.grammar import GRAMMAR, LEAVES, START
from evobalance.config.card_text.phrases import Choice, Item, Slot
from evobalance.config.card_text.words import TextError, Word, stem, unmarked

_MOST_READINGS = 64  # of one stretch of words; each unclear clause doubles them


class Span(NamedTuple):
    """The words that one phrase of the grammar took."""

    category: str
    path: str  # under which its facts stand
    start: int
    end: int


class Parse(NamedTuple):
    cost: int  # the number of words that are read in another way
    facts: Facts
    words: tuple[Word, ...]
    spans: tuple[Span, ...]  # each before those within it


class Way(NamedTuple):
    """Another word that the typed ones from `start` up to `end` can be."""

    start: int
    end: int
    word: Word


class Stuck(NamedTuple):
    place: int  # of the first word that cannot follow; past the last, if the sentence stops too soon
    expected: frozenset[str]  # stems, and leaves of the grammar such as "<number>"


class _Form(NamedTuple):
    facts: Facts
    items: tuple[Slot | tuple[tuple[str, ...], ...], ...]  # words are each the ways to spell them, in stems


@cache
def _forms(category: str) -> list[_Form]:
    return [_Form(one.facts, tuple(map(_spelt, items))) for one in GRAMMAR[category] for items in one.readings()]


def readings_of(words: Sequence[Word]) -> list[Parse]:
    return list(Chart(words).parses())


def words_after(words: Sequence[Word]) -> frozenset[str]:
    stuck = Chart(words).stuck()
    return stuck.expected if stuck.place == len(words) else frozenset()


_Tree = tuple[tuple[Any, ...], ...]  # of words, and of slots each with its tree
_Found = dict[tuple[int, frozenset[tuple[str, Any]]], tuple[int, _Tree]]  # by the place reached, and the facts


class Chart:
    def __init__(self, words: Sequence[Word], ways: Iterable[Way] = ()) -> None:
        self._last = len(words)
        self._steps: dict[tuple[int, str], list[tuple[Word, int, int]]] = defaultdict(list)
        self._expected: dict[int, set[str]] = defaultdict(set)
        self._known: dict[tuple[str, int], _Found] = {}
        typed = (Way(place, place + 1, word) for place, word in enumerate(words))
        for cost, some in enumerate((typed, ways)):
            for start, end, word in some:
                for name in (word.stem, f"<{word.kind}>"):
                    self._steps[start, name].append((word, end, cost))

    def parses(self, category: str = START) -> Iterator[Parse]:
        """The cheapest first."""
        for (end, facts), (cost, tree) in sorted(self._phrases(category, 0).items(), key=lambda one: one[1][0]):
            if end == self._last:
                words: list[Word] = []
                spans = tuple(_spans(category, "", tree, words))
                yield Parse(cost, dict(facts), tuple(words), spans)

    def stuck(self) -> Stuck:
        ends = [end for end, _ in self._phrases(START, 0)]
        place = max((*self._expected, *ends))
        return Stuck(place, frozenset(self._expected.get(place, ())))

    def _words(self, place: int, wanted: str) -> Sequence[tuple[Word, int, int]]:
        self._expected[place].add(wanted)
        return self._steps.get((place, wanted), ())

    def _phrases(self, category: str, place: int) -> _Found:
        if (category, place) not in self._known:
            found: _Found = {}
            if category in LEAVES:
                for word, end, cost in self._words(place, f"<{category}>"):
                    _keep(found, (end, frozenset({("", word.value)})), cost, ((word,),))
            for form in () if category in LEAVES else _forms(category):
                for end, cost, facts, tree in self._filled(form, place):
                    _keep(found, (end, frozenset(fact for fact in facts.items() if fact[1])), cost, tree)
            self._known[category, place] = _cheapest(found)
        return self._known[category, place]

    def _filled(self, form: _Form, start: int) -> list[tuple[int, int, Facts, _Tree]]:
        states: list[tuple[int, int, Facts, _Tree]] = [(start, 0, form.facts, ())]
        for item in form.items:
            if isinstance(item, Slot):
                states = [
                    (end, cost + more, {**facts, **_under(item.path, inner)}, (*tree, (item, branch)))
                    for place, cost, facts, tree in states
                    for (end, inner), (more, branch) in self._phrases(item.category, place).items()
                ]
            else:
                states = [
                    (end, cost + more, facts, (*tree, words))
                    for place, cost, facts, tree in states
                    for end, (more, words) in self._spellings(item, place).items()
                ]
            if not states:
                break
        return states

    def _spellings(self, ways: tuple[tuple[str, ...], ...], start: int) -> dict[int, tuple[int, tuple[Word, ...]]]:
        """The cheapest to each place."""
        found: dict[int, tuple[int, tuple[Word, ...]]] = {}
        for stems in ways:
            paths: list[tuple[int, int, tuple[Word, ...]]] = [(start, 0, ())]
            for wanted in stems:
                paths = [
                    (end, cost + more, (*words, word))
                    for place, cost, words in paths
                    for word, end, more in self._words(place, wanted)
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

"""Sorts the pieces of one sentence into its deeds, its tests, its times and the notes that go with each."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from evobalance.config.card_text.ability import Facts
from evobalance.config.card_text.english.roles import GUESS, Piece, Pieces
from evobalance.config.card_text.parser import Chart
from evobalance.config.card_text.words import Names, words_in

_T = TypeVar("_T")
_DEEDS = ("do", "ransom", "price")  # "unless they discard a card" is a ransom, and "by discarding a card" a price
_TESTS = ("if", "unless", "until", "face")
_OF_A_DEED = ("lasts", "per", "most", "chooser", "may", "with", "ignoring", "now")
_MISSES = {"at least": "fewer than", "at most": "more than", "more than": "at most", "fewer than": "at least"}


class UnreadError(Exception):
    """These pieces make no ability."""


def needed(value: _T | None) -> _T:
    if not value:
        raise UnreadError
    return value


@dataclass
class Clause:
    kind: str
    words: str
    joints: set[str]  # before it
    place: int  # the number of deeds before it
    notes: dict[str, str] = field(default_factory=dict)


class Draft:
    def __init__(self, pieces: Pieces, names: Names) -> None:
        self.deeds: list[Clause] = []
        self.tests: list[Clause] = []
        self.times: list[Clause] = []
        self.notes: dict[str, str] = {}
        self.cost = 0
        self._names = names
        self._joints: set[str] = set()
        self._tests_before_a_time = 0
        self._waiting: dict[str, str] = {}  # notes for the next deed
        for place, (kind, words) in enumerate(pieces):
            if kind in _OF_A_DEED:
                self._add_to_a_deed(kind, words, pieces[:place], pieces[place + 1 :])
            else:
                self._add(kind, words, pieces[place + 1 :])
        needed(self.deeds and not self.deeds[0].joints & {"else", "or"})
        self.guess(pieces[0].kind == "joint" and pieces[0].words == "and")  # it goes on from something
        needed(not self._waiting and self._joints <= {"comma", "stop"})

    def guess(self, is_a_guess: object = True) -> None:
        self.cost += GUESS * bool(is_a_guess)

    def facts(self, category: str, words: str) -> Facts:
        """Of words in the strict wording."""
        return needed(_facts(category, words, self._names))

    def _add(self, kind: str, words: str, rest: Pieces) -> None:
        if kind == "joint":
            is_bought = words == "stop" and len(self.deeds) == 1 and "priced" in self.notes  # "Cost: ... . ..."
            self._joints.add("thereby" if is_bought else words)
        elif kind in ("either", "then"):
            self._joints.add(kind)
        elif kind == "miss":  # any face but these
            faces = words.replace("exactly 6", "at least 6").replace("exactly 1", "at most 1")
            relation, _, number = faces.rpartition(" ")
            self._add("face", f"{needed(_MISSES.get(relation))} {number}", rest)
        elif kind == "nothing":  # "1-3: nothing" and "otherwise the attack goes on"
            needed("else" in self._joints or (self.tests and self.tests.pop().kind == "face"))
            self._joints = set()
        elif kind not in (*_DEEDS, *_TESTS, "when"):
            self._add_note(kind, words, rest)
        elif words and kind in _DEEDS:
            self.deeds.append(Clause(kind, words, self._joints, len(self.deeds), self._waiting))
            self._joints, self._waiting = set(), {}
        elif words:
            self._check_the_joint(kind, rest)
            (self.times if kind == "when" else self.tests).append(Clause(kind, words, self._joints, len(self.deeds)))
            self._joints = self._joints & {"else", "stop", "thereby", "but"} if self.deeds else set()

    def _check_the_joint(self, kind: str, rest: Pieces) -> None:
        """ "Or" joins like to like, so in "not by swimmers, or while fed" the test does not narrow the deed.
        Nor does it after "and", unless a deed of its own follows."""
        alike = self.times if kind == "when" else self.tests
        is_listed = bool(alike) and alike[-1].place == len(self.deeds)
        if kind == "when" and "or" in self._joints and is_listed:  # a test of the first time alone would hold for both
            needed(len(self.tests) == self._tests_before_a_time)
        self._tests_before_a_time = len(self.tests) if kind == "when" else self._tests_before_a_time
        is_last = self.deeds and not any(piece.kind in _DEEDS for piece in rest) and Piece("only", "yes") not in rest
        if not is_listed:
            needed(not ("or" in self._joints and not self.deeds))
            needed(not (is_last and self._joints & {"and", "or"} and "only" not in self.notes))

    def _add_note(self, kind: str, words: str, rest: Pieces) -> None:
        needed(self.notes.setdefault(kind, words) == words or kind in ("pair", "alive"))
        if kind in ("limit", "usable", "spent", "during", "only") and not any(
            piece.kind in (*_DEEDS, *_TESTS) for piece in rest
        ):
            self._joints -= {"but", "and"}
        elif kind in ("limit", "usable"):
            self._joints.discard("but")
        if kind == "usable":  # "Use this only ..."
            self.guess(not self.deeds)
            needed(not self.deeds or all(piece.kind != "do" for piece in rest))
        elif kind == "paid":  # the "1 fat" of "1 fat: draw a card"
            needed(len(self.deeds) == 1)
        elif kind == "heading":
            needed(not self.deeds and rest and rest[0].kind == "joint")
        elif kind == "roll":  # a sentence rolls before all its deeds
            needed(not self.deeds or self.tests)

    def _add_to_a_deed(self, kind: str, words: str, before: Pieces, rest: Pieces) -> None:
        clause = next((piece for piece in reversed(before) if piece.kind in (*_DEEDS, *_TESTS, "when")), None)
        if kind == "may" and clause and not self._joints and not (clause.kind in _DEEDS and clause.words):
            needed(clause.kind == "do")  # "you may roll a die"
            self.guess()
        elif kind != "now" or self.deeds or not clause or self._joints:
            is_for_the_next = any(piece.kind == "do" for piece in rest) and self._joints - {"comma"}
            notes = self._waiting if is_for_the_next or not self.deeds else self.deeds[-1].notes
            needed(notes.setdefault(kind, words) == words)
            if notes is self._waiting and kind in ("lasts", "now", "per"):
                notes["fronted"] = "yes"


@lru_cache(maxsize=4096)
def _facts(category: str, words: str, names: Names) -> Facts | None:
    return next((parse.facts for parse in Chart(words_in(words, names)).parses(category)), None)

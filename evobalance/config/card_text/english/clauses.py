"""Cuts a passage into clauses, in any order, and gives each way to do so as pieces in the strict wording."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from evobalance.config.card_text.english.frames import carried, notes_of, pieces_of
from evobalance.config.card_text.english.roles import FALLBACK, GUESS, NONE, UNSAID, Piece, Pieces, Roles
from evobalance.config.card_text.english.syntax import Found, Syntax, with_subject

_WIDTH = 24  # the ways that are followed from each place
_MOST_CLAUSES, _MOST_CLAUSES_IN_ALL = 150, 2000  # that are tried at one place, and in all. They bound the wait.
_MODALS = ("may", "_must", "_do", "not", "would")
_HELPERS = (*_MODALS, "_be", "_have", "_can")
_FINITE = ("is", "are", "was", "were", "has", "have", "had", "does", "do", "did", "can", "cannot", "not")
# What a clause can be after each kind of opening word: its frames, its piece, and the cost.
_OPENED = {
    "": (("DEED", "do", 0),),
    "when": (("EVENT", "when", 0), ("TEST", "if", 2 * FALLBACK)),
    "if": (("TEST", "if", 0), ("EVENT", "when", 2 * FALLBACK), ("DEED", "price", GUESS + 3 * FALLBACK)),
    "on": (("EVENT", "when", FALLBACK),),
    "headline": (("EVENT", "when", 3 * FALLBACK), ("TEST", "if", 3 * FALLBACK)),
    "price": (("DEED", "price", 0),),
    "having": (("TEST", "if", FALLBACK), ("EVENT", "when", 2 * FALLBACK)),
    "round": (("TEST", "if", 0),),
    "while": (("TEST", "if", 0), ("EVENT", "when", GUESS)),
    "after": (("EVENT", "when", 0), ("TEST", "if", GUESS)),
    "before": (("EVENT", "when", 0),),
    "unless": (("TEST", "unless", 0), ("DEED", "ransom", 0)),
    "until": (("TEST", "until", 0),),
    "by": (("DEED", "price", 0),),
}
_ADDED = {"before": "before", "round": "now"}  # the role that an opening word fills, where it is more than a hint


class _Head(NamedTuple):
    """What a clause can share with the one before."""

    subject: Roles = NONE
    said: Roles = NONE
    joint: str = ""  # "or", "thereby" and the "and" of a test change what is shared


class _State(NamedTuple):
    pieces: Pieces = ()
    is_open: bool = True  # a clause can begin here
    opener: str = ""  # of the last clause
    main: _Head = _Head()  # of the last main clause
    side: _Head = _Head()  # and of the last clause, if it is another


_Step = tuple[int, int, _State]
_Clause = tuple[int, int, Pieces, _Head]


def ways_to_read(syntax: Syntax) -> tuple[list[tuple[int, Pieces]], int]:
    """The cheapest first, and the place of the first word that no way reaches."""
    size, reader = len(syntax.words), _Reader(syntax)
    states: list[dict[_State, int]] = [{_State(): 0}, *({} for _ in range(size))]
    done: dict[Pieces, int] = {}
    for place, here in enumerate(states):
        for state, cost in sorted(here.items(), key=lambda one: one[1])[:_WIDTH]:
            rest = syntax.starts(place).get(size)  # the cost of the words that are left, if all are filler
            if rest is not None and cost + rest < done.get(state.pieces, syntax.limit):
                done[state.pieces] = cost + rest
            for end, more, following in reader.steps(place, state) if place < size else ():
                if end > place and cost + more < states[end].get(following, syntax.limit):
                    states[end][following] = cost + more
    ways = sorted(((cost, pieces) for pieces, cost in done.items()), key=lambda one: one[0])
    return ways, max(place for place, here in enumerate(states) if here)


class _Reader:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax, self._clauses_left = syntax, _MOST_CLAUSES_IN_ALL
        self._known: dict[tuple[int, str, _Head], list[_Clause]] = {}

    def steps(self, place: int, state: _State) -> Iterator[_Step]:
        for end, cost, joint in self._syntax.at("joint", place):
            yield end, cost, state._replace(pieces=(*state.pieces, *map(Piece._make, joint.items())), is_open=True)
        if state.is_open:
            yield from self._phrases(place, state)
        yield from self._side_clauses(place, state)
        if state.is_open or (state.opener and not state.main.said):
            yield from self._main_clauses(place, state)

    def _phrases(self, place: int, state: _State) -> Iterator[_Step]:
        at = self._syntax.at
        for end, cost, fixed in at("fixed", place):
            pieces = (*state.pieces, *map(Piece._make, fixed.items()))
            yield end, cost, _State(pieces, "do" not in fixed, main=state.main)
        for end, cost, adverb in (*at("adverb", place), *(() if state.main.said else at("fronted", place))):
            yield from (
                (end, cost + more, state._replace(pieces=state.pieces + notes)) for more, notes in notes_of(adverb)
            )

    def _side_clauses(self, place: int, state: _State) -> Iterator[_Step]:
        for start, cost, opener in self._syntax.at("opener", place):
            for extra, notes in notes_of(opener.but("is")):
                for end, more, said, head in self._clauses(start, opener["is"], _Head()):
                    is_again = opener["is"] == state.opener == "while" and "and" in _joints(state)
                    said = (*[Piece("joint", "again")] * is_again, *said)
                    following = _State(state.pieces + said + notes, False, opener["is"], state.main, head)
                    yield end, cost + extra + more, following
        if state.is_open and not (state.opener or state.main.said) and ":" in self._syntax.words[place:]:
            for end, cost, said, head in self._clauses(place, "headline", _Head()):  # "Bank empty: ..."
                yield end, cost, _State(state.pieces + said, False, "headline", state.main, head)
        if state.is_open and not (state.opener or state.main.said) and self._syntax.words[place].endswith("ing"):
            for end, cost, said, head in self._clauses(place, "having", _Head()):  # "Having 3 counters, it ..."
                if "_ing" in head.said:
                    yield end, cost, _State(state.pieces + said, False, "having", state.main, head)
        if _goes_on(state):
            is_late = "comma" in _joints(state) and bool(state.main.said)
            side = state.side._replace(joint="or" if "or" in _joints(state) else "and")
            for end, cost, said, head in self._clauses(place, state.opener, side):
                is_own = self._syntax.words[place] in _FINITE or self._syntax.words[place] in ("it", "this", "you")
                pieces = (state.pieces if is_own else _before(head, side, state.pieces)) + said
                following = state._replace(pieces=pieces, is_open=False, side=head)
                yield end, cost + 2 * FALLBACK * is_late, following

    def _main_clauses(self, place: int, state: _State) -> Iterator[_Step]:
        if _goes_on(state) and not state.main.said:  # "when it attacks and the target dies"
            return
        joints = _joints(state)
        head = state.main if joints - {"colon"} and "stop" not in joints else _Head()
        head = head._replace(joint="thereby" if "thereby" in joints else "or" * ("or" in joints or joints == {"comma"}))
        if state.side.said and self._syntax.at("echo", place):  # "so does the other"
            head = head._replace(said=state.side.said)
        for end, cost, said, main in self._clauses(place, "", head):
            mark = "".join(self._syntax.words[end : end + 1])
            is_done = main.said.has("_past", "_reduced") and not (
                main.said.has("be", "_be") or "unsaid" in main.subject
            )
            is_a_time = (mark == ":" and "_s" in main.said) or (mark in (":", ",") and is_done)
            is_a_time &= not (state.main.said or state.opener) or mark == ":"  # "Dies: ...", "The attack stopped, ..."
            more = GUESS * is_a_time + FALLBACK * (not state.is_open or _goes_on(state))
            yield end, cost + more, _State(_before(main, head, state.pieces) + said, False, "", main)

    def _clauses(self, place: int, opener: str, head: _Head) -> list[_Clause]:
        if (place, opener, head) not in self._known:
            found = sorted(self._subjects(place, opener, head), key=lambda one: one[1])
            found = [one for one in found if one[1] < self._syntax.limit and self._can_end(one[0], opener)]
            found = found[: min(_MOST_CLAUSES, self._clauses_left)]
            self._clauses_left -= len(found)
            self._known[place, opener, head] = [
                (end, cost + more, pieces, _Head(carried(said.get("causee", subject)), said))
                for end, cost, subject, said in found
                for more, pieces in _pieces(opener, with_subject(said, subject))
                if cost + more < self._syntax.limit
            ]
        return self._known[place, opener, head]

    def _subjects(self, place: int, opener: str, head: _Head) -> Iterator[tuple[int, int, Roles, Roles]]:
        """Where each clause ends, its cost, its subject and what is said of that."""
        at = self._syntax.at
        for middle, cost, noun in at("NP", place) if opener != "by" else ():
            subject = noun.but(_subject="") if opener else noun.but(_subject="", _topic="")
            for end, more, said in at("predicate", middle):
                if not said.has("_reduced", "_ing"):
                    yield end, cost + more + GUESS * _is_vague(subject, said), subject, said
                elif (
                    "_reduced" in said
                    and "what" not in said
                    and (opener or not subject.has("n", "any", "each", "_plural"))
                ):
                    yield end, cost + more + FALLBACK // 2 + 3 * FALLBACK * (not opener), subject, said  # "bank empty"
            if opener in ("if", "while", "unless", "headline") and (test := _as_a_test(subject, opener)):
                yield middle, cost + 3 * FALLBACK, *test
            for end, more, rest in at("measure", middle) if opener else ():  # "if traits > 3"
                yield end, cost + more + FALLBACK, subject, rest
            for end, more, said in self._after_a_heading(middle) if not opener else ():
                yield end, cost + more + 3 * FALLBACK, subject, said
            for end, more, rest in at("complements", middle) if not opener else ():
                if (verbless := rest.plus(Roles(bare="", what=noun))) is not None:
                    yield end, cost + more + FALLBACK, UNSAID, verbless
        # After a denied test, a clause with no verb of its own is under that denial.
        is_denied = opener and "not" in head.said and head.joint == "or"
        for end, cost, said in at("predicate", place) if not is_denied or self._syntax.words[place] in _FINITE else ():
            if (unsaid := _unsaid(said, opener, head)) is not None:
                is_open = _could_go_with_another(said, head) or _is_vague(unsaid, said)
                is_open |= opener == "on" and "attack" in said and "what" not in said  # by it, or on it?
                yield end, cost + GUESS * is_open, unsaid, said
        for end, cost, event in at("event", place) if opener in ("on", "after", "headline") else ():
            yield end, cost, event["of"].but(_subject=""), event.but("of")
        for middle, cost, fronted in at("preface", place):
            for end, more, subject, said in self._subjects(middle, opener, head):
                if (whole := said.plus(fronted)) is not None:
                    yield end, cost + more + FALLBACK, subject, whole
        yield from ((end, cost, echo["who"], head.said) for end, cost, echo in at("echo", place) if head.said)
        if head.subject and head.joint != "thereby":
            yield from ((end, cost, head.subject, said) for end, cost, said in self._sharing(place, head))

    def _after_a_heading(self, place: int) -> Iterator[Found]:
        """A subject may stand apart: "Your swimmers: cannot be attacked", "Whoever eats it, loses 1 point"."""
        at = self._syntax.at
        if self._syntax.words[place : place + 1] in ([":"], [","]):
            for end, cost, said in at("predicate", place + 1):
                if not said.has("_reduced", "_ing") and (self._syntax.words[place] == ":" or "_base" not in said):
                    yield end, cost + GUESS * ("_base" in said and "_signed" not in said and "need" not in said), said
            needs = ((end, cost, noun) for end, cost, noun in at("NP", place + 1) if noun.has("need") and "n" in noun)
            yield from ((end, cost, Roles(have="", what=noun)) for end, cost, noun in needs)

    def _sharing(self, place: int, head: _Head) -> Iterator[Found]:
        """The rest of "cannot attack or eat", "is fed or asleep" or "has Running while fed, and Burrowing if not"."""
        helpers = Roles({key: head.said[key] for key in _HELPERS if key in head.said})
        if "not" in helpers and head.joint == "and":  # "is not A and B" denies only the two together
            return
        is_in_doubt = "not" in helpers and (head.joint != "or" or not helpers.has("may", "_do", "_have"))
        for shared in dict.fromkeys((helpers, helpers.but("_be"))):
            for end, cost, said in self._syntax.predicates(place, shared) if shared else ():
                if all((modal in said) == (modal in shared) for modal in _MODALS):
                    yield end, cost + GUESS * is_in_doubt, said
        verb = Roles({key: value for key, value in head.said.items() if not value or key[0] == "_"})
        for end, cost, rest in self._syntax.at("complements", place) if "what" in head.said else ():
            if "what" in rest and (whole := verb.plus(rest)) is not None:
                yield end, cost + 3 * FALLBACK, whole

    def _can_end(self, place: int, opener: str) -> bool:
        syntax = self._syntax
        if opener in ("headline", "having"):
            return syntax.words[place : place + 1] == [":" if opener == "headline" else ","]
        if opener:
            return True
        return len(syntax.words) in syntax.starts(place) or any(syntax.at(name, place) for name in ("joint", "opener"))


def _joints(state: _State) -> set[str]:
    """Since the last clause."""
    since = takewhile(lambda piece: piece.kind not in ("do", "when", "if", "unless", "until"), reversed(state.pieces))
    return {piece.words for piece in since if piece.kind == "joint"}


def _before(clause: _Head, head: _Head, pieces: Pieces) -> Pieces:
    """One denial over an "or" denies both: "cannot eat or attack", "has not attacked or been attacked"."""
    is_shared = "not" in clause.said and head.subject == clause.subject
    return (*pieces[:-1], Piece("joint", "and")) if head.joint == "or" and "not" in head.said and is_shared else pieces


def _goes_on(state: _State) -> bool:
    """Whether what follows could be more of the same "if" or "when"."""
    joints = _joints(state)
    return bool(state.opener and state.is_open and joints & {"and", "or", "but"} and "stop" not in joints)


def _pieces(opener: str, clause: Roles | None) -> Iterator[tuple[int, Pieces]]:
    if clause is None or (opener == "before" and "before" in clause):
        return
    clause = clause.but("_base", "_reduced", "_be", **{_ADDED.get(opener, f"_{opener}"): ""})
    payer = clause.get("who", NONE)
    is_a_price = clause.has("_discard", "_spend") and "_past" not in clause and payer.has("you", "owner", "it", "this")
    for frames, kind, cost in _OPENED[opener]:
        if (opener, kind) == ("if", "price") and not is_a_price:
            continue
        cost += (GUESS + 5 * FALLBACK) * ((opener, kind) == ("if", "when") and is_a_price)  # "if you discard a card"
        for more, pieces in pieces_of(frames, clause):
            renamed = {pieces[0].kind: kind} | ({"face": "miss"} if kind in ("unless", "until") else {})
            if "face" not in renamed or _can_be_denied(pieces):
                yield cost + more, tuple(Piece(renamed.get(one.kind, one.kind), one.words) for one in pieces)


def _can_be_denied(pieces: Pieces) -> bool:
    """Not if a test stands among its notes."""
    kinds = [piece.kind for piece in pieces]
    return kinds.count("if") <= 1 + kinds.count("joint") and bool(pieces[0].words or "face" in kinds)


def _unsaid(said: Roles, opener: str, head: _Head) -> Roles | None:
    """The subject of a clause that has none. None if it cannot do without."""
    before = head.subject
    if opener == "by":
        return UNSAID if "_ing" in said and not before else None
    if "_signed" in said and opener:
        return None
    if opener == "on" and "_base" in said:
        return Roles(it="", _unsaid="")
    if opener and opener != "price" and not before:  # "when attacked", "while fed", "after eating"
        is_whole = "_past" not in said if "_be" in said else said.has("_reduced", "_ing", "_s")
        return Roles(it="", _unsaid="") if is_whole else None
    if "_ing" in said or ("_past" in said and not said.has("_be", "_have", "_do", "_counts") and not opener):
        return None
    if "_base" not in said:
        if "_reduced" in said and "_be" in head.said:
            return None  # it shares the "is"
        return before if before and (opener or not before.has("unsaid", "you")) else Roles(unsaid="", _s="")
    if head.said.has(*_MODALS) and head.joint != "thereby":  # it shares that, or else is an order
        return UNSAID if "not" in head.said and head.joint != "or" else None
    is_its = (head.joint == "thereby" and before.has("this", "it")) or before.has("_plural", "they", "joint") or opener
    return before if is_its and before else UNSAID


def _as_a_test(noun: Roles, opener: str) -> tuple[Roles, Roles] | None:
    """The subject of "attacker with 3 traits: ..." or "if no cards in hand", and what is said of it."""
    if "attacker" in noun and "with" in noun:
        return noun.but("with", "_described"), noun["with"].but("who")
    if opener == "headline" or not noun.has("no", "bound"):
        return None
    is_its_own = noun.has("trait", "food", "fat", "counter") and "of" not in noun
    there = noun.but(of=Roles(it="", _unsaid="")) if is_its_own else noun
    return (Roles(there=""), Roles(be="", what=there)) if "of" in there else None


def _is_vague(subject: Roles, said: Roles) -> bool:
    """ "+1 food" could be a meal or a need, but for the bank."""
    return said.get("_signed") == "vague" and "bank" not in subject


def _could_go_with_another(said: Roles, head: _Head) -> bool:
    """ "... a carnivore that has Swimming and is fed", or "make an opponent discard a card and draw a card"."""
    has_a_relative = any("_that" in noun.get("rel", ()) for noun in head.said.values() if isinstance(noun, Roles))
    is_made = "causee" in head.said and head.joint != "thereby" and head.subject.has("player", "owner")
    return (has_a_relative and said.has("be", "have") and "_reduced" not in said) or (is_made and "_base" in said)

"""From roles to the strict wording, by the frames of `frames.txt`, which explains its notation."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from evobalance.config.card_text.english.paraphrases import paraphrases
from evobalance.config.card_text.english.roles import GAP, GUESS, NONE, Piece, Pieces, Roles
from evobalance.config.card_text.english.tables import Line, sections

_ITEM = re.compile(r"(?P<denied>-)?(?P<optional>\[)?(?P<keys>[a-z_|]*):?(?P<kind>[A-Z]*)(?:=(?P<value>[^\]]*))?\]?")
_NOTE = re.compile(r"\[(\w+): ([^\]]*)\]")
_SLOT = re.compile(r"\{(\w+)\}")
_HUNTING = ("attack", "eat", "kill")
_KINDS = {"DEED": "do", "EVENT": "when", "TEST": "if"}


class Said(NamedTuple):
    cost: int
    words: str
    notes: Pieces  # what it adds to other parts of the sentence


_NOTHING = Said(0, "", ())


class _Item(NamedTuple):
    keys: tuple[str, ...]
    kind: str
    values: tuple[str, ...] | None
    is_optional: bool
    is_denied: bool


class _Frame(NamedTuple):
    needs: frozenset[str]
    choices: tuple[tuple[str, ...], ...]  # of each of which it needs one
    items: tuple[_Item, ...]
    said: Said


@lru_cache(maxsize=4096)
def pieces_of(kind: str, clause: Roles) -> tuple[tuple[int, Pieces], ...]:
    """Each way to say a whole clause as a DEED, an EVENT or a TEST, with its cost."""
    if role := next((key for key, value in clause.items() if isinstance(value, Roles) and "joint" in value), None):
        return tuple(_one_by_one(kind, clause, role))
    found = []
    is_no_event = clause.has("only", "early") or ("_must" in clause and "die" not in clause)
    if "_tally" in clause and not _is_a_tally(clause):
        return ()
    if (kind == "EVENT" and is_no_event) or ("early" in clause and "not" in clause):
        return ()
    for cost, roles in paraphrases(kind, clause):
        for said, rest in _matches(kind, roles):
            rest = rest.but("now", "total") if kind == "TEST" else rest
            is_ability = "_can" in rest and "may" in rest and roles.has("be", "_passive", "only")  # and no choice
            for others in product(*(_whole("ADVERB", Roles({key: rest[key]})) for key in rest.said())):
                notes = [*said.notes, *(note for one in others for note in one.notes)]
                notes.sort(key=lambda note: note.kind != "may")
                total = cost + said.cost + GUESS * is_ability + sum(other.cost for other in others)
                pieces = (Piece(_KINDS[kind], said.words), *notes, *_hints(kind, clause))
                found.append((total + GUESS * _says_less(roles, rest, pieces), pieces))
    return tuple(found)


def _is_a_tally(clause: Roles) -> bool:
    """ "Each fat: +1 point" counts the fat, but "Each player: +1 point" says who scores."""
    counted = clause.get("per", NONE)
    return "point" in clause.get("what", NONE) and "player" not in counted and "player" not in counted.get("of", NONE)


def _says_less(roles: Roles, adverbs: Roles, pieces: Pieces) -> bool:
    """Whether the pieces have lost a word that bore meaning."""
    nouns = [noun for noun in roles.values() if isinstance(noun, Roles)]
    parties = [noun for noun in nouns if noun is not roles.get("what")]
    is_leftover = any({"food", "_left"} <= noun.keys() and "of" not in noun for noun in nouns)
    is_placed = any("bank" in piece.words or "between rounds" in piece.words for piece in pieces)
    is_capped = "only" in adverbs and "n" in roles.get("what", NONE)  # "gets only 1 food" is no gain
    looks_back = adverbs.get("per", NONE).get("rel", NONE).has("_past", "now")  # and so names no trigger
    is_of_nothing = "_apiece" in roles and not any(one.has("_plural", "each", "they", "both") for one in parties)
    is_of_nothing = is_of_nothing and all(one.kind != "per" for one in pieces)  # "1 point each"
    return (
        is_of_nothing
        or (is_leftover and not is_placed)
        or is_capped
        or (looks_back and all(one.kind != "per" for one in pieces))
    )


def _is_a_gift(clause: Roles) -> bool:
    """ "Give 1 food to another animal" does not say whether that is a new token, or one of this animal's."""
    what, to = clause.get("what", NONE), clause.get("to", NONE)
    is_plain = "food" in what and not what.has("red", "blue", "more", "of") and "from" not in clause
    is_another = to.has("partner", "attacker", "target", "named") or (
        "animal" in to and to.has("n", "any", "that", "age")
    )
    return clause.has("_give", "_put") and is_plain and is_another


def _hints(kind: str, clause: Roles) -> Iterator[Piece]:
    """What the strict wording does not show, such as that "it" could be a test's animal, or that the test is past."""
    nouns = [noun for noun in clause.values() if isinstance(noun, Roles)]
    what = clause.get("what", NONE)
    if (
        kind == "TEST"
        and not clause.has(*_HUNTING)
        and any("animal" in noun and noun.has("n", "any") and "_plural" not in noun for noun in nouns)
    ):
        yield Piece("named", "each")
    hints = {
        "past": kind == "TEST" and "_past" in clause and not clause.has("now", "yesterday"),
        "active": kind == "EVENT" and clause.has(*_HUNTING) and "_passive" not in clause and "this" in what,
        "owned": any("owner" in noun and "of" not in noun for noun in nouns),
        "gift": kind == "DEED" and _is_a_gift(clause),
        "iffy": kind == "EVENT" and "_if" in clause,
        "signed": "_signed" in clause,
        "must": kind == "DEED" and "_must" in clause,
        "object": kind == "DEED" and "_own" in what.get("of", NONE) and "unsaid" in clause.get("who", NONE),
    }
    yield from (Piece(hint, "yes") for hint, holds in hints.items() if holds)


def notes_of(adverb: Roles) -> Iterator[tuple[int, Pieces]]:
    for ways in product(*(_whole("ADVERB", Roles({key: adverb[key]})) for key in adverb.said())):
        notes = tuple(note for way in ways for note in way.notes)
        yield sum(way.cost for way in ways) + GUESS * _says_less(adverb, adverb, notes), notes


def carried(subject: Roles) -> Roles:
    """The same subject again, which is not chosen anew."""
    holder = NONE if subject.has("_plural", "each") else subject.get("of", NONE)
    is_one = (subject.has("n", "any") or "n" in holder) and subject.has("animal", "player")
    if not is_one or "_topic" not in subject or "rel" in subject:
        return subject
    return Roles(chosen="", **dict.fromkeys(subject.keys() & {"animal", "player"}, ""), _again=subject)


def _one_by_one(kind: str, clause: Roles, role: str) -> Iterator[tuple[int, Pieces]]:
    """ "Cannot use A or B" is two bans. "Either" is of "an animal with A or B", and "both" of one with A and B."""
    listed = clause[role]
    joint, is_denied = listed["joint"], "not" in clause
    if "_neither" in listed and not is_denied:
        return
    is_a_ban = kind == "DEED" and (is_denied or clause.get("adj") in ("safe", "immune"))  # which holds twice as once
    if _may_overlap(listed) and not (is_a_ban or clause.has("only", "ignore") or {"attack", "may"} <= clause.keys()):
        return
    if kind == "DEED":
        joint = "or" if joint == "or" and not is_a_ban else "and"
    elif kind == "EVENT" or joint == "either" or is_denied:
        if (kind == "EVENT" and joint not in ("or", "either")) or (is_denied and joint == "and"):
            return
        joint = "and" if is_denied else "or"
    first, rest = (clause.but(**{role: listed[end]}, _several="") for end in ("first", "rest"))
    if role != "who" and "who" in rest and kind == "DEED" and "todo" not in clause:
        rest = rest.but(who=carried(rest["who"]))
    for (cost, start), (more, end) in product(pieces_of(kind, first), pieces_of(kind, rest)):
        is_only = " only " in start[0].words
        if listed["joint"] != ("either" if is_only else "both") and not (is_only and listed["joint"] == "or"):
            doubt = GUESS * (role == "what" and "per" in clause)  # is the "for each" of both?
            yield max(cost, more) + doubt, (*start, Piece("joint", "stop" if is_only else joint), *end)


def _may_overlap(listed: Roles) -> bool:
    """Whether one animal could be in two of its groups, and so be counted twice if they are taken one by one."""
    first, rest = listed["first"], listed["rest"]
    groups = [one for one in (first, rest.get("first", rest)) if "animal" in one and not one.has("this", "that")]
    return len(groups) > 1 or any(not one.has("other", "next", "linked") for one in groups)


@lru_cache(maxsize=8192)
def _whole(kind: str, roles: Roles) -> tuple[Said, ...]:
    """The ways that leave no role out."""
    ways = [(cost, said, rest) for cost, one in paraphrases(kind, roles) for said, rest in _matches(kind, one)]
    return tuple(said._replace(cost=cost + said.cost) for cost, said, rest in ways if not rest.said())


def _doers(noun: Roles) -> Iterator[Said]:
    """ "A carnivore that eats this animal" is the attacker, and says when."""
    clause = noun.get("rel", NONE)
    is_a_state = ("_have" in clause and not clause.has(*_HUNTING)) or ("be" in clause and "_become" not in clause)
    if not clause or is_a_state:  # "a carnivore that has taken food", "an animal that is fed"
        return
    if noun.get("n", "1") != "1" or ("food" in noun and "red" not in noun):  # a trigger counts nothing
        return
    doer = noun.but("rel", "the", "each", "any", "_plural", "_topic", n="1", _a="")
    nouns = {key: value for key, value in clause.items() if isinstance(value, Roles)}
    role = next((key for key, value in nouns.items() if GAP in (value, value.get("of"))), "")
    filled = doer if clause.get(role) == GAP else clause[role].but(of=doer) if role else None
    name = "the attacker" if (role == "who") != ("survive" in clause) else "the target"
    name = name if clause.has(*_HUNTING, "survive") else "that animal"
    for cost, (when, *notes) in pieces_of("EVENT", clause.but("_past", **{role: filled})) if role else ():
        if re.search("this animal|<it|your|linked|opponent", when.words) or name == "that animal":
            kept = (note for note in notes if note.words != "some")
            yield Said(cost + GUESS * clause.has("now", "yesterday"), name, (when, Piece("named", name), *kept))


@lru_cache(maxsize=8192)
def _matches(kind: str, roles: Roles) -> tuple[tuple[Said, Roles], ...]:
    """With the roles that each leaves over."""
    if kind == "DOER":
        return tuple((said, Roles()) for said in _doers(roles))
    found = []
    for frame in _frames(kind):
        if frame.needs <= roles.keys() and not any(map(roles.keys().isdisjoint, frame.choices)):
            for cost, slots, notes, rest in _filled(frame.items, roles):
                own = (Piece(note.kind, _written(note.words, slots)) for note in frame.said.notes)
                notes += tuple(note for note in own if note.words)
                found.append((Said(cost + frame.said.cost, _written(frame.said.words, slots), notes), rest))
    return tuple(found)


def _filled(items: tuple[_Item, ...], roles: Roles) -> list[tuple[int, dict[str, str], Pieces, Roles]]:
    states: list[tuple[int, dict[str, str], Pieces, Roles]] = [(0, {}, (), roles)]
    for item in items:
        name = item.keys[0] if item.keys else item.kind
        states = [
            (cost + said.cost, slots | {name: said.words or slots.get(name, "")}, notes + said.notes, left)
            for cost, slots, notes, rest in states
            for said, left in _taken(item, rest)
        ]
        if not states:
            break
    return states


def _taken(item: _Item, roles: Roles) -> Iterator[tuple[Said, Roles]]:
    keys = [key for key in item.keys if key in roles and (item.values is None or roles[key] in item.values)]
    if not keys and (item.is_denied or item.is_optional):
        yield _NOTHING, roles
    if not item.keys:
        yield from _matches(item.kind, roles)
    for key in () if item.is_denied else keys:
        value, rest = roles[key], roles if key[0] == "_" else roles.but(key)
        if not item.kind:
            yield Said(0, value if value and isinstance(value, str) else key, ()), rest
            return
        yield from ((said, rest) for said in _whole(item.kind, value)) if isinstance(value, Roles) else ()
        if item.is_optional:
            yield _NOTHING, roles


def _written(words: str, slots: dict[str, str]) -> str:
    return " ".join(_SLOT.sub(lambda slot: slots[slot[1]], words).split()) if "{" in words else words


@cache
def _frames(kind: str) -> list[_Frame]:
    return [_frame(line) for line in sections("frames")[kind]]


def _frame(line: Line) -> _Frame:
    items = []
    for word in line.source.split():
        item = _ITEM.fullmatch(word)
        assert item, word
        keys, value = tuple(filter(None, item["keys"].split("|"))), item["value"]
        values = None if value is None else tuple(value.replace("_", " ").replace("+", "_").split("/"))
        items.append(_Item(keys, item["kind"], values, bool(item["optional"]), bool(item["denied"])))
    items.sort(key=lambda item: not item.is_denied)  # before the others take anything
    required = [item.keys for item in items if not (item.is_optional or item.is_denied)]
    needs = frozenset(keys[0] for keys in required if len(keys) == 1)
    choices = tuple(keys for keys in required if len(keys) > 1)
    notes = tuple(Piece(*note) for note in _NOTE.findall(line.words))
    return _Frame(needs, choices, tuple(items), Said(line.cost, _NOTE.sub("", line.words).strip(), notes))

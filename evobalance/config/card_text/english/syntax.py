"""Composes words into noun phrases and clauses. Each is a set of roles, whatever the order and the voice."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from evobalance.config.card_text.english.lexicon import Node, forms_of, is_known, phrases, sense_of
from evobalance.config.card_text.english.roles import FALLBACK, GAP, GUESS, NONE, Roles
from evobalance.config.card_text.english.slips import OMITTED, SLIP, STAND_INS
from evobalance.config.card_text.words import Names

Found = tuple[int, int, Roles]  # where the phrase ends, its cost, and what it says

_TOKEN = re.compile(r""""[^"]*"|\d+|[^\W\d]+|'s?(?!\w)|\S""")
_BAN = re.compile(r"\b(?:cannot|never|no|nobody|neither|unable|forbidden|(?:do|does|will) not|not (?:allowed|able))\b")
_NEW_CLAUSE = re.compile(r"[,.;:(]|\b(?:if|when|whenever|while|until|unless|before|after|that|but)\b")
_PARTICLES = frozenset(("away", "off", "out", "up", "down", "back", "over", "aside"))
_OF_TIME = ("adverb", "moment", "rolling", "close", "each")
_CLOSING = {",": ",", "(": ")"}
_SKIPPED = ("idle", "manner", "small")
_NO_NOUNS = ("before", "name", "idle", "manner", "joint", "helper", "opener")
_MOST = 160  # readings that start at one place
_BEINGS = ("animal", "player", "owner", "you", "it", "they", "attacker", "target", "partner", "both", "named")
_PLACES = ("bank", "deck", "hand", "discards", "table", "pile")
_HOLDERS = (*_BEINGS, *_PLACES, "this", "trait", "card", "gap", "attack", "round")
_COUNTED = ("food", "fat", "card", "point", "counter", "trait", "animal")
_POINTERS = ("this", "that", "the")
_DETERMINERS = ("n", "bound", "any", "no", "each", "the", "of", "other")
_ORDERS = ("more", "fewer", "most", "fewest", "first", "last")
_AMOUNTS = ("n", "_a", "_plural", "any", "no", "each", "bound", "other", *_ORDERS)
_NO_LABELS = (*_COUNTED, "yellow", "player", "of", "with", "or", "than", "per", "to", "as", "on", "in")


def tokens_in(text: str) -> list[re.Match[str]]:
    return list(_TOKEN.finditer(text))


class Syntax:
    """Of one text. `counters` are the names that counters have on this card."""

    def __init__(self, text: str, names: Names, counters: Iterable[str], limit: int, *, is_loose: bool = False) -> None:
        self.words = ["'s" if token[0] == "'" else token[0] for token in tokens_in(text)]
        self.limit, self._is_loose = limit, is_loose
        self._names, self._counters, self._skipped = names, set(counters), _SKIPPED[: 2 + is_loose]
        self._known: dict[tuple[str, int], list[Found]] = {}
        self._starts: dict[int, dict[int, int]] = {}
        self._rules: Mapping[str, Callable[[int], Iterable[Found]]] = {
            **dict.fromkeys(("NP", "NP2"), self._listed),
            **dict.fromkeys(("number", "number2"), self._numbers),
            "plain": lambda at: self._plain_nouns(at, NONE),
            "one": self._nouns,
            "holder": lambda at: (one for one in self.at("one", at) if one[2].has(*_HOLDERS)),
            "trait": self._traits,
            "word": self._labels,
            "known": self._known_counters,
            "modifiers": self._modifiers,
            "complements": self._complements,
            "predicate": lambda at: self.predicates(at, NONE),
            "todo": lambda at: self._unfinished(at, "_base"),
            "doing": lambda at: self._unfinished(at, "_ing"),
            "relative": self._relatives,
            "gapped": self._gapped,
        }

    def at(self, name: str, start: int) -> list[Found]:
        """Each phrase of this class that starts here."""
        if (name, start) not in self._known:
            self._known[name, start] = []
            rule = self._rules.get(name)
            best: dict[tuple[int, Roles], int] = {}
            for end, cost, roles in rule(start) if rule else self._walk(name, phrases(name), start, 0, {}):
                if cost < best.get((end, roles), self.limit):
                    best[end, roles] = cost
            found = sorted(((end, cost, roles) for (end, roles), cost in best.items()), key=lambda one: one[1])
            self._known[name, start] = found[:_MOST]
        return self._known[name, start]

    def starts(self, place: int) -> dict[int, int]:
        """Where the next word that counts may be, each with the cost of the words before it."""
        if place not in self._starts:
            found = self._starts[place] = {place: 0}
            for name, (end, cost, _) in ((kind, one) for kind in self._skipped for one in self._filler(kind, place)):
                cost += FALLBACK + GUESS * (name == "manner" and self._is_in_a_ban(place))
                for start, more in self.starts(end).items():
                    if cost + more < found.get(start, self.limit):
                        found[start] = cost + more
        return self._starts[place]

    def _filler(self, kind: str, place: int) -> Iterator[Found]:
        """The commas or brackets around it go with it."""
        yield from self.at(kind, place)
        if closing := _CLOSING.get("".join(self.words[place : place + 1])):
            for end, cost, roles in self.at(kind, place + 1):
                if self.words[end : end + 1] == [closing]:
                    yield end + 1, cost, roles
                elif closing == "," and self.words[end : end + 1] in ([], ["."]):
                    yield end, cost, roles

    def _is_named(self, place: int) -> bool:
        word = self.words[place]
        return bool(self._names.find(word) or self._counters & {word, word.removesuffix("s")})

    def without_filler(self) -> str:
        """The text, but for the phrases that any reading may leave out."""
        self.limit = 2 * GUESS
        fillers = ((at, one[0]) for at in range(len(self.words)) for kind in _SKIPPED[:2] for one in self.at(kind, at))
        left_out = {place for start, end in fillers for place in range(start, end)}
        return " ".join(word for place, word in enumerate(self.words) if place not in left_out)

    def _is_in_a_ban(self, place: int) -> bool:
        return bool(_BAN.search(_NEW_CLAUSE.split(" ".join(self.words[:place]))[-1]))

    def _next(self, place: int) -> Iterator[tuple[int, int, str]]:
        return ((at + 1, cost, self.words[at]) for at, cost in self.starts(place).items() if at < len(self.words))

    def _words_for(self, name: str, place: int) -> Iterator[tuple[int, int, str]]:
        """That a phrase of this class could go on with."""
        for end, cost, word in self._next(place) if name not in _SKIPPED else ():
            yield end, cost, word
            for other in STAND_INS.get(word, ()) if self._is_loose and name in _OF_TIME else ():
                yield end, cost + 2 * SLIP, other
        yield from ((place + 1, 0, word) for word in self.words[place : place + 1] if name in _SKIPPED)

    def _walk(self, name: str, node: Node, place: int, cost: int, found: dict[str, Roles]) -> Iterator[Found]:
        words, classes, ends = node.branches
        for line in ends:
            if (roles := sense_of(line.words, found)) is not None:
                yield place, cost + line.cost, roles.but(**found["form"]) if "form" in found else roles
        is_within = node is not phrases(name) and name not in _SKIPPED
        # Within a set phrase, "the" makes no difference. An offer may supply other small words too.
        for word in OMITTED[: len(OMITTED) if self._is_loose else 1] if is_within else ():
            more = FALLBACK if word == "the" else 2 * SLIP
            if word in words and words[word].goes_on and cost + more < self.limit:
                yield from self._walk(name, words[word], place, cost + more, found)
        if (
            is_within
            and name not in ("noun", "before", "verb", "name")
            and self.words[place : place + 1] == ["the"]
            and "the" not in words
        ):
            for spelling in forms_of("".join(self.words[place + 1 : place + 2])).keys() & words.keys():
                yield from self._walk(name, words[spelling], place + 2, cost + FALLBACK, found)
        for end, more, word in self._words_for(name, place) if words else ():
            for spelling, form in forms_of(word).items():
                if spelling in words and cost + more < self.limit and (name != "noun" or form in ("", "s")):
                    is_marked = spelling[-1] == "~" and (name == "noun" or (name == "verb" and "form" not in found))
                    now = found | {"form": Roles(_form=form)} if is_marked else found
                    yield from self._walk(name, words[spelling], end, cost + more, now)
        for inner, following in classes.items():
            for end, more, roles in self.at(inner, place):
                yield from self._walk(name, following, end, cost + more, found | {inner: roles})

    # Single words.

    def _numbers(self, place: int) -> Iterator[Found]:
        for end, cost, word in self._next(place):
            if word == "one" or re.fullmatch("[0-9]{1,9}", word):
                yield end, cost, Roles({"is": "1" if word == "one" else word})

    def _traits(self, place: int) -> Iterator[Found]:
        for end, cost, word in self._next(place):
            if name := self._names.find(word):
                yield end, cost, Roles({"is": f'"{name}"'})

    def _labels(self, place: int) -> Iterator[Found]:
        """A word that can name a counter."""
        for end, cost, word in self._next(place):
            is_taken = any(self.at(name, end - 1) for name in _NO_NOUNS)
            if word.isalpha() and not is_taken and (not is_known(word) or self._is_a_label(end - 1)):
                yield end, cost, Roles({"is": word})

    def _is_a_label(self, place: int) -> bool:
        """As in "a hunger counter" or "2 poison tokens", but not in "remove counters"."""
        is_led = place and (self.at("before", place - 1) or self.words[place - 1] in ("per", "more", "with", "has"))
        return bool(is_led) and self.words[place] not in _NO_LABELS

    def _known_counters(self, place: int) -> Iterator[Found]:
        for end, cost, word in self._next(place):
            for name in self._counters & {word, word.removesuffix("s")}:
                yield end, cost, Roles({"is": " " if name == "token" else name})

    # Noun phrases.

    def _modifiers(self, place: int) -> Iterator[Found]:
        yield place, 0, NONE
        for middle, cost, first in self.at("before", place):
            for end, more, rest in self.at("modifiers", middle):
                if (both := first.plus(rest)) is not None:
                    yield end, cost + more, both

    def _plain_nouns(self, place: int, holder: Roles) -> Iterator[Found]:
        for middle, cost, modifiers in self.at("modifiers", place):
            for end, more, noun in self.at("noun", middle):
                noun = noun.but("_form", _plural="") if noun.get("_form") == "s" else noun.but("_form")
                if (whole := _merged(noun, modifiers, holder)) is not None:
                    yield end, cost + more, whole
            if modifiers.has("n", "any", "each", "no", "more", "fewer", "age", "with") and not self._goes_on(middle):
                can_stand_alone = modifiers.get("_a") != "a" or "more" in modifiers
                for more, noun in self._nouns_left_out(place) if can_stand_alone else ():
                    if (whole := _merged(noun, modifiers, holder)) is not None:
                        yield middle, cost + more, whole

    def _goes_on(self, place: int) -> bool:
        return any(not cost for _, cost, _ in self.at("noun", place)) and self.words[place] not in ("one", "ones")

    def _nouns_left_out(self, place: int) -> Iterator[tuple[int, Roles]]:
        """ "Draw 2 cards and discard 1." The last thing that was counted is the likeliest."""
        yield 2 * FALLBACK + FALLBACK // 2 + 3, Roles(thing="")
        kinds: dict[str, Roles] = {"card": Roles(card="")} if self.words[place - 1].startswith("draw") else {}
        for start in () if kinds else reversed(range(place)):
            for _, cost, noun in self.at("plain", start) if self.words[start - 1] not in _POINTERS else ():
                kind = next((kind for kind in _COUNTED if kind in noun), "")
                is_longer = set(kinds.get(kind, NONE).but(*_AMOUNTS)) <= noun.keys()
                if kind and is_longer and cost < FALLBACK and not noun.has(*_POINTERS, "_one"):
                    kinds[kind] = noun
        if self.words[place - 1].startswith("discard"):
            kinds = {kind: noun for kind, noun in kinds.items() if kind != "point"}
        if len(self._counters) == 1 and "counter" not in kinds:
            yield GUESS - FALLBACK, Roles(counter="", _left_out="")
        for order, noun in enumerate(kinds.values()):
            is_unlikely = ("animal" in noun and (order or "_plural" not in noun)) or ("food" in noun and self._counters)
            yield GUESS if is_unlikely else FALLBACK * (1 + order), noun.but(*_AMOUNTS, _left_out="")

    def _nouns(self, place: int) -> Iterator[Found]:
        found = [*self.at("name", place), *self.at("plain", place)]
        for end, cost, holder in found:  # it grows
            if self.words[end : end + 1] == ["'s"]:
                found += (
                    (last, cost + more, noun) for last, more, noun in self._plain_nouns(end + 1, Roles(of=holder))
                )
        for end, cost, noun in found:
            for last, more, after in self.at("after", end) if self._takes_more(noun) else ():
                has_room = cost + more < self.limit and len(found) < 4 * _MOST
                if has_room and (whole := _described(noun, after)) is not None:
                    found.append((last, cost + more, whole))
        yield from found
        yield from self._parts(place)

    def _parts(self, place: int) -> Iterator[Found]:
        """ "One of your animals", or "2 of them"."""
        for middle, cost, part in self.at("modifiers", place):
            if part.has("n", "each", "any", "other") and self.words[middle : middle + 1] in (["its"], ["your"]):
                some = part if part.has("n", "each", "any") else part.but(n="1")
                for end, more, noun in self.at("one", middle):  # "each your animal"
                    if (one := _part_of(some, noun.but(_plural=""))) is not None:
                        yield end, cost + more + FALLBACK + GUESS * ("_plural" in noun and some is not part), one
            for start, skipped, word in self._next(middle) if part.has("n", "any", "each", "no", "age") else ():
                for end, more, noun in self.at("one", start) if word == "of" else ():
                    for extra, whole in self._nouns_left_out(place) if "they" in noun else [(0, noun)]:
                        one = whole.plus(part.but("_a")) if "they" in noun else _part_of(part, whole)
                        yield from [(end, cost + skipped + more + extra, one)] if one is not None else ()

    @staticmethod
    def _takes_more(noun: Roles) -> bool:
        return not noun.has("you", "it", "they", "joint", "this", "face", "there")

    def _listed(self, place: int) -> Iterator[Found]:
        if self.words[place : place + 1] in (["both"], ["either"]):
            yield from (one for one in self.at("NP", place + 1) if "joint" in one[2])
        if self.words[place : place + 1] == ["neither"]:
            lists = (one for one in self.at("NP", place + 1) if one[2].get("joint") == "or")
            yield from ((end, cost, noun.but(_neither="")) for end, cost, noun in lists)
        for middle, cost, first in self.at("one", place):
            yield middle, cost, first
            for start, more, joint in self.at("listing", middle):
                for end, most, rest in self.at("NP", start):
                    word = rest.get("joint", joint["is"]) if joint["is"] == "comma" else joint["is"]
                    word = "and" if word == "comma" and "name" in first and "name" in rest.get("first", rest) else word
                    if word != "comma" and rest.get("joint", word) == word:
                        is_unjoined = joint["is"] == "comma" and "joint" not in rest
                        yield end, cost + more + most + FALLBACK * is_unjoined, _list_of(first, word, rest)

    def _gapped(self, place: int) -> Iterator[Found]:
        for end, cost, said in self.at("predicate", place):
            if not said.has("_reduced", "_ing") and (clause := with_subject(said, GAP)) is not None:
                yield end, cost, clause.but(_that="")

    def _relatives(self, place: int) -> Iterator[Found]:
        for start, cost, word in self._next(place):
            if word in ("that", "which", "who"):
                yield from ((end, cost + more, said) for end, more, said in self.at("gapped", start))
            for middle, more, noun in self._plain_nouns(start, Roles(of=GAP)) if word == "whose" else ():
                for end, most, said in self.at("predicate", middle):
                    if (clause := with_subject(said, noun)) is not None:
                        yield end, cost + more + most, clause
        for end, cost, said in self.at("predicate", place):
            if said.has("_reduced", "_ing") and (clause := with_subject(said, GAP)):
                yield end, cost, clause
        for start in (place, place + 1)[: 1 + (self.words[place : place + 1] in (["that"], ["which"]))]:
            for middle, cost, subject in self.at("holder", start):
                for end, more, said in self.at("predicate", middle) if subject.has(*_BEINGS) else ():
                    if not said.has("what", "be", "_passive", "_ing") and (clause := with_subject(said, subject)):
                        yield end, cost + more, clause.but(what=GAP)

    # Clauses.

    def _complements(self, place: int) -> Iterator[Found]:
        yield place, 0, NONE
        objects = ((end, cost, Roles(what=noun)) for end, cost, noun in self.at("NP", place))
        others = (one for name in ("adjective", "complement", "adverb") for one in self.at(name, place))
        for middle, cost, first in (*objects, *others):
            for end, more, rest in self.at("complements", middle):
                is_given = "what" in first and next(iter(rest), "") == "what" and first["what"].has(*_HOLDERS)
                if (both := (Roles(to=first["what"], _given="") if is_given else first).plus(rest)) is not None:
                    yield end, cost + more, both

    def predicates(self, place: int, helpers: Roles) -> Iterator[Found]:
        """A verb with all that follows it, after these words such as "may" and "is"."""
        verbs = [(end, cost, voiced) for end, cost, verb in self.at("verb", place) for voiced in _voices(helpers, verb)]
        if "_be" in helpers or (not helpers.has("_have", "_do", "_must", "may") and self.at("adjective", place)):
            verbs.append((place, 0, helpers.but(be="") if "_be" in helpers else helpers.but(be="", _reduced="")))
        for middle, cost, verb in verbs:
            for end, more, rest in self.at("complements", middle):
                if "_given" in rest and (
                    verb.has("_play", "_put") or verb.get("_who", "from" * ("need" in verb)) != "from"
                ):
                    continue  # only what is given has two objects
                says_enough = rest or "be" not in verb or verb.has("causee", "adj", "what")
                if says_enough and (whole := verb.plus(rest)) is not None:
                    yield end, cost + more, whole
        for end, cost, verb, rest in self._split_verbs(place):
            wholes = (voiced.plus(rest) for voiced in _voices(helpers, verb))
            yield from ((end, cost, whole) for whole in wholes if whole is not None)
        if not helpers and self.words[place : place + 1] in (["+"], ["-"]):
            yield from (one for end, cost, rest in self.at("complements", place) for one in _signed(end, cost, rest))
        for middle, cost, word in (*self.at("helper", place), *self.at("aside", place)):
            if (both := helpers.plus(word)) is not None:
                yield from ((end, cost + more, said) for end, more, said in self.predicates(middle, both))

    def _split_verbs(self, place: int) -> Iterator[tuple[int, int, Roles, Roles]]:
        """ "Throw this card away" is "throw away this card". A verb that we do not know may give or take tokens."""
        word = "".join(self.words[place : place + 1])
        is_strange = self._is_loose and word.isalpha() and not (is_known(word) or self._is_named(place))
        may_split = word.isalpha() and not _PARTICLES.isdisjoint(self.words[place + 2 : place + 8])
        for middle, cost, noun in self.at("NP", place + 1) if is_strange or may_split else ():
            particle = "".join(self.words[middle : middle + 1])
            verbs = [(middle + 1, *one) for one in _senses(f"{word} {particle}")] if particle in _PARTICLES else []
            if is_strange and "food" in noun and noun.has("red", "blue"):
                verbs += ((middle, SLIP + more, verb) for more, verb in _senses("gets" if word[-1] == "s" else "get"))
            for start, more, verb in verbs:
                for end, most, rest in self.at("complements", start):
                    if "what" not in rest:
                        yield end, cost + more + most, verb, rest.but(what=noun)

    def _unfinished(self, place: int, form: str) -> Iterator[Found]:
        for end, cost, said in self.at("predicate", place):
            if form in said or (form == "_base" and said.get("_be") == "bare"):
                yield end, cost, said.but(form)


@lru_cache(maxsize=1024)
def _senses(verb: str) -> list[tuple[int, Roles]]:
    syntax = Syntax(verb, Names({}), (), 2 * GUESS)
    return [(cost, roles) for end, cost, roles in syntax.at("verb", 0) if end == len(syntax.words)]


def _signed(end: int, cost: int, said: Roles) -> Iterator[Found]:
    """A sign is a verb: "attacker +1 blue" gets it, and "bank -1" loses it."""
    what = said.get("what", NONE)
    if "_sign" in what and "_given" not in said and not {"animal", "_left_out"} <= what.keys():
        is_vague = what.has("food", "thing") and not what.has("red", "blue", "_token")  # it may be the need
        signed = said.but(move="", _base="", _signed="vague" * is_vague)
        yield end, cost + 3 * FALLBACK, signed.but(_get="", _who="to")
        if "fewer" in what:
            yield end, cost + 4 * FALLBACK, signed.but(_lose="", _who="from", what=what.but("fewer", "_sign"))


def with_subject(said: Roles, subject: Roles) -> Roles | None:
    """In the active voice. "Make the attacker lose 1 food" is about the attacker."""
    if "_neither" in said.get("what", NONE) or "_neither" in subject:
        if "not" in said:
            return None
        said = said.but(**{"not": ""})
    if "causee" in said:
        is_anothers = "of" in subject and not subject["of"].has("it", "this")
        if is_anothers or not subject.has("unsaid", "you", "it", "this", "owner"):
            return None
        said, subject = said.but("causee", _made=""), said["causee"]
    if "_impersonal" in said:
        return _impersonally(said, subject)
    if "_passive" not in said:
        return said.plus(Roles(who=subject))
    said = said.but("by", who=said["by"]) if "by" in said and "raise" not in said else said
    return said.plus(Roles({"to" if "what" in said else "what": subject}))


def _impersonally(said: Roles, subject: Roles) -> Roles | None:
    """ "It is forbidden to attack this animal" and "this animal is impossible to attack" are passive."""
    passive = said.but("_impersonal", "for", _passive="", **{"who": said["for"]} if "for" in said else {})
    if "what" not in said:
        return passive.but(what=subject) if said["_impersonal"] else None
    is_of_this = any(isinstance(noun, Roles) and noun.has("this", "it") for noun in said.values())
    return passive if "it" in subject and is_of_this else None


def _voices(helpers: Roles, verb: Roles) -> Iterator[Roles]:
    form, both = verb.get("_form", ""), helpers.plus(verb.but("_form"))
    if both is None:
        return
    if "not" in both and "_need" in both:
        both = both.but("not", needless="")
    if "_entitled" in both and (both.get("_who") == "to" or both.has("have", "ignore", "keep")):
        both = both.but("may", _do="")  # "you get to draw a card" is no choice
    is_done = form in ("ed", "en", "any")
    if "_be" in helpers:
        yield from [both.but(_passive="")] if is_done else [both] if form == "ing" else ()
    elif "_have" in helpers:
        yield from [both.but(_past="")] * is_done
    elif helpers.has("may", "_must", "_do", "would"):
        yield from [both] * (form in ("", "any"))
    else:
        yield from [both.but(_past="")] * (form == "ed") + [both.but(_passive="", _reduced="")] * (form in ("ed", "en"))
        yield from [both.but(**{f"_{form}" if form in ("s", "ing") else "_base": ""})] * (form not in ("ed", "en"))


def _merged(noun: Roles, modifiers: Roles, holder: Roles) -> Roles | None:
    whole = noun.plus(modifiers.but(_described="") if modifiers.has("name", "adj", "with", "rel") else modifiers)
    whole = whole.plus(holder) if whole is not None else None
    return whole.but("card", trait="") if whole and "card" in whole and whole.has("name", "class") else whole


def _described(noun: Roles, after: Roles) -> Roles | None:
    """ "An animal with A or B" is a list of two kinds of animal."""
    if "measured" in after:  # "with food >= 1"
        return None if noun.has("n", "bound") else noun.but("_plural", **after["measured"])
    if after.has("with", "rel") and not noun.has(*_BEINGS, "trait", "card", "round", "attack", "food", "kill", "thing"):
        return None
    role = next((role for role in ("with", "rel") if "joint" in after.get(role, NONE).get("what", NONE)), None)
    if role is None:
        return noun.plus(after.but(_described="") if after.has("with", "rel") else after)
    listed = after[role]["what"]
    quality = after[role].but(**{"not": ""}) if "_neither" in listed else after[role]
    first, rest = (_described(noun, Roles({role: quality.but(what=listed[end])})) for end in ("first", "rest"))
    is_union = (listed["joint"] == "or") != ("not" in quality)
    return first and rest and Roles(joint="either" if is_union else "both", first=first, rest=rest)


def _list_of(first: Roles, joint: str, rest: Roles) -> Roles:
    """In "no food or fat" and "your carnivores and scavengers", the first words are of both."""
    is_a_trait = "name" in rest and "animal" not in rest and "no" not in first
    if not rest.has(*_DETERMINERS, "this", "that", "joint", *_BEINGS[3:]) and not is_a_trait:
        rest = rest.but(**{key: first[key] for key in first.keys() & set(_DETERMINERS)})
    return Roles(joint="and" if "no" in first and joint == "or" else joint, first=first, rest=rest)


def _part_of(part: Roles, noun: Roles) -> Roles | None:
    is_many = noun.has("_plural", "food", "fat", "tissue", "name") and not noun.has("n", "any", "no", "joint")
    return noun.but("_plural", "the", "each", _part="").plus(part.but("_a")) if is_many else None

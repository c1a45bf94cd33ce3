"""Gives each pronoun the names that it could stand for. Where two are about as likely, so are their costs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.doubts import is_about_another
from evobalance.config.card_text.english.roles import FALLBACK, GUESS, Piece, Pieces
from evobalance.config.card_text.reading import Reading

_THIS, _ATTACKER, _TARGET, _THAT = "this animal", "the attacker", "the target", "that animal"
_Names = tuple[str, ...]  # for one animal or player, the best first
_ITSELF, _NEWBORN, _CHOSEN = (_THIS,), ("the new animal",), (_THAT, "the chosen animal")
_OWN, _GROUP = ("its own",), ("",)  # each of several animals; all of them
_PICKED = ("that player", "the chosen player")

_MENTIONS = ("named", "player", "card", "side")  # a side is a player who stands for one of their animals
_CLAUSES = ("do", "when", "if", "unless", "until", "ransom", "price", "joint")
_PLACINGS = (parts.ON_OPPONENTS, parts.ON_ANYONES, parts.ONLY_ON)
_OF_CARDS = (parts.DRAW, parts.DISCARD_CARD, parts.MILL, parts.TAKE_DISCARD, parts.STEAL_CARD)
_MOST_WAYS = 12

_PRONOUN = re.compile(r"<([a-z ]+)>")
_HARM = re.compile(r"\b(loses?|dies|poisoned|cannot|discard|skip|needs|pay|give|working|fewer|asleep|remove|return)\b")
_HUNTS = re.compile(r" (attacks|eats|makes a kill)\b")
_IS_HUNTED = re.compile(r"is attacked|is eaten|an attack|as a defence")
_A_HUNTER = re.compile(r"^(?:(?:a|each) (?:carnivore|animal)(?! with| that| of)|the attacker|<the carnivore>)")
_A_THING = re.compile(r'\b(token|card|trait|counter|fat|food)\b|"')
_PILE = re.compile("bank|deck|food is rolled")
_PUT = re.compile(r"(?:put|(?P<you>you) collect) \d+ (?:(?P<label>\w+) )?counter(?: on (?P<holder>this \w+))?")
_UNLABELLED = re.compile(r"\b(\d+|no|all|each|most|more|fewer) counter")


@dataclass(frozen=True)
class _Way:
    """To read the pieces so far."""

    earlier: Reading
    cost: int = 0
    pieces: Pieces = ()
    animals: tuple[_Names, ...] = ()  # that have been named, the likeliest first
    everyone: tuple[_Names, ...] = ()  # and all of them, whichever a pronoun has since stood for
    players: _Names = ()
    card: str = ""
    chosen: str = ""  # "Choose an animal" waits for its pronoun
    picked: str = ""  # and so does "choose an opponent"
    when: str = ""
    has_pile: bool = False  # the bank or the deck, which the "it" of "add 1 food to it" could be
    names_itself: bool = False  # "this animal" stands in the passage, so "the carnivore" is rather another
    has_rival: bool = False  # an animal that a missing subject could be

    def follows(self, kinds: tuple[int, ...]) -> bool:
        return bool(self.earlier) and self.earlier[-1].effect.kind in kinds

    def counters(self) -> dict[str, str]:
        """Those that the card has put so far, by their labels, each with its holder."""
        found = {}
        for step in (step for one in self.earlier for step in one.steps):
            if step.kind in (parts.ADD_COUNTERS, parts.GAIN_COUNTERS):
                holder = "this card" if step.who == a.Who(a.CARD) else _THIS
                found[step.counter or " "] = holder if step.kind == parts.ADD_COUNTERS else "you"
        puts = filter(None, (_PUT.search(piece.words) for piece in self.pieces))
        return found | {put["label"] or " ": put["you"] or put["holder"] or _THIS for put in puts}


_Choices = Iterator[tuple[int, str, _Way]]  # a name, with its cost and what is known after it


def resolved(pieces: Pieces, earlier: Reading) -> list[tuple[int, Pieces]]:
    """`earlier` are the card's sentences before."""
    has_pile = any(kind in ("when", "if", "unless") and _PILE.search(words) for kind, words in pieces)
    names_itself = Piece("named", _THIS) in pieces
    ways = [_Way(earlier, GUESS * _is_chosen_ahead(pieces), has_pile=has_pile, names_itself=names_itself)]
    for clause, *notes in _clauses(_with_hunter(_with_both(pieces))):
        mentions = [note for note in notes if note.kind in _MENTIONS]
        rest = [note for note in notes if note.kind not in (*_MENTIONS, "its")]
        for piece in (*(note for note in notes if note.kind == "its"), clause, *rest):
            filled = (one for way in ways for one in _filled(way, piece, notes))
            ways = [_after(way, mentions if piece is clause else []) for way in filled]
            ways = sorted(ways, key=lambda way: way.cost)[:_MOST_WAYS]
    return [(way.cost, way.pieces) for way in ways if not (way.chosen or way.picked)]


def _is_chosen_ahead(pieces: Pieces) -> bool:
    """In "Choose an animal. When it dies, ..." the choice is made once, and card text would make it anew each time."""
    return bool(re.search(r"\b(choose|pick) .*\bjoint .*\bwhen\b", " ".join(piece.kind for piece in pieces)))


def _clauses(pieces: Pieces) -> list[list[Piece]]:
    """Each with its notes."""
    found: list[list[Piece]] = []
    for piece in pieces:
        if piece.kind in _CLAUSES or not found:
            found.append([])
        found[-1].append(piece)
    return found


def _with_hunter(pieces: Pieces) -> Pieces:
    """ "A carnivore is poisoned after eating this animal." None is left if the deed is no carnivore's."""
    deed = next((piece for piece in pieces if piece.kind == "do"), None)
    if not deed or Piece("hunter", "yes") not in pieces:
        return pieces
    words, count = _A_HUNTER.subn(_ATTACKER, deed.words)
    kept = (piece for piece in pieces if count and piece.words not in ("some", "group"))
    return tuple(deed._replace(words=words) if piece is deed else piece for piece in kept)


def _with_both(pieces: Pieces) -> Pieces:
    """A link's sentence works at each end, so "both" is this animal, unless one end sets it off for the two."""
    if not any("<both>" in piece.words for piece in pieces):
        return pieces
    is_once = any(
        kind in ("limit", "may")
        or words == "thereby"
        or (kind in ("when", "if") and re.search("this animal|action", words))
        for kind, words in pieces
    )
    found = []
    for kind, typed in pieces:
        words = typed.replace("<them>", "<both>")
        found.append(Piece(kind, words.replace("<both>", _THIS)))
        if "<both>" in words and (is_once if kind == "do" else kind != "when"):
            found += [Piece("joint", "both")] * (kind == "do")  # which no "if" can part
            found += Piece("joint", "and"), Piece(kind, words.replace("<both>", "the linked animal"))
    return tuple(found)


def _filled(way: _Way, piece: Piece, notes: list[Piece]) -> Iterator[_Way]:
    if _UNLABELLED.search(piece.words) and len(labels := [*way.counters()]) == 1 and labels != [" "]:
        piece = piece._replace(words=_UNLABELLED.sub(rf"\1 {labels[0]} counter", piece.words))
    if not (pronoun := _PRONOUN.search(piece.words)):
        yield replace(way, pieces=(*way.pieces, piece))
        return
    for cost, name, following in _choices(pronoun[1], way, piece, notes):
        words = piece.words[: pronoun.start()] + name + piece.words[pronoun.end() :]
        words = words.replace("on its own", "of its own").replace("the linked animal's owner", "you")
        yield from _filled(replace(following, cost=way.cost + cost), piece._replace(words=words), notes)


def _choices(word: str, way: _Way, piece: Piece, notes: list[Piece]) -> _Choices:
    if word in ("card", "counters", "label", "owner", "rival"):
        yield from ((0, name, way) for name in [_thing(word, way, piece.words)] if name)
    elif word in ("they", "the player", "that player", "the chosen player"):
        yield from _players(word, way)
    elif word == "the chosen":
        yield 0, way.chosen or _CHOSEN[1], replace(way, chosen="", animals=(_CHOSEN,))
    elif word == "them":
        yield from _several(way)
    elif "counter" in piece.words and (word == "self" or (word == "it" and _is_on_the_card(way, piece))):
        yield 0, "this card" if word == "it" else _thing("counters", way, piece.words), way
    elif word == "self":
        yield GUESS * way.has_rival, _THIS, way
        yield from ((GUESS + 1, names[0], way) for names in way.animals[:1] if way.has_rival and names != _ITSELF)
    elif way.chosen and word != "holder" and piece.kind != "its":
        yield 0, way.chosen, replace(way, chosen="", animals=(_CHOSEN,))
    elif (doubt := _as_an_object(way) if word == "it" and Piece("object", "yes") in notes else 0) is not None:
        doubt += GUESS * (word == "it" and Piece("oblique", "yes") in notes and way.has_pile)
        is_a_player = word in ("it", "its subject") and f"<{word}>'s owner" in piece.words
        for cost, names in _animals(word, way, piece):
            cost += GUESS * (is_a_player and _THAT in names and "opponent" not in way.when and way.has_rival)
            following = way if word == "holder" or piece.kind == "its" else replace(way, animals=(names,))
            yield from ((cost + doubt + FALLBACK * order, name, following) for order, name in enumerate(names))
        if word == "it" and way.card and "counter" in piece.words:
            yield 0, way.card, way


def _is_on_the_card(way: _Way, piece: Piece) -> bool:
    """ "When it has 3 counters" is about where they have been put."""
    is_played = way.when == "when this card is played" and not way.animals
    return is_played or (not piece.words.startswith("put ") and set(way.counters().values()) == {"this card"})


def _thing(word: str, way: _Way, words: str) -> str:
    counters = way.counters()
    holder = ["this card" if words.startswith("put ") else _THIS, *counters.values()][-1]
    return {
        "card": way.card,
        "counters": holder,
        "label": next(iter(counters)) if len(counters) == 1 else "",
        "owner": holder if "counter" in words else "you" if re.search("card|animal|carnivore", words) else _THIS,
        "rival": _THIS if _THIS not in words.partition(" than ")[0] or "attack" in words else _ATTACKER,
    }[word]


def _as_an_object(way: _Way) -> int | None:
    """The cost of taking the "it" of "discard it" for an animal. It may be a card, a token or the prey."""
    things = {piece.kind for piece in way.pieces if _A_THING.search(piece.words)}
    is_in_doubt = things or way.follows(_OF_CARDS) or way.counters() or _HUNTS.search(way.when)
    return None if "do" in things else GUESS * bool(is_in_doubt)


def _players(word: str, way: _Way) -> _Choices:
    is_alone = set(way.animals) <= {_ITSELF}
    if way.picked:
        yield 0, way.picked, replace(way, picked="", players=_PICKED)
    elif word == _PICKED[1]:
        yield 0, word, way
    elif way.players:
        is_hunter = way.players == _PICKED[:1] and bool(_HUNTS.search(way.when))
        names = (*way.players, *["the attacker's owner"] * is_hunter)
        yield from ((FALLBACK * order, name, way) for order, name in enumerate(names))
    elif is_alone and (word == "the player" or any(one.effect.kind in _PLACINGS for one in way.earlier)):
        yield 0, "this animal's owner", way
    else:
        yield GUESS * (word == "they" and "opponent" not in way.when), "that player", way


def _several(way: _Way) -> _Choices:
    if any(re.match(r"you have .*\d animal$", piece.words) for piece in way.pieces):
        yield 0, "each of your animals", way
    elif _GROUP in way.animals:  # any name will do, as the test goes into the group's
        yield 0, _TARGET, replace(way, pieces=(*way.pieces, Piece("them", "yes")))
    elif any(one.effect.kind == parts.LINKS_TWO for one in way.earlier):
        yield GUESS * bool(way.when), _THIS, way


def _animals(word: str, way: _Way, piece: Piece) -> Iterator[tuple[int, _Names]]:
    named = _candidates(word, way, piece)
    if not named:
        if not (is_far := _is_far(word, way, piece)) or word != "that animal":
            yield GUESS * is_far, _ITSELF
    elif named[0] == _OWN or word == "holder":
        rivals = dict.fromkeys([*named[: named[0] == _OWN], _ITSELF, *named])
        yield from ((GUESS * (named != [_ITSELF]) + order, names) for order, names in enumerate(rivals))
    else:
        has_died = any(one.kind == "do" and one.words.endswith(" dies") for one in way.pieces)
        doubt = GUESS * (len(named) > 1 and (word == "that animal" or (word == "it" and has_died)))
        if Piece("active", "yes") in way.pieces:  # the subject of "when a carnivore attacks this animal" is likelier
            named = sorted(named, key=lambda names: _ATTACKER not in names)
        lead = 2 * FALLBACK * (_ITSELF in named and _is_its_gain(way, piece))
        yield from ((doubt + order + lead * (names != _ITSELF), names) for order, names in enumerate(named))
        goes_on = word == "it" and way.earlier and way.earlier[-1].effect.who == a.Who(a.THIS)
        if goes_on and piece.kind == "do" and _ITSELF not in named:
            yield -1, _ITSELF


def _candidates(word: str, way: _Way, piece: Piece) -> list[_Names]:
    is_counted = piece.kind == "per"
    animals = dict.fromkeys((*way.animals, *way.everyone * is_counted))
    named = [one for one in animals if one != _GROUP and (one != _OWN or is_counted)]
    others = [one for one in named if one != _ITSELF]
    named = list(dict.fromkeys((*others, *named))) if is_counted else named
    if word == "the carnivore":
        is_hunted = _IS_HUNTED.search(way.when) and f"by {_THIS}" not in way.when
        is_barred = not way.when and any(one.words.endswith("cannot be attacked") for one in way.pieces)
        return [(_ATTACKER,)] if is_hunted or is_barred else others or named
    if word == "that animal":
        return others or [(_THAT,)] * bool(re.search("attack|eat|kill", way.when))
    if word == "the animal":
        return [one for one in named if _ATTACKER not in one]
    if word == "its subject" and named:
        has_acted = any(one.kind == "do" and re.match("an? |another|one |the ", one.words) for one in way.pieces)
        is_open = has_acted if piece.kind == "if" else piece.kind == "do" and way.has_rival
        return [*named, _ITSELF] if is_open and _ITSELF not in named else [_ITSELF]
    return named


def _is_far(word: str, way: _Way, piece: Piece) -> bool:
    """Whether a pronoun with no animal before it in its sentence could be anything but this animal."""
    is_first = not any(one.kind in _CLAUSES for one in way.pieces)
    if word == "that animal":
        return not way.follows(_PLACINGS)
    if word == "the carnivore" and way.names_itself and piece.kind == "when":
        return True
    if _OWN in way.animals or (word == "its subject" and _GROUP in way.animals):
        return True
    if word == "the animal" or (word == "its subject" and is_first) or not way.earlier:
        return False
    return is_about_another(way.earlier[-1]) or (is_first and piece.kind == "if" and way.follows(_OF_CARDS))


def _is_its_gain(way: _Way, piece: Piece) -> bool:
    """After a kill, a gain is not for the prey. But it is for the owner of a prey that the sentence began with."""
    helps = piece.kind == "do" and re.match("<|put |move ", piece.words) and not _HARM.search(piece.words)
    is_meant = re.match(f"when {_THIS} {'is eaten' if 'owner' in piece.words else '(eats|makes a kill)'}", way.when)
    return bool(is_meant and helps and not way.has_rival and Piece("active", "yes") not in way.pieces)


def _after(way: _Way, mentions: list[Piece]) -> _Way:
    """With those whom its last piece names."""
    kind, words = way.pieces[-1]
    if kind == "choose":
        return replace(way, pieces=way.pieces[:-1], chosen=words)
    if kind == "pick":
        return replace(way, pieces=way.pieces[:-1], picked=words)
    named, players, cards, _ = ([one.words for one in mentions if one.kind == wanted] for wanted in _MENTIONS)
    is_led = _HUNTS.search(words) and any(one.kind in ("player", "side") for one in mentions[:1])  # "you kill ..."
    animals = [_names(name, kind, words, is_first=not (order or is_led)) for order, name in enumerate(named)]
    if kind == "do" and not named and "new animal" in words:
        animals = [_NEWBORN]
    elif kind != "do" or named != ["some"] or words.startswith(_THIS):  # one that has just been chosen has no rival
        animals += way.animals
    is_friend = kind == "when" and named[:1] == ["some"] and not re.search("opponent|dies|eaten|starves", words)
    has_acted = kind == "do" and words.startswith((_ATTACKER, _TARGET)) and "owner" not in words
    return replace(
        way,
        animals=tuple(dict.fromkeys(animals)),
        everyone=tuple(dict.fromkeys((*way.everyone, *animals))),
        players=(_PICKED if players[-1] == "some" else (players[-1],)) if players else way.players,
        card=cards[0] if cards else way.card,
        when=words if kind == "when" else way.when,
        has_rival=way.has_rival or is_friend or has_acted,
    )


def _names(name: str, kind: str, words: str, *, is_first: bool) -> _Names:
    if name != "some":
        return {"each": _OWN, "group": _GROUP}.get(name, (name,))
    if kind == "when":
        hunts = bool(_HUNTS.search(words))
        return (_THAT, _ATTACKER if hunts == is_first else _TARGET) if hunts or _IS_HUNTED.search(words) else (_THAT,)
    if "attacked" in words:
        return (_ATTACKER,)
    return (_TARGET,) if re.search("cannot attack|attack only|for eating", words) else _CHOSEN

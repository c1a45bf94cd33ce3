"""Brings clauses that say the same to the same roles, so that one frame serves them all."""

from collections.abc import Iterator

from evobalance.config.card_text.english.roles import FALLBACK, GAP, GUESS, NONE, UNSAID, Roles

_CLAUSES = ("DEED", "EVENT", "TEST", "HAVING", "DOING")
_OPPOSITES = {"fed": "unfed", "unfed": "fed"}
_CONTENTS = {"hand": "card", "deck": "card", "bank": "food"}
_COMPARED = ("point", "trait", "card", "animal", "food", "fat")
_QUANTIFIERS = ("n", "any", "no", "each")


def paraphrases(kind: str, roles: Roles) -> Iterator[tuple[int, Roles]]:
    if kind not in _CLAUSES:
        yield 0, roles
        return
    clause = _with_outcome(_with_count(_with_difference(roles)))
    if "more" in clause and "what" in clause and "raise" not in clause:  # "needs 1 food additionally"
        clause = clause.but("more", what=clause["what"].but(more=""))
    if "attack" in clause and "_passive" in clause and "against" in clause and "who" not in clause:
        clause = clause.but("against", who=clause["against"])  # "against swimmers, it cannot be attacked"
    if "attack" in clause and "with" in clause and clause.get("who", NONE).has("you", "unsaid"):
        clause = clause.but("with", who=clause["with"])  # "attack with this animal"
    if kind == "TEST":
        yield from _tests(clause)
    else:
        yield from ((GUESS * _is_open(kind, clause), moved) for one in _denials(clause) for moved in _moved(one))


def _is_open(kind: str, clause: Roles) -> bool:
    """Whether a party or a kind of token is left unsaid, and could be another than the strict wording takes it for."""
    who, what, source = (clause.get(role, NONE) for role in ("who", "what", "from"))
    if kind == "EVENT" and any(noun.get("_a") == "a" and _has_this_trait(noun) for noun in (who, what)):
        return True  # "when an animal with this trait dies": this one, or any?
    if "move" not in clause:
        return "_gone" in clause and who.has("card", "trait")  # it can leave without its animal
    is_loose = kind == "DEED" and what.has("food", "fat", "point") and "of" not in what and not source
    if "not" in clause:  # "fat cannot be burned"
        return is_loose and "_passive" in clause and not clause.has("who", "to")
    is_to_another = {"thing", "other"} <= clause.get("to", NONE).keys() and source and not source.has("this", "it")
    has_no_end = (
        "_steal" in clause or {"_take", "_away"} <= clause.keys() or ("_pass" in clause and "to" not in clause)
    )  # "steal 1 fat", "move 1 food"
    is_bare = "_sacrifice" in clause and what.has("_bare", "_alone")
    is_either = "this" in what and (is_bare or what.has("_one", "_either"))  # "discard this one": card, or animal?
    is_a_marker = "_put" in clause and "_token" in what and not what.has("red", "blue")  # "put a token on it"
    is_a_marker = is_a_marker and not source and clause.get("to", NONE).has("animal", "it")
    return bool(is_to_another or (is_loose and has_no_end) or is_either or is_a_marker)


def _with_outcome(clause: Roles) -> Roles:
    """An attack that "is not successful" or "does not succeed" fails."""
    if clause.get("adj") in ("successful", "failed") and "be" in clause:
        clause = clause.but("be", "adj", **{"succeed" if clause["adj"] == "successful" else "fail": ""})
    is_denied = "succeed" in clause and "not" in clause and "may" not in clause
    return clause.but("succeed", "not", fail="") if is_denied else clause


def _with_difference(clause: Roles) -> Roles:
    """ "3 instead of 2" is 1 more."""
    what = clause.get("what", NONE)
    if "usual" not in clause or "n" not in what or what.has("more", "fewer"):
        return clause
    step = int(what["n"]) - int(clause["usual"])
    changed = what.but("only", "_a", n=str(abs(step)), **{"more" if step > 0 else "fewer": ""})
    return clause.but("usual", "only", what=changed, rather=clause["usual"])


def _with_count(clause: Roles) -> Roles:
    """ "Cards equal to its traits" and "as many cards as it has traits" are a card for each."""
    what = clause.get("what", NONE)
    if "_pips" in what:  # "roll a die and draw that many cards"
        return clause.but(what=what.but("_plural"), pips="")
    if "_equal" in clause and "n" not in what:
        return clause.but(what=what.but("_plural", n=clause["_equal"] or "1"))
    if clause.has("move", "adj") and what.has("like") and "than" in what and "per" not in clause:
        return clause.but(what=what.but("_plural", "like", "than", n="1"), per=what["than"])
    return clause


def _denials(clause: Roles) -> Iterator[Roles]:
    """ "No carnivore can" is "each carnivore cannot". An "only" is of the clause, wherever it stands."""
    clause = clause.but(_may="") if "may" in clause else clause
    yield clause.but("may") if "not" in clause else clause
    for role, noun in clause.items():
        if isinstance(noun, Roles) and "no" in noun and "not" not in clause and "n" not in noun:
            yield clause.but("may", **{role: noun.but("no", "_part", _plural=""), "not": ""})
        if isinstance(noun, Roles) and "no" in noun.get("of", NONE) and "not" not in clause:  # "no opponent's animal"
            yield clause.but("may", **{role: noun.but(of=noun["of"].but("no", _plural=""), _plural=""), "not": ""})
        if isinstance(noun, Roles) and "only" in noun and "only" not in clause:
            yield clause.but(**{role: noun.but("only")}, only=role)


def _moved(clause: Roles) -> Iterator[Roles]:
    """Where something changes place, its subject is where it comes from or goes to, or else only the doer."""
    if "move" not in clause:
        yield clause
        return
    what, who, end = clause.get("what", NONE), clause.get("who", UNSAID), clause["_who"]
    if "then" in clause and "to" in clause and not clause.has("_draw") and ("from" in clause or "of" in what):
        clause = clause.but("then")  # "take it from here and put it there" is one move
    holder = what.get("of")
    is_lifted = end == "from" or "_on" not in what or clause.has("_take", "_steal")
    is_lifted = is_lifted and not ("_play" in clause and "_on" in what)  # "play it on this animal" says where to
    if holder and "from" not in clause and is_lifted and not what.has("animal", "hand", "top", "target", "need"):
        if end == "to" or clause.has("_put"):  # "takes its first token", "puts the deck's top card"
            yield _with_subject_placed(clause, who, end)
        clause = clause.but(what=what.but("of", "_on", _its=""), _lifted="", **{"from": holder})
        if holder.has("it", "they") and "_own" in holder and end == "from" and not who.has("unsaid", "you", "owner"):
            clause = clause.but("from")
    yield _with_subject_placed(clause, who, end)


def _with_subject_placed(clause: Roles, who: Roles, end: str) -> Roles:
    if end not in clause:
        return clause.but("who", **{end: who})
    if "hand" in clause[end] and "of" not in clause[end] and not who.has("unsaid", "you"):  # "it discards from hand"
        return clause.but("who", **{end: clause[end].but(of=who)})
    return clause.but("who") if _is_your_side(who) else clause


def _has_this_trait(noun: Roles) -> bool:
    quality = noun.get("with", noun.get("rel", NONE))
    is_one = "animal" in noun and not noun.has("other", "each", "_plural")
    return is_one and "have" in quality and "not" not in quality and "this" in quality.get("what", NONE)


def _is_your_side(who: Roles) -> bool:
    is_this = who.has("unsaid", "you", "it", "this") or set(who.said()) == {"animal", "the"}
    return is_this or _has_this_trait(who) or ("owner" in who and _is_your_side(who.get("of", UNSAID)))


def _tests(clause: Roles) -> Iterator[tuple[int, Roles]]:
    yield from ((0, one) for one in _moved(clause))
    role = "what" if "_passive" in clause and "what" in clause else "who"
    subject, what = clause.get(role, NONE), clause.get("what", NONE)
    if "there" in subject and "be" in clause:
        place = clause.get("to") or subject.get("_place")
        what = what.but("thing", food="") if "thing" in what and "bank" in (place or ()) else what
        there = what.plus(Roles(of=place)) if place else what
        yield from _held(clause.but("be", "who", "to", what=there)) if there else ()
    elif subject.has(*_QUANTIFIERS, "_plural", "food") or subject.get("of", NONE).has("n", "any"):
        yield from _counted(clause, role, subject)
    if "have" in clause:
        yield from _had(clause, subject, what)
    if "be" in clause:
        yield from _measured(clause, subject)


def _measured(clause: Roles, measure: Roles) -> Iterator[tuple[int, Roles]]:
    """ "The number of its traits is at least 3" is "it has at least 3 traits"."""
    amount = clause.get("than", NONE).but(bound=clause["adj"]) if "adj" in clause else clause.get("what", NONE)
    is_compared = clause.get("adj") in ("more than", "fewer than") and "of" in amount and "of" in measure
    if is_compared and (kind := next((kind for kind in _COMPARED if kind in measure and kind in amount), None)):
        what = Roles({kind: "", clause["adj"].split()[0]: "", "than": amount["of"]})  # "your points < each opponent's"
        yield FALLBACK, clause.but("be", "adj", "than", have="", who=measure["of"], what=what)
    if set(amount.said()) - {"bound"} != {"thing", "n"} or measure.has(*_QUANTIFIERS):
        return
    if place := next((place for place in _CONTENTS if place in measure), None):
        owner = measure.get("of", Roles(you="")) if place == "hand" else measure
        measure = Roles({_CONTENTS[place]: "", "of": owner})
    elif not measure.has("_plural", "_number", "food", "fat", "need", "point"):
        return
    doubt = GUESS * ("animal" in measure and "of" not in measure)  # yours, or all?
    if "of" not in measure and "player" not in measure:
        measure = measure.but(of=Roles(you="") if measure.has("card", "point", "animal") else Roles(it="", _unsaid=""))
    what = measure.but("the", "_subject", n=amount["n"], bound=amount.get("bound", "exactly"))
    yield from (
        (cost + doubt + FALLBACK, one) for cost, one in _held(clause.but("be", "who", "adj", "than", what=what))
    )


def _counted(clause: Roles, role: str, subject: Roles) -> Iterator[tuple[int, Roles]]:
    """ "Another of your animals is fed" is "you have another fed animal"."""
    outer = Roles({key: clause[key] for key in clause.keys() & {"when", "during", "every", "limit", "if"}})
    state = clause.but(*outer, **{role: GAP})
    if set(state.said()) <= {"be", "who", "to"} and "be" in state:
        there = subject.plus(Roles(of=state["to"])) if "to" in state else subject
        yield from _held(outer.but(what=there)) if there else ()
    elif "animal" in subject:
        if "_both" in subject:
            subject = subject.but("each", n="2", bound="at least")
        elif "each" in subject or ("_plural" in subject and not subject.has(*_QUANTIFIERS)):
            if "not" in state:
                return
            subject, state = subject.but("each", "the", no=""), state.but(**{"not": ""})
        elif "_part" in subject and subject.get("n") == "1" and "bound" not in subject:
            subject = subject.but(_a="")
        described = subject.plus(_as_a_quality(state, has_adjective="adj" in subject))
        yield from ((cost + FALLBACK, one) for cost, one in _held(outer.but(what=described))) if described else ()


def _as_a_quality(state: Roles, *, has_adjective: bool) -> Roles:
    what, is_denied = state.get("what", NONE), "not" in state
    eats_meat = what.get("name") == '"carnivorous"' or set(what.said()) == {"animal", "carnivore", "n"}
    if state.has("be", "have") and eats_meat and not is_denied:
        return Roles(carnivore="")
    if set(state.said()) - {"not"} == {"be", "who", "adj"} and state["adj"] in _OPPOSITES and not has_adjective:
        return Roles(adj=_OPPOSITES[state["adj"]] if is_denied else state["adj"])
    return Roles(rel=state)


def _held(clause: Roles) -> Iterator[tuple[int, Roles]]:
    """ "There is food on this animal" is "this animal has food"."""
    what = clause["what"]
    holder = what.get("of", Roles(table=""))
    if "animal" in what and "player" in holder and "other" in holder and "_plural" not in holder:
        holder = Roles(player="", other="", _plural="")  # "an opponent's animal" is any opponent's
    having = clause.but(have="", who=holder, what=what.but("of", "_on"))
    yield 0, having
    yield from _had(having, holder, having["what"])


def _had(clause: Roles, subject: Roles, what: Roles) -> Iterator[tuple[int, Roles]]:
    is_any = what.get("n", "1") == "1" and not what.has("no", "bound", "more", "fewer", "most", "fewest", "only")
    if "not" in clause and is_any:
        yield 0, clause.but("not", what=what.but("n", "any", no=""))
    rival = what.get("than", NONE)
    if "you" in subject and "player" in rival and "n" in rival and what.has("more", "fewer"):  # "than an opponent"
        turned = what.but("more", "fewer", than=subject, **{"fewer" if "more" in what else "more": ""})
        yield FALLBACK, clause.but(who=rival.but("bound") if rival["n"] == "1" else rival, what=turned)
    if "than" in what and what.has("more", "fewer") and "n" not in what:
        left, right = what.but("than", "more", "fewer"), what["than"]
        left = left if "of" in left else left.but(of=subject)
        right = right if "of" in right else right.but(of=Roles(table="") if "bank" in subject else subject)
        relation = {"more" if "more" in what else "fewer": ""}
        yield FALLBACK, clause.but("have", "who", "what", left=left, right=right, **relation)

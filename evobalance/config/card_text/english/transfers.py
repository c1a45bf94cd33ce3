"""Clauses in which something changes place. Their meaning follows from what moves, from where and to where, whatever
the verb and the order of the words."""

import re
from collections.abc import Iterator
from functools import cache

from evobalance.config.card_text.english.tables import Sense, expanded

# A verb says which end its subject is, and which end "on" names.
_TAKING = "take|get|gain|receive|grab|snatch|steal|nab|swipe|pinch|collect|eat|claim|pull|siphon|drain|suck|draw"
_ENDING = "remove|destroy|discard|lose|burn|trash|strip|spoil|shed|drop|forfeit|eliminate"
_GIVING = "give|pass|hand|donate|offer|feed|grant|send|move|transfer|shift|put|place|add|return|pop|attach|pay"
_PLACE = r"(?:<ANIMAL>(?: with(?:out)? <T>)?|the bank|the supply|<PLAYER>(?:'s hand)?|(?:your|their) hand)"
_PHRASE = rf" (?:back |directly |straight )?(from|off(?: of)?|out of|to|onto|into|on|in) ({_PLACE})(?![\w'])"
_THING = r"(?:red |blue )?tokens?|food|fat|(?:random )?cards?|traits?"
_CLAUSE = (
    rf"(?=\b(?P<clause>(?:(?P<subject><ANIMAL>|<PLAYER>) (?:(?:must|also|then|immediately) )?)?"
    rf"(?:(?P<takes>{_TAKING})|(?P<ends>{_ENDING})|(?P<gives>{_GIVING}))(?P<ending>e?s)? (?:back |away )?"
    rf"(?:(?P<to><ANIMAL>|<PLAYER>) )?\+?(?P<number><N>) (?:<MORE> )?"
    r"(?:of (?P<whose>its|<NAMED>(?='s))(?:'s)? (?:own )?)?"
    rf"(?P<thing>{_THING})(?P<first>(?:{_PHRASE})*)"
    rf"(?:,? and (?:{_GIVING})e?s? (?:it|them)(?P<then>{_PHRASE}))?)(?![\w']))"
)
# What moves, from where, and to where. A "?" marks a guess.
_MEANINGS = {
    ("red|food", "bank", "animal"): "{to} takes {n} red token",
    ("red|food", "bank", ""): "remove {n} red token from the bank",
    ("red|food", "|supply", "bank"): "add {n} red token to the bank",
    ("blue|food", "|supply", "animal"): "{to} gets {n} blue token",
    ("food", "animal", "animal"): "move {n} food from {of} to {to}",
    ("red|blue", "animal", "animal"): "?move {n} food from {of} to {to}",
    ("food", "animal", "|supply"): "{of} loses {n} food",
    ("red|blue", "animal", "|supply"): "?{of} loses {n} food",
    ("red|food", "animal", "bank"): "?{of} loses {n} food and add {n} red token to the bank",
    ("fat", "|supply", "animal"): "{to} gains {n} fat",
    ("fat", "animal", "|supply"): "{of} loses {n} fat",
    ("fat", "animal", "animal"): "?{of} loses {n} fat and {to} gains {n} fat",
    ("random", "player", "player"): "{to} takes {n} random card from {of}",
    ("card", "player", "player"): "?{of} gives {n} card to {to}",
    ("trait", "animal", ""): "discard {n} trait from {of}",
    ("trait", "animal", "animal"): "move {n} trait from {of} to {to}",
    ("trait", "animal", "player"): "return {n} trait from {of} to {to} hand",
}


def transfers_in(text: str) -> Iterator[Sense]:
    for clause in _pattern(_CLAUSE).finditer(text):
        thing = re.sub(r"s$", "", clause["thing"].split()[0]).replace("token", "food")
        if not (ends := _ends(clause, is_card=thing in ("card", "random"))):
            continue
        source, goal = ends
        for key, words in _MEANINGS.items():
            if all(map(re.fullmatch, key, (thing, _kind(source), _kind(goal)))):
                to = "your" if (thing, goal) == ("trait", "you") else goal
                said = words.lstrip("?").format(n=clause["number"], of=source, to=to)
                yield Sense(*clause.span("clause"), said, words.startswith("?"))


def _ends(clause: re.Match[str], *, is_card: bool) -> tuple[str, str] | None:
    """None if the clause names a party that has no role, or none but its subject."""
    subject = clause["subject"] or ""
    sources = ["it" if clause["whose"] == "its" else clause["whose"]] if clause["whose"] else []
    goals = [clause["to"]] if clause["to"] else []
    for part in ("first", "then"):
        for word, place in _pattern(_PHRASE).findall(clause[part] or ""):
            is_where_it_lies = word in ("on", "in") and part == "first" and not clause["gives"]
            is_source = is_where_it_lies or word.startswith(("from", "off", "out"))
            holder = {"your hand": "you", "their hand": subject}.get(place, place.removesuffix("'s hand"))
            (sources if is_source else goals).append(holder)
    if not (sources or goals) or (clause["ending"] and not subject) or (clause["gives"] and not goals):
        return None
    if sources == ["it"] and clause["whose"] and _kind(subject) == "animal":
        sources = [subject]
    if clause["takes"] == "steal" and not (subject or goals or is_card):
        goals = ["this animal"]
    elif clause["takes"] and not goals:
        is_picked = clause["thing"].startswith(("card", "trait"))  # by whom is not said
        if is_picked or not (is_card or _kind(subject) == "animal"):
            return None
        goals = [subject or "you"]
    elif clause["gives"] and not sources and (is_card or _kind(subject) == "animal"):
        if clause["thing"].startswith(("red", "blue")):
            return None  # it may be one of its own, or a new one
        sources = [subject or "you"]
    is_idle = subject not in ("", "you", "this animal", *sources, *goals)
    is_circular = sources == goals or {*sources, *goals} == {"it", "this animal"}
    if len(sources) > 1 or len(goals) > 1 or is_idle or is_circular or (clause["takes"] and not sources):
        return None
    return "".join(sources), "".join(goals)


def _kind(place: str) -> str:
    if not place or place in ("the bank", "the supply"):
        return place.removeprefix("the ")
    return "player" if _pattern("<PLAYER>").fullmatch(place) else "animal"


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(expanded(source))

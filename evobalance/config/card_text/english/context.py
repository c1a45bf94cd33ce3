"""Gives names to what a sentence can leave unnamed because of the one before."""

import re

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect

_PLACINGS = (parts.ON_OPPONENTS, parts.ON_ANYONES, parts.ONLY_ON)
_NAMES_ANOTHER = re.compile(r"\b(an?|another|each|one|any)( of your)?( \S+)? (animal|carnivore|opponent|player)")
_ITS_ANIMAL = re.compile(r"\b(?:that|the|their)(?: (?:infected|affected|chosen|host))? (?:animal|carnivore)\b(?! that)")
_EACH_CARD = re.compile(r"\beach(?: (?:tucked|such|buried|stored) card| of them| one)?(?= is worth|,|$| at the)")
_TAKE_ALL = "take all cards from under this animal"
_OF_A_PAIR = re.compile(r"(the |both )?linked animals\b")


def in_context(text: str, before: Ability | None) -> str:
    """Of respelt text."""
    if before is None:
        return f"this card links two animals | {text}" if _OF_A_PAIR.match(text) else text
    if before.effect.kind in _PLACINGS and not _NAMES_ANOTHER.search(text):
        return re.sub(r"\bthat (player|opponent)\b", "its owner", _ITS_ANIMAL.sub("this animal", text))
    for step in before.steps:
        if step.kind == parts.GAIN_COUNTERS and step.counter:
            text = re.sub(rf"\b{step.counter}(?:s| tokens?)?\b(?! counter)", f"{step.counter} counter", text)
            text = re.sub(r"\b(?:spend|pay|discard|remove)(?= \S+ \S+ counter)", "give up", text)
        if step.who and step.who.kind in (a.THIS, a.CARD):
            if step.kind == parts.ADD_COUNTERS:
                text = _with_counters(text, step)
            elif step.kind == parts.PUT_UNDER:
                text = re.sub(
                    r"\b(?:add|take|put|return) (?:those|these|the) cards (?:in)?to your hand", _TAKE_ALL, text
                )
                text = _EACH_CARD.sub("each card under this animal", text)
    return text


def _with_counters(text: str, putting: Effect) -> str:
    name, holder = putting.counter, "this card" if putting.who == a.Who(a.CARD) else "this animal"
    token = "(?:counter|token|marker)"
    if name:
        text = re.sub(rf"\b{name}(?:s| {token}s?)?\b(?! counter)", f"{name} counter", text)
    text = re.sub(
        r"\b(each|\d+|an?|one|more|all|no|those|these) (?:such )?(?:counter|marker)s?\b", rf"\1 {name} counter", text
    )
    text = re.sub(r"\b(has (?:at least )?\d+(?: or more)?)(?: of them)?(?=,)", rf"\1 {name} counters", text)
    text = re.sub(r"\b((?:remove|spend) (?:\d+|one))(?: of them)?(?= to|:|,| thereby)", rf"\1 {name} counter", text)
    text = re.sub(rf"\bit(?= has [^,]*{name} counter)", holder, text)
    each = rf"\beach(?: one| of (?:them|these|those)| token| {name} counter)?(?= is worth| scores|,|$| at the end)"
    return " ".join(re.sub(each, f"each {name} counter on {holder}", text).split())

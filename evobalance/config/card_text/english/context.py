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
_LINKS = "this card links two animals"
_OF_A_PAIR = re.compile(r"^(the |both )?linked animals\b|^(when|if|while) (one|either)\b.*\bthe other\b(?! animals)")
_PAIR_HEADING = re.compile(r"(?:pair(?:ed|wise)?|link(?:ed)?)(?: trait| card)?[:,] ")
_THE_TWO = r"(?:them|(?:the|these|those)(?: 2)?(?: linked)? animals|the pair|(?:the|these) 2)"
_ONE_END = re.compile(
    rf"\b(?:(?:one|1|either)(?: one)? of {_THE_TWO}|(?:one|either)(?: linked)? animal"
    r"|(?:(?<=when )|(?<=if )|(?<=while ))(?:one|either)(?! of| or))(?!\w)"
)
_OTHER_END = re.compile(r"\bthe other(?: one| (?:linked )?animal)?\b(?! animals| player)")
_BOTH_ENDS = re.compile(
    rf"(?:^|(?<=, ))(?:(?P<word>both|each|neither)(?: one| of {_THE_TWO}|(?: linked)? animals?)?"
    r"|they|(?:the )?linked animals|(?:the|these)(?: 2)? animals)(?: both| each)? "
    r"(?P<verb>can|may|cannot|is|are|ha(?:s|ve)|(?:get|gain|need|lose|score|ignore|die|count)s?)\b"
)
_BOTH_ARE = re.compile(
    rf"\b(if|while) (?:both(?: of {_THE_TWO}|(?: linked)? animals)? are|they are both) (fed|unfed)\b"
)
_IT_AFTER_ANOTHER = re.compile(r"^((?:once per \w+, )?(?:when|if|after) (?:an?|one|another|any) [^,]*, )it\b")


def in_context(text: str, before: Ability | None) -> str:
    """Of respelt text."""
    if heading := _PAIR_HEADING.match(text):
        return f"{_LINKS} | {_of_each_end(text[heading.end() :])}"
    if before is None:
        return f"{_LINKS} | {_of_each_end(text)}" if _OF_A_PAIR.search(text) else text
    if before.effect.kind == parts.LINKS_TWO or a.Who(a.PARTNER) in a.nodes_in(before) or _OF_A_PAIR.search(text):
        return _of_each_end(text)
    if before.effect.kind in _PLACINGS:
        cut = another.start() if (another := _NAMES_ANOTHER.search(text)) else len(text)
        return (
            re.sub(r"\bthat (player|opponent)\b", "its owner", _ITS_ANIMAL.sub("this animal", text[:cut])) + text[cut:]
        )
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


def with_it_as_before(text: str, before: Ability | None) -> str:
    """With "this animal" for an "it" that may go on from the sentence before. Empty if it has none."""
    is_about_this = before is not None and before.effect.who == a.Who(a.THIS)
    return _IT_AFTER_ANOTHER.sub(r"\1this animal", text) if is_about_this and _IT_AFTER_ANOTHER.match(text) else ""


def _of_each_end(text: str) -> str:
    """A link's sentence works at each end, so "both" is this animal, unless one end sets it off for the two."""
    text, ones = _ONE_END.subn("this animal", _OTHER_END.sub("the linked animal", text))
    if not (both := _BOTH_ENDS.search(text)):
        return text
    verb = both["verb"]
    if both["word"] == "neither":
        if verb not in ("can", "may") or ones:
            return text
        verb = "cannot"
    is_once = ones or re.search(r"\b(?:once|twice|times|you|action|discard|spend)\b", text)
    subject = "this animal and the linked animal each" if is_once else "this animal"
    text = f"{text[: both.start()]}{subject} {verb}{text[both.end() :]}"
    return text if is_once else _BOTH_ARE.sub(r"\1 this animal is \2 and the linked animal is \2", text)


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
    text = re.sub(r"\b(?:remove|discard) (?:them|those)(?: all)?\b", f"remove all {name} counters from {holder}", text)
    text = re.sub(rf"\bit(?= has [^,]*{name} counter)", holder, text)
    each = rf"\beach(?: one| of (?:them|these|those)| token| {name} counter)?(?= is worth| scores|,|$| at the end)"
    return " ".join(re.sub(each, f"each {name} counter on {holder}", text).split())

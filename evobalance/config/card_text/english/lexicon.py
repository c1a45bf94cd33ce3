"""The senses of words and short phrases, from `lexicon.txt`, which explains its notation."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from evobalance.config.card_text.english.roles import Roles
from evobalance.config.card_text.english.tables import Line, sections, table

_PAST = (
    "ate eat,eaten eat,took take,taken take,got get,gotten get,gave give,given give,had have,lost lose,made make,"
    "fed feed,drew draw,drawn draw,stole steal,stolen steal,spent spend,paid pay,kept keep,held hold,slept sleep,"
    "fell fall,fallen fall,woke wake,woken wake,went go,gone go,came come,ran run,fled flee,hid hide,hidden hide,"
    "chose choose,chosen choose,dealt deal,laid lay,sent send,brought bring,caught catch,slain slay,bitten bite,"
    "struck strike,burnt burn,won win,found find,grew grow,grown grow,threw throw,thrown throw,began begin,"
    "stung sting,left leave,put put,set set,cut cut,shed shed,come come,run run,hit hit,dug dig,shown show"
)
_IRREGULAR = {word: (base, "ed") for word, base in map(str.split, _PAST.split(","))} | {"has": ("have", "s")}
_ENDINGS = {"s": "s", "es": "s", "ies": "s", "ed": "ed", "ied": "ed", "ing": "ing", "ying": "ing"}
_Pattern = tuple[Any, ...]  # of words and classes, and of tuples of alternative patterns


class Node:
    """In the tree of all the phrases of a class, which grows only where a text leads."""

    def __init__(self, ending: str = "") -> None:
        self.tails: list[tuple[_Pattern, Line]] = []  # what is left of each line that leads here
        self._ending = ending

    @cached_property
    def branches(self) -> tuple[dict[str, "Node"], dict[str, "Node"], list[Line]]:
        """By the next word, by the next class, and the lines that end here."""
        words: dict[str, Node] = {}
        classes: dict[str, Node] = {}
        ends = []
        for pattern, line in self.tails:  # it grows
            if not pattern:
                ends.append(line)
            elif isinstance(head := pattern[0], tuple):
                self.tails += ((way + pattern[1:], line) for way in head)
            else:
                edges, key = (classes, head[1:-1]) if head[0] == "<" else (words, head.lstrip("\\"))
                key += "~" * (bool(self._ending) and edges is words and key.isalpha())
                edges.setdefault(key, Node(self._ending * (self._ending == "noun"))).tails.append((pattern[1:], line))
        return words, classes, ends

    @property
    def goes_on(self) -> bool:
        """No phrase ends here."""
        return not self.branches[2]


@cache
def phrases(name: str) -> Node:
    root = Node(name if name in ("verb", "noun") else "")
    for line in sections("lexicon")[name]:
        root.tails.append(((_alternatives(iter(re.findall(r"<\w+>|[\w'\"~]+|\\?\S", line.source))),), line))
    return root


def _alternatives(marks: Iterator[str]) -> tuple[_Pattern, ...]:
    """Up to the closing bracket."""
    ways: list[_Pattern] = [()]
    while (mark := next(marks, ")")) not in ")]":
        if mark == "|":
            ways.append(())
        else:
            ways[-1] += ((*_alternatives(marks), *[()] * (mark == "[")) if mark in "([" else mark,)
    return tuple(ways)


@lru_cache(maxsize=4096)
def forms_of(word: str) -> dict[str, str]:
    """The words that it could be a form of, each as the lexicon has it, with the ending."""
    found = {word: "", f"{word}~": ""}
    for ending, form in _ENDINGS.items():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > (ending != "ying"):
            stems = {"s": [stem], "es": [stem], "ies": [stem + "y"], "ied": [stem + "y"], "ying": [stem + "ie"]}
            for base in stems.get(ending, [stem, stem + "e", stem[:-1] * (stem[-1:] == stem[-2:-1])]):
                is_short = base == stem and form != "s" and re.fullmatch("[^aeiou][aeiou][^aeiouwxy]", stem)  # "runing"
                found |= {} if is_short else {f"{base}~": form}
    if word in _IRREGULAR:
        base, form = _IRREGULAR[word]
        is_a_participle = word.endswith(("en", "wn")) or word in ("gone", "slain")  # and no past tense
        found[f"{base}~"] = "any" if base == word else "en" if is_a_participle else form
    return found


@cache
def known_words() -> frozenset[str]:
    sources = (line.source for lines in sections("lexicon").values() for line in (*lines, *table("spelling")))
    return frozenset(re.findall(r"[a-z]+", re.sub(r'<\w+>|"\w+"', "", " ".join(sources))))


def is_known(word: str) -> bool:
    return any(form.rstrip("~") in known_words() for form in forms_of(word))


def sense_of(words: str, found: Mapping[str, Roles]) -> Roles | None:
    """`found` is what the classes in the pattern stood for. None if that fills a role twice."""
    return _roles(iter(_marks(words)), found) if "$" in words else _fixed(words)


@cache
def _fixed(words: str) -> Roles | None:
    return _roles(iter(_marks(words)), {})


@cache
def _marks(words: str) -> list[str]:
    return [mark.strip() for mark in re.findall(r"[(),]|[^(),]+", words) if mark.strip()]


def _roles(marks: Iterator[str], found: Mapping[str, Roles]) -> Roles | None:
    roles: Roles | None = Roles()
    while roles is not None and (mark := next(marks, ")")) != ")":
        key, _, words = mark.partition(":")
        if key[0] == "$":
            roles = roles.plus(found.get(key[1:], Roles()))
        elif key not in ",(":
            value = _roles(marks, found) if mark.endswith(":") else _value(words.strip(), found)
            roles = None if value is None else roles.plus(Roles({key: value}))
    return roles


def _value(words: str, found: Mapping[str, Roles]) -> Any:
    if re.fullmatch(r"\$\w+", words) and "is" not in (whole := found[words[1:]]):
        return whole
    return re.sub(r"\$(\w+)", lambda name: found[name[1]]["is"], words)

"""The trait keys as sentences. A key is short for its sentence, and that sentence in any wording is read as the key."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from evobalance.config.card_text.printing import in_english
from evobalance.config.card_text.words import Names, words_in
from evobalance.config.rules import Switches, Trait

NUMBER, NAME = object(), object()  # the value is the sentence's number, or its trait

_LINK, _DIRECTED = "this card links two animals", "this card links a symbiont to its host"
_SAFE = "it cannot be attacked"
_FORAGE = "once a round, as a main action, {}this animal gets {{}} blue token(s)"
_MIMIC = "as a defence, turn the attack to another of your animals"
NO_ABILITY = "This card has no ability of its own."

# In the order in which they are printed. Each is in the wording that `printing` gives.
_SENTENCES: list[tuple[dict[str, Any], tuple[str, ...]]] = [
    ({"played_on": "opponent"}, ("play this card on an opponent's animal",)),
    ({"played_on": "any"}, ("play this card on any player's animal",)),
    ({"played_on": "animal"}, ("play this card only as an animal",)),
    (
        {"link": "red"},
        (_LINK, "once in each turn, when this animal takes a red token, the linked animal takes 1 red token"),
    ),
    (
        {"link": "blue"},
        (_LINK, "once in each turn, when this animal gets a token, the linked animal gets 1 blue token"),
    ),
    ({"link": "protects"}, (_DIRECTED, "the host cannot be attacked", "if the symbiont is unfed, the host cannot eat")),
    ({"link": "inert"}, (_LINK,)),
    ({"link": "directed"}, (_DIRECTED,)),
    ({"kill_food": NUMBER}, ("this animal is a carnivore, and gets {} blue token(s) for a kill",)),
    ({"protected_unless": NAME}, ("this animal can be attacked only by a carnivore with {}",)),
    ({"hunts_only": NAME}, ("this animal can attack only an animal with {}",)),
    ({"protected_when": "always"}, ("this animal cannot be attacked",)),
    ({"protected_when": "fed"}, (f"if this animal is fed, {_SAFE}",)),
    ({"protected_when": "unfed"}, (f"if this animal is unfed, {_SAFE}",)),
    ({"protected_when": "attacked"}, (f"if this animal has been attacked this round, {_SAFE}",)),
    (
        {"protected_when": "attacker_has_as_many_traits"},
        ("this animal can be attacked only by a carnivore with fewer traits than this animal",),
    ),
    (
        {"protected_when": "herd"},
        (
            "if the number of animals with this trait on the table is at least the number of carnivores on the table, "
            "this animal cannot be attacked",
        ),
    ),
    ({"escape_on": NUMBER}, ("as a defence, if a die shows at least {}, stop the attack",)),
    ({"mimics": True}, (_MIMIC,)),
    (
        {"shed_food": NUMBER},
        ("as a defence, discard a trait to stop the attack and the attacker gets {} blue token(s)",),
    ),
    ({"evades": True}, ("once a round, as a defence, stop the attack and the attacker may attack again",)),
    ({"poisons": True}, ("when this animal is eaten, the attacker is poisoned",)),
    ({"scavenges": NUMBER}, ("as the scavenger of a kill, this animal gets {} blue token(s)",)),
    (
        {"steals": NUMBER},
        ("once a round, as a free action, if this animal is unfed, it steals {} token(s) from another unfed animal",),
    ),
    ({"grazes": NUMBER}, ("once in each turn, as a free action, remove {} red token(s) from the bank",)),
    ({"stores": NUMBER}, ("this animal can store {} fat",)),
    (
        {"sleeps": True},
        (
            "once a round, as a free action, if this animal is unfed and this animal did not sleep last round "
            "and this is not the last round, it falls asleep",
        ),
    ),
    ({"forages": NUMBER, "forages_alone": True}, (_FORAGE.format("if no other animal has this trait, "),)),
    ({"forages": NUMBER}, (_FORAGE.format(""),)),
    ({"adds_food": NUMBER}, ("when the food is rolled, add {} red token(s) to the bank",)),
    ({"stackable": True}, ("an animal may have several of this card",)),
    ({"excludes": NAME}, ("this card cannot share an animal with {}",)),
    ({"droppable": False}, ("this card cannot be dropped",)),
]
SPOKEN_KEYS = tuple(dict.fromkeys(key for keys, _ in _SENTENCES for key in keys))
SEVERAL = ("protected_unless", "hunts_only", "protected_when", "excludes")  # keys that hold a list
# What kind of card it is. A new text leaves these as they were, unless it says otherwise.
CARD_KEYS = ("played_on", "link", "stackable", "excludes", "droppable")
ON_A_LINK = (*CARD_KEYS, "protected_unless", "hunts_only", "protected_when", "poisons", "adds_food")
BARE_LINKS = {"red": "inert", "blue": "inert", "protects": "directed"}

_PLAIN = Trait("", "")


def key_sentences(trait: Trait, switches: Switches, spell: Callable[[str], str]) -> list[str]:
    said: list[str] = []
    for keys, sentences in key_table(switches):
        (key, wanted), value = next(iter(keys.items())), getattr(trait, next(iter(keys)))
        if key == "forages" and trait.forages_alone != ("forages_alone" in keys):
            continue
        if value == getattr(_PLAIN, key):
            continue
        for one in value if key in SEVERAL else [value]:
            if wanted in (NUMBER, NAME) or one == wanted:
                said += (_filled(sentence, spell(one) if wanted is NAME else one) for sentence in sentences)
    return said


def link_sentence(link: str) -> str:
    return _filled(_DIRECTED if link == "directed" else _LINK, "")


def keys_among(sentences: list[str], switches: Switches, names: Names) -> Iterator[tuple[dict[str, Any], list[str]]]:
    """Each set of keys that some of these printed sentences stand for, with those sentences."""
    leaves = {sentence: _leaves(sentence, names) for sentence in sentences}
    for keys, templates in key_table(switches):
        for sentence in sentences:
            for value, shown in leaves[sentence].items():
                wanted = [_filled(template, shown) for template in templates]
                if wanted[-1] == sentence and set(wanted) <= set(sentences):
                    yield {key: value if fixed in (NUMBER, NAME) else fixed for key, fixed in keys.items()}, wanted
                    break


def could_have_a_key(sentence: str) -> bool:
    """Of a printed sentence, on some card and under some switches."""
    return _any_template().fullmatch(sentence) is not None


@cache
def _any_template() -> re.Pattern[str]:
    templates = [f"once a round, {_MIMIC}", *(one for _, sentences in _SENTENCES for one in sentences)]
    patterns = (re.escape(one).replace(r"\{\}", ".+").replace(r"\(s\)", "s?") for one in templates)
    return re.compile(rf"(?:{'|'.join(patterns)})\.", re.IGNORECASE)


def _leaves(sentence: str, names: Names) -> dict[int | str, int | str]:
    """Its numbers and traits, each with its spelling."""
    values = [word.value for word in words_in(sentence, names) if word.kind]
    return {value: names.by_name(value) if isinstance(value, str) else value for value in values} or {"": ""}


def key_table(switches: Switches) -> Iterator[tuple[Mapping[str, Any], tuple[str, ...]]]:
    for keys, sentences in _SENTENCES:
        is_limited = "mimics" in keys and switches.mimicry_once_per_round
        yield keys, (f"once a round, {_MIMIC}",) if is_limited else sentences


@lru_cache(maxsize=4096, typed=True)
def _filled(template: str, value: object) -> str:
    return in_english([str(value) if word == "{}" else word for word in re.findall(r"\{\}|[^\s,]+|,", template)])

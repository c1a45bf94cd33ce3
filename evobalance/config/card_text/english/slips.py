"""The slips that an offer may put right, where the words as they stand make no sentence. None touches a number, a
sign, a denial, a party or a thing of the game."""

import re
from collections.abc import Sequence

from evobalance.config.card_text.english.lexicon import is_known

SLIP = 450  # the cost of each

# Small words that stand for one another. "From" and "to" never do, as they tell which way a thing goes.
_ALIKE = (
    "in on at into onto upon during within",
    "of in",
    "of by",
    "of for",
    "of from",
    "for per",
    "for to",
    "by with through",
    "by at on",
    "on against",
    "that which who",
    "is are be was",
    "a the",
    "when after",
)
STAND_INS: dict[str, list[str]] = {}
for _words in map(str.split, _ALIKE):
    for _word in _words:
        STAND_INS.setdefault(_word, []).extend(other for other in _words if other != _word)
OMITTED = ("the", "a", "an", "of", "is", "are", "to", "in", "at", "on", "that", "it", "its", "your", "phase")

_NO_EPITHETS = re.compile(r"a|an|the|each|every|any|another|other|your|its|\d+|one")
_PREPOSITIONS = re.compile(r"in|on|at|by|with|without|during|from|to|for|of|against|under|near|if|is|are|has|have|as")
_THINGS = re.compile(r'(?:animal|carnivore|card|trait|token|player|opponent|round|turn|point|attack|counter)s?|food|"')


def is_stray(words: Sequence[str], place: int) -> bool:
    """Whether this is a word that we do not know, and that cannot say which things are meant, or when."""
    before, word, after = ["", *words, ""][place : place + 3]
    if not word.isalpha() or not word.isascii() or is_known(word):
        return False
    return not (_THINGS.match(after) or _PREPOSITIONS.fullmatch(before) or _NO_EPITHETS.fullmatch(before))

"""The slips that an offer may put right, where the words as they stand make no sentence. None touches a number, a
sign, a denial, a party or a thing of the game."""

import re
from collections.abc import Sequence
from itertools import chain

from evobalance.config.card_text.english.lexicon import is_known

SLIP = 300  # the cost of each

# Within a phrase that names a time, these stand for one another. Elsewhere they would give a thing another role.
_ALIKE = (("in", "on", "at", "into", "during", "within", "by"), ("that", "which", "when"), ("is", "are"), ("of", "in"))
STAND_INS = {
    word: [one for words in _ALIKE if word in words for one in words if one != word] for word in chain(*_ALIKE)
}
OMITTED = ("the", "a", "an", "of", "is", "are", "phase")  # from a set phrase

_NO_EPITHETS = re.compile(r"a|an|the|each|every|any|another|other|your|its|\d+|one")
_PREPOSITIONS = re.compile(r"in|on|at|by|with|without|during|from|to|for|of|against|under|near|if|is|are|has|have|as")
_THINGS = re.compile(r'(?:animal|carnivore|card|trait|token|player|opponent|round|turn|point|attack|counter)s?|food|"')


def is_stray(words: Sequence[str], place: int) -> bool:
    """Whether this is a word that we do not know, and that cannot say which things are meant, or when."""
    before, word, after = ["", *words, ""][place : place + 3]
    if not word.isalpha() or not word.isascii() or is_known(word):
        return False
    return not (_THINGS.match(after) or _PREPOSITIONS.fullmatch(before) or _NO_EPITHETS.fullmatch(before))

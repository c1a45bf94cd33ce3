"""The slips that an offer may put right, where the words as they stand make no sentence. None touches a number, a
sign, a denial, a party or a thing of the game."""

from itertools import chain

SLIP = 300  # the cost of each

# Within a phrase that names a time, these stand for one another. Elsewhere they would give a thing another role.
_ALIKE = (("in", "on", "at", "into", "during", "within", "by"), ("that", "which", "when"), ("is", "are"), ("of", "in"))
STAND_INS = {
    word: [one for words in _ALIKE if word in words for one in words if one != word] for word in chain(*_ALIKE)
}
OMITTED = ("the", "a", "an", "of", "is", "are", "phase")  # from a set phrase

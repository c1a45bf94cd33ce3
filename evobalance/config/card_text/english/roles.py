"""What a phrase says, as roles in no order, and what a reading of it costs."""

from typing import Any, NamedTuple

# Readings whose costs differ by less than FALLBACK are rivals, and the designer is asked.
FALLBACK = 10  # of a sense that holds only where no cheaper one has a meaning
GUESS = 1000  # of a sense that may change the meaning, and so is only ever offered
IDLE = 100 * GUESS  # of a reading that could never do anything
SURE = GUESS // 2  # a reading that costs less has no guess in it


class Roles(dict[str, Any]):
    """A value is words, further roles, or empty. Each role must find a place in a reading, but for the hints, whose
    names begin with "_". It is never changed."""

    _hash = 0

    def __hash__(self) -> int:  # type: ignore[override]
        self._hash = self._hash or hash(frozenset(self.items()))
        return self._hash

    def plus(self, other: "Roles") -> "Roles | None":
        """None if the two fill one role."""
        return None if any(key in self and key[0] != "_" for key in other) else Roles({**self, **other})

    def but(self, *keys: str, **others: Any) -> "Roles":
        return Roles({key: value for key, value in self.items() if key not in keys} | others)

    def has(self, *keys: str) -> bool:
        return not self.keys().isdisjoint(keys)

    def said(self) -> list[str]:
        return [key for key in self if key[0] != "_"]


class Piece(NamedTuple):
    """Of a sentence, such as its "when", an "if", a "do" or a "joint". Its words are in the strict wording."""

    kind: str
    words: str


Pieces = tuple[Piece, ...]
NONE = Roles()
GAP, UNSAID = Roles(gap=""), Roles(unsaid="")  # what a relative clause is about; the subject of an order

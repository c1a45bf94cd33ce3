"""What one cell of a deck list holds: a card, a number, a comment or a heading."""

import re
from collections.abc import Mapping
from functools import lru_cache

from evobalance.config import limits
from evobalance.config.names import TYPO_LIKENESS, card_name, nearest, normal

# 4, 4.0, 4,00 and 4.0E+00; the '4 and ="4" that keep a cell as text; and x4 and 4x.
_NUMBER = re.compile(r"""(?:'|="|[x×] ?)?(\d{1,9}(?:[.,]\d*)?(?:e[+-]?0?\d)?)(?:"| ?[x×])?""", re.IGNORECASE)
# A total under any other word is found by its number, and gets a warning.
TOTAL_WORDS = {
    *("total", "totals", "subtotal", "sum", "totale", "summe", "gesamt", "suma", "razem", "итого", "всего"),
    *("合計", "合计", "總計", "总计", "総計", "小計", "小计", "總數", "总数", "합계"),
}
SAVE_FORMULAS = "Open the file in a spreadsheet, recalculate and save it, so that each is saved with its result."
_LONGEST_CARD = limits.MAX_CARD_TRAITS * (limits.MAX_LABEL_LENGTH + 3)


class CardNames:
    """Reads cards by their traits' names or labels. A name wins over a label."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._traits: dict[str, list[str]] = {}
        for name, label in labels.items():
            self._traits.setdefault(normal(label), []).append(name)
        self._traits |= {name: [name] for name in labels}
        self._read: dict[str, list[list[str]]] = {}

    def learn(self, name: str, label: str) -> None:
        """A new trait, or one more label for an old one."""
        meanings = self._traits.setdefault(normal(label), [])
        if name not in meanings and meanings != [normal(label)]:
            meanings.append(name)
        self._traits[name] = [name]
        self._read.clear()

    @property
    def spellings(self) -> list[str]:
        return list(self._traits)

    def is_card(self, cell: str) -> bool:
        return 0 < len(cell) <= _LONGEST_CARD and all(self._meanings(cell))

    def resembles_card(self, cell: str) -> bool:
        return any(nearest(part, self._traits, TYPO_LIKENESS) for part in cell.split("/")[: limits.MAX_CARD_TRAITS])

    def known(self, cell: str) -> list[str]:
        return [name for meanings in self._meanings(cell) for name in meanings]

    def unknown(self, cell: str) -> list[str]:
        return [normal(part) for part in self._parts(cell) if normal(part) and not self._named(part)]

    def traits_of(self, cell: str) -> set[str]:
        return {*self.known(cell), *self.unknown(cell)}

    def card_name(self, cell: str) -> str:
        """The card by its traits' names. What is unknown stays, to be refused with the other unknown traits."""
        names = []
        for part, meanings in zip(self._parts(cell), self._meanings(cell), strict=True):
            if len(meanings) > 1:
                raise ValueError(f"{' and '.join(meanings)} have the same label. Write the name of the one you mean.")
            names.append(meanings[0] if meanings else part)
        return card_name("/".join(names))

    def _meanings(self, cell: str) -> list[list[str]]:
        if cell not in self._read:
            self._read[cell] = [self._named(part) for part in self._parts(cell)]
        return self._read[cell]

    def _named(self, part: str) -> list[str]:
        # Our own tables put ' before a label that looks like a formula.
        return self._traits.get(normal(part)) or self._traits.get(normal(part.removeprefix("'")), [])

    def _parts(self, cell: str) -> list[str]:
        """A label may itself hold a slash, and so the longest known stretch is taken first."""
        pieces, parts = re.split("[/／]", cell, maxsplit=2 * limits.MAX_CARD_TRAITS), []
        while pieces:
            count = next((n for n in range(len(pieces), 1, -1) if self._named("/".join(pieces[:n]))), 1)
            parts.append("/".join(pieces[:count]))
            del pieces[:count]
        return parts


def whole_number(cell: str) -> int | None:
    number = _NUMBER.fullmatch(cell)
    if number and (value := float(number[1].replace(",", "."))).is_integer():
        return int(value)
    return None


def is_error(cell: str, *, has_copies: bool, names: CardNames) -> bool:
    """Whether it is a spreadsheet's error, and no comment. Those go by many names: #N/A, #NV, #¡REF!, #ССЫЛКА!."""
    word = cell[1:]
    if not re.fullmatch(r"#\S+", cell) or word != word.upper() or names.is_card(word):
        return False
    return word[-1] in "!?" or bool(re.fullmatch(r"\w/\w", word)) or (has_copies and word != word.lower())


def is_total_word(cell: str) -> bool:
    words = heading_words(cell) - {"grand", "cards"}
    return bool(words) and words <= TOTAL_WORDS


@lru_cache(maxsize=4096)
def heading(cell: str) -> str:
    return normal(cell[:100]).strip("#:*_")


def heading_words(cell: str) -> set[str]:
    return set(re.findall(r"\d+|[^\W\d_]+", heading(cell)))

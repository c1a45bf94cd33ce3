"""Numbers and lists as a reader expects them. A number that is not known is a dash, never `nan`."""

import math
from collections.abc import Iterable

BLANK = "–"
PP = "\N{NO-BREAK SPACE}pp"
LONGEST_LIST = 6
_SMALL_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def is_known(*values: float) -> bool:
    return all(math.isfinite(value) for value in values)


def number(value: float, digits: int = 1, unit: str = "", *, signed: bool = False) -> str:
    if not is_known(value):
        return BLANK
    size = f"{abs(value):,.{digits}f}"
    rounded = round(value, digits)
    sign = "−" if rounded < 0 else "+" if signed and rounded > 0 else ""
    return sign + size + (unit if unit in ("", "%") else f"\N{NO-BREAK SPACE}{unit}")


def percent(value: float, digits: int = 0) -> str:
    """Gives a small rate another digit, so that "0%" is not said of what does happen."""
    return number(value, max(digits, 1) if 0 < value < 1 or 99 < value < 100 else digits, "%")


def effect(value: float, digits: int = 1) -> str:
    return number(value, digits, "pp", signed=True)


def interval(low: float, high: float, digits: int = 1, *, signed: bool = False) -> str:
    if not is_known(low, high):
        return ""
    return f"{number(low, digits, signed=signed)} to {number(high, digits, signed=signed)}"


def roughly(amount: float) -> str:
    """To two figures: 1,234,567 is "1.2 million"."""
    rounded = float(f"{amount:.2g}")
    for size, name in ((1e9, "billion"), (1e6, "million")):
        if rounded >= size:
            return f"{rounded / size:,g} {name}"
    return f"{math.ceil(rounded):,}"


def spelled(amount: int) -> str:
    return _SMALL_NUMBERS[amount] if amount < len(_SMALL_NUMBERS) else f"{amount:,}"


def counted(amount: int, noun: str) -> str:
    return f"{spelled(amount)} {noun}{'s' if amount > 1 else ''}"


def counted_are(amount: int, noun: str) -> str:
    return f"{counted(amount, noun)} {'is' if amount <= 1 else 'are'}"


def listing(items: Iterable[str], limit: int = LONGEST_LIST, joiner: str = "and") -> str:
    shown = list(items)
    if len(shown) > limit + 1:
        shown = [*shown[:limit], f"{len(shown) - limit} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def with_players(sizes: Iterable[int]) -> str:
    return f"with {listing(map(str, sorted(set(sizes))), limit=8)} players"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]

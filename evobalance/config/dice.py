"""Food rolls as they are written: `2d6+3`, or a constant."""

import re
import unicodedata

from evobalance.config.limits import MAX_BANK, MAX_NUMBER
from evobalance.config.rules import Dice

FACES = 6
_TERM = re.compile(r"(?P<count>[0-9]{0,9})d(?P<faces>[0-9]{1,9})|(?P<bonus>[0-9]{1,9})(?:\.0*)?")


def parse_dice(text: str) -> Dice:
    count = bonus = 0
    for written in unicodedata.normalize("NFKC", text).lower().split("+"):
        term = _TERM.fullmatch(re.sub(r"\s*d\s*", "d", written.strip()))
        if term is None:
            raise ValueError('must be dice, as "2d6+3", or a constant, as 5, with nothing subtracted')
        if term["bonus"]:
            bonus += int(term["bonus"])
        elif int(term["faces"]) == FACES:
            count += int(term["count"] or 1)
        else:
            raise ValueError('must use six-sided dice, as "2d6+3"')
    dice = Dice(count, bonus)
    if highest_roll(dice) > MAX_BANK:
        raise ValueError(f"must give a bank of at most {MAX_BANK}")
    if bonus > MAX_NUMBER:
        raise ValueError(f"must hold no number above {MAX_NUMBER}")
    return dice


def dice_value(dice: Dice) -> str | int:
    """The roll as a rules file holds it."""
    if dice.count == 0:
        return dice.bonus
    return f"{dice.count}d6+{dice.bonus}" if dice.bonus else f"{dice.count}d6"


def highest_roll(dice: Dice) -> int:
    return dice.count * FACES + dice.bonus

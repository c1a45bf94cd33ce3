"""The words in which every screen, page and sheet gives a verdict."""

import math
from collections.abc import Mapping
from typing import Any

from evobalance.stats.inference import verdicts

TOO_WEAK, WEAK_EDGE, FAIR, STRONG_EDGE, TOO_STRONG = ANSWERS = (
    "too weak",
    "on the weak edge",
    "fair",
    "on the strong edge",
    "too strong",
)
NOT_SETTLED = "not settled"  # more games would give an answer
NO_VERDICT = "no verdict"  # they would not, and the row's reason says why
_CLEAR = {verdicts.WEAK: TOO_WEAK, verdicts.FAIR: FAIR, verdicts.STRONG: TOO_STRONG}


def answer(verdict: str, reason: str, effect: float) -> str:
    """A word that is no verdict, such as "higher", stays as it is."""
    if verdict != verdicts.UNCLEAR:
        return _CLEAR.get(verdict, verdict)
    if reason == verdicts.BORDERLINE:
        return STRONG_EDGE if effect > 0 else WEAK_EDGE
    return NOT_SETTLED if reason in ("", verdicts.TOO_FEW_GAMES) else NO_VERDICT


def answer_of(row: Mapping[Any, Any], prefix: str = "") -> str:
    """From the columns `verdict`, `reason`, `verdict_low` and `verdict_high`, each with the prefix."""
    middle = (row.get(f"{prefix}verdict_low", math.nan) + row.get(f"{prefix}verdict_high", math.nan)) / 2
    return answer(row.get(f"{prefix}verdict", ""), row.get(f"{prefix}reason", ""), middle)

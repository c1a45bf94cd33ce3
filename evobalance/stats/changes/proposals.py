"""Whether a change is good enough to propose. Each function takes one variant's rows, for all table sizes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from evobalance.stats.changes.rows import CARD, HIGHER, LOWER
from evobalance.stats.inference.verdicts import FAIR, STRONG, WEAK

Rows = Sequence[Mapping[Any, Any]]

NO_BETTER, BETTER, ALL_FAIR = range(3)  # grades


def grade_for_aim(rows: Rows, aim: str) -> int:
    """The aim is clearly lower at some table, and no other pays for it."""
    is_lower = any(_is_lower(own, aim) for own in _by_size(rows))
    return BETTER if is_lower and not harms(rows, aim) else NO_BETTER


def grade_for_cards(rows: Rows) -> int:
    """The changed cards are fair at every table. Or at some they, or the deck, are clearly nearer to that."""
    if {row["verdict"] for row in changed_cards(rows)} == {FAIR}:
        return ALL_FAIR
    gains = [_is_lower(own, "imbalance") or _cards_are_nearer(own) for own in _by_size(rows)]
    others = [row for own, gain in zip(_by_size(rows), gains, strict=True) if not gain for row in own]
    return BETTER if any(gains) and not harms(others, "imbalance") else NO_BETTER


def harms(rows: Rows, aim: str) -> list[Mapping[Any, Any]]:
    """At the tables where the aim is not clearly lower: the aim if it rises, and cards that are pushed out of the band.

    Less proof is asked of a harm than of a gain: the plain interval, and not the widened one.
    """
    return [row for own in _by_size(rows) if not _is_lower(own, aim) for row in own if _is_harm(row, aim)]


def changed_cards(rows: Rows) -> list[Mapping[Any, Any]]:
    """Those that are in the deck."""
    return [row for row in rows if row["touched"] and row["metric"].startswith(f"{CARD}:") and row["verdict"]]


def _by_size(rows: Rows) -> list[Rows]:
    sizes = dict.fromkeys(row.get("players") for row in rows)
    return [[row for row in rows if row.get("players") == players] for players in sizes]


def _is_lower(rows: Rows, aim: str) -> bool:
    return any(row["metric"] == aim and row["change_verdict"] == LOWER for row in rows)


def _cards_are_nearer(rows: Rows) -> bool:
    cards = [row for row in changed_cards(rows) if math.isfinite(row["change"])]
    has_moved = any(row["change_verdict"] in (HIGHER, LOWER) for row in cards)
    return has_moved and sum(row["value"] ** 2 - row["baseline"] ** 2 for row in cards) < 0


def _is_harm(row: Mapping[Any, Any], aim: str) -> bool:
    rises, falls = row["change_low"] > 0, row["change_high"] < 0
    if row["metric"].startswith(f"{CARD}:") and row["verdict"] != row["baseline_verdict"]:
        return bool((row["verdict"] == STRONG and rises) or (row["verdict"] == WEAK and falls))
    return bool(row["metric"] == aim and rises)

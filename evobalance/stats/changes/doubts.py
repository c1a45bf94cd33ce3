"""Whether the bots' play of a new card can bear a verdict."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from evobalance.config.card_text.parts import BE_HARMLESS
from evobalance.config.rules import Trait
from evobalance.stats.tables.traits import LEAST_PLAY_RATE, UNUSED

UNLEARNT = "the bots had not finished learning it"
LEAST_USES = 0.005  # for each copy that is drawn
LEARNING_SURENESS = 2.6  # standard errors: luck gives so many once in a hundred times
LEARNING_SHARE = 0.25  # of the effect; a card that is far from fair may still move by this much

Row = Mapping[Any, Any]


def is_unused(trait: Trait, row: Row) -> bool:
    """`row` is the trait's, of the table `traits`. A trait that only scores, or only needs food, has nothing to use."""
    keys = ("protected_unless", "protected_when", "escape_on", "mimics", "evades", "poisons", "scavenges", "steals")
    has_deeds = any(getattr(trait, key) for key in (*keys, "grazes", "stores", "sleeps", "forages"))
    has_deeds |= trait.kill_food is not None or trait.shed_food is not None or trait.link in ("red", "blue", "protects")
    has_deeds |= any(step.kind != BE_HARMLESS for ability in trait.abilities for step in ability.steps)
    return has_deeds and bool(row["play_rate"] < LEAST_PLAY_RATE or row["play_rate"] / 100 * row["uses"] < LEAST_USES)


def is_unlearnt(card: Row, halfway: Sequence[float], tolerance: float) -> bool:
    """The second half of the practice still moved its effect, clearly and by enough to matter.

    `halfway` is the effect before it, with its standard error.
    """
    error = math.hypot(halfway[1], (card["draw_effect_high"] - card["draw_effect_low"]) / 4)
    least = max(LEARNING_SURENESS * error, tolerance / 2, LEARNING_SHARE * abs(card["draw_effect"]))
    return bool(abs(card["draw_effect"] - halfway[0]) > least)


def doubt_about(card: Row, traits: Iterable[tuple[Trait, Row]], halfway: Sequence[float], tolerance: float) -> str:
    """The reason to give no verdict, if there is one. `traits` are those of the card that are new or changed."""
    if not math.isfinite(card["verdict_low"]):
        return ""
    if any(is_unused(*trait) for trait in traits):
        return UNUSED
    return UNLEARNT if halfway and is_unlearnt(card, halfway, tolerance) else ""

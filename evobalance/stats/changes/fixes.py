"""Which versions of a card are offered as fixes, and in what order."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from evobalance.config.card_text.parts import BE_HARMLESS
from evobalance.config.rules import Trait
from evobalance.stats.changes.compared import Tunings
from evobalance.stats.inference.verdicts import BORDERLINE, FAIR, STRONG, WEAK
from evobalance.stats.tables.traits import LEAST_PLAY_RATE

LOOP = "loop"  # the kind of change that closes one
LEAST_USES = 0.005  # for each copy that is drawn
STORE_RATE, STORE_RISE = 0.8, 0.1  # of its plays in the last round: a store of points has so many, and this much more

Row = Mapping[str, Any]
Tables = Sequence[Tunings]  # one rule set at each table size


class Version(NamedTuple):
    """A changed trait that was played on fresh seeds."""

    trait: str
    cards: list[str]
    variant: str  # the deck that it played in
    levels: dict[str, str]
    kinds: list[str]
    size: float


def is_unfair(card: Row) -> bool:
    return card["verdict"] in (STRONG, WEAK) or card["reason"] == BORDERLINE


def is_unused(trait: Trait, played: Tunings) -> bool:
    """A trait that only scores, or only needs food, has nothing to use."""
    keys = ("protected_unless", "protected_when", "escape_on", "mimics", "evades", "poisons", "scavenges", "steals")
    has_deeds = any(getattr(trait, key) for key in (*keys, "grazes", "stores", "sleeps", "forages"))
    has_deeds |= trait.kill_food is not None or trait.shed_food is not None or trait.link in ("red", "blue", "protects")
    has_deeds |= any(step.kind != BE_HARMLESS for ability in trait.abilities for step in ability.steps)
    plays, uses = (played.trait_ratio(trait.name, name) for name in ("play_rate", "uses"))
    return has_deeds and (100 * plays < LEAST_PLAY_RATE or plays * uses < LEAST_USES)


def is_store(name: str, given: Tables, fixed: Tables) -> bool:
    """The fix leaves a card that is kept for the last round, and played there for its points."""
    old, new = (next(one for one in tables[0].setting.rules.traits if one.name == name) for tables in (given, fixed))
    before, after = (fmean(one.trait_ratio(name, "last_round_rate") for one in tables) for tables in (given, fixed))
    return new.points > 0 and after >= STORE_RATE and (new.points > old.points or after - before >= STORE_RISE)


def offers(
    versions: Sequence[Version], given: Tables, played: Mapping[str, Tables], tolerance: float
) -> dict[str, list[int]]:
    """For each trait that has any, the places of its fixes among the versions, the best first."""
    found: dict[str, list[tuple[tuple[float, ...], int]]] = {}
    for number, version in enumerate(versions):
        fixed = played[version.variant]
        if not all(set(version.cards) <= set(table.cards(tolerance)) for table in fixed):
            continue
        before, after = (
            [one.cards(tolerance)[card] for one in tables for card in version.cards] for tables in (given, fixed)
        )
        gains = _gains(version, given, fixed)
        is_nearer = all(gain > 0 for gain, _ in gains) and any(gain > reach for gain, reach in gains)
        if LOOP in version.kinds or (any(map(is_unfair, before)) and is_nearer):
            misses = any(row["verdict"] in (STRONG, WEAK) or abs(row["draw_effect"]) > 1.5 * tolerance for row in after)
            is_fair, worst = all(row["verdict"] == FAIR for row in after), max(abs(row["draw_effect"]) for row in after)
            order = misses, is_store(version.trait, given, fixed), not is_fair, version.size if is_fair else worst
            is_only_closed = list(version.kinds) == [LOOP]  # which comes first, whatever it measures
            found.setdefault(version.trait, []).append(((0, -1) if is_only_closed else order, number))
    return {trait: _the_best(own) for trait, own in found.items()}


def splits_the_tables(version: Version, given: Tables, fixed: Tables) -> bool:
    gains = _gains(version, given, fixed)
    return any(gain > reach for gain, reach in gains) and any(gain < 0 for gain, _ in gains)


def _the_best(found: Sequence[tuple[tuple[float, ...], int]]) -> list[int]:
    """One that is still too strong or too weak is offered only if none does better."""
    ranked = sorted(found)
    return [number for (misses, *_), number in ranked if not misses] or [ranked[0][1]]


def _gains(version: Version, given: Tables, fixed: Tables) -> list[tuple[float, float]]:
    """At each table size: how much nearer to even its cards are, and how far luck could take that.

    Effects are relative, so the fixes of other cards in its deck move a card too. That is no gain of this fix.
    """
    found = []
    for old, new in zip(given, fixed, strict=True):
        before, after = old.cards(0), new.cards(0)
        changed = {one.name for one in set(new.setting.rules.traits) - set(old.setting.rules.traits)} - {version.trait}
        others = [
            (card.name, share)
            for card, share in zip(new.setting.rules.cards, new.setting.card_shares, strict=True)
            if changed.intersection(card.traits) and card.name in before and card.name not in version.cards
        ]
        shift = sum(share * (before[card]["draw_effect"] - after[card]["draw_effect"]) for card, share in others)
        pairs = [(before[card], after[card]) for card in version.cards if card in after] or [(_BLANK, _BLANK)]
        gain = fmean(
            min(abs(was["draw_effect"]), abs(was["draw_effect"] + shift)) - abs(now["draw_effect"])
            for was, now in pairs
        )
        reach = fmean(math.hypot(*(row["draw_effect_high"] - row["draw_effect"] for row in pair)) for pair in pairs)
        found.append((gain, reach))
    return found


_BLANK = dict.fromkeys(("draw_effect", "draw_effect_high"), math.nan)

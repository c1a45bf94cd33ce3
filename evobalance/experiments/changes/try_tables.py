"""Is this card fair, and at what price would it be? The tables of `try`; `try_games.py` plays its games."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import parse_rules
from evobalance.experiments.changes.change_tables import (
    DECISION,
    Contrast,
    Stage,
    Tables,
    as_frame,
    by_size,
    contrast_details,
    contrast_tables,
    stored_stage,
    variants_of,
)
from evobalance.experiments.changes.side_by_side import FIRST
from evobalance.experiments.changes.touched import levers, touched_cards, touched_traits
from evobalance.stats.changes.doubts import doubt_about
from evobalance.stats.changes.rows import CARD, Row
from evobalance.stats.inference.verdicts import FAIR, UNCLEAR
from evobalance.store.saved import SavedResult, Setup

HALFWAY = "halfway"  # the step that holds the cards' effects after half the practice
OFFER = "offer"  # begins the name of each step that holds a version that was measured

Halfway = Mapping[str, Mapping[str, list[float]]]  # by table size and card: an effect and its standard error
Doubts = dict[tuple[int, str], str]  # by table size and card

_JUDGED = ("draw_effect", "draw_effect_low", "draw_effect_high", "verdict_low", "verdict_high", "verdict")
_NO_OFFER = {"points": None, "extra_food": None, "text": "", **dict.fromkeys(_JUDGED, math.nan), "verdict": ""}
_COUNTS = ("points", "fair_points", "offer_points", "offer_extra_food")


def tried_cards(setup: Setup) -> list[str]:
    [rules] = variants_of(setup).values()
    touched = touched_cards(setup.baseline, [rules])
    return [card.name for card in rules.cards if card.name in touched]


def doubts_in(setup: Setup, first: Stage, halfway: Halfway, tolerance: float) -> Doubts:
    [rules] = variants_of(setup).values()
    touched, found = touched_traits(setup.baseline, [rules]), {}
    for players in setup.players:
        side, readings = first.sides[rules, players], halfway.get(str(players), {})
        rows = {row["trait"]: row for row in side.tables["traits"].to_dict("records")}
        for card in tried_cards(setup):
            own = [(trait, rows[trait.name]) for trait in rules.traits if trait.name in touched & {*card.split("/")}]
            found[players, card] = doubt_about(side.subjects[f"{CARD}:{card}"], own, readings.get(card, ()), tolerance)
    return found


def _variants(saved: SavedResult) -> dict[str, Rules]:
    """The rules as they were given, and then the last version that was offered, if any."""
    decision = saved.steps.get(DECISION, {}) if saved.finished else {}
    offers = (offer for name, offer in saved.steps.items() if name.startswith(OFFER))
    best = {label: text for offer in offers for label, text in offer.items() if label == decision.get("best")}
    return variants_of(saved.setup) | {label: parse_rules(text) for label, text in best.items()}


def tables(saved: SavedResult, tolerance: float) -> Tables:
    contrast = Contrast(saved.setup, _variants(saved), tolerance)
    found, given = contrast_tables(saved, contrast), next(iter(contrast.variants))
    doubts = doubts_in(saved.setup, stored_stage(FIRST, contrast, saved), saved.steps[HALFWAY], tolerance)
    for (players, card), doubt in doubts.items():
        for name, key, value in (("cards", "card", card), ("changes", "metric", f"{CARD}:{card}")) if doubt else ():
            table = found[name]
            is_meant = (table["variant"] == given) & (table["players"] == players) & (table[key] == value)
            table.loc[is_meant, "verdict"], table.loc[is_meant, "reason"] = UNCLEAR, doubt
            table.loc[is_meant, "more_games"] = math.nan
    trial = as_frame(list(_rows(saved, contrast, found["cards"], doubts)))
    return by_size(saved, {"trial": trial.astype(dict.fromkeys(_COUNTS, "Int64")), **found})


def _rows(saved: SavedResult, contrast: Contrast, cards: pd.DataFrame, doubts: Doubts) -> Iterator[Row]:
    (given, rules), *offers = contrast.variants.items()
    rows = {(row["variant"], row["players"], row["card"]): row for row in cards.to_dict("records")}
    by_trait = levers(rules, tried_cards(saved.setup), touched_traits(saved.setup.baseline, [rules]))
    for (players, card), doubt in doubts.items():
        own, lever = rows[given, players, card], next((name for name in by_trait if card in by_trait[name]), "")
        offer: dict[str, Any] = dict(_NO_OFFER)
        for label, offered in offers:
            if change := _change(lever, rules, offered):
                offer |= change | {column: rows[label, players, card][column] for column in _JUDGED}
        points = next((trait.points for trait in rules.traits if trait.name == lever), None)
        yield {
            "players": players,
            **{column: own[column] for column in ("card", "label", "copies", *_JUDGED)},
            "fair_points": None if doubt else _fair_points(own, points, offer, contrast.tolerance),
            **{"more_games": own["more_games"], "reason": own["reason"], "trait": lever, "points": points},
            **{f"offer_{column}": value for column, value in offer.items()},
        }


def _fair_points(own: Mapping[Any, Any], points: int | None, offer: Row, tolerance: float) -> int | None:
    """Those at which it measured within the tolerance, with nothing else changed."""
    is_only_points = not offer["text"] and offer["extra_food"] is None
    if own["verdict"] != FAIR and is_only_points and abs(offer["draw_effect"]) <= tolerance:
        return int(offer["points"])
    return points if abs(own["draw_effect"]) <= tolerance and math.isfinite(own["verdict_low"]) else None


def _change(name: str, rules: Rules, offer: Rules) -> dict[str, Any]:
    """Nothing, if the offer leaves this trait as it is."""
    for old, new in zip(rules.traits, offer.traits, strict=True):
        if old.name == name and old != new:
            is_reworded = replace(new, points=old.points, extra_food=old.extra_food) != old
            food = new.extra_food if new.extra_food != old.extra_food else None
            return {"points": new.points, "extra_food": food, "text": text_of(new, offer) if is_reworded else ""}
    return {}


def details(saved: SavedResult) -> dict[str, Any]:
    return contrast_details(saved, _variants(saved)) | {"halfway": saved.steps[HALFWAY]}

"""Which value should this number have?"""

import math
from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd

from evobalance.config.rulesets.difference import differences
from evobalance.config.rulesets.in_play import in_play
from evobalance.errors import InputError
from evobalance.experiments.changes.change_tables import (
    Contrast,
    Tables,
    by_size,
    contrast_details,
    contrast_tables,
    variants_of,
)
from evobalance.experiments.changes.confirming import best_of
from evobalance.experiments.changes.estimates import announce_work
from evobalance.experiments.changes.factors import Base, Factor, Levels, grid, label_of
from evobalance.experiments.changes.side_by_side import FIRST, Comparison, Lineups
from evobalance.experiments.changes.touched import touched_traits
from evobalance.running.runner import Runner
from evobalance.stats.changes.proposals import Rows, changed_cards, grade_for_cards
from evobalance.store.saved import SavedResult, Setup


def play(runner: Runner, setup: Setup, lineups: Lineups, base: Base) -> None:
    comparison, cells = Comparison(runner, setup, lineups), variants_of(setup)
    traits, rule_sets = touched_traits(setup.baseline, cells.values()), len(set(setup.rules.values()))
    work = comparison.work(rule_sets + 2, traits=len(traits), practising=comparison.practising(setup.rules.values()))
    announce_work(comparison, f"{len(cells)} settings", work)

    comparison.play(FIRST, cells, traits)
    best, is_proposed = best_of(
        comparison, _contrast(setup, runner.tolerance), partial(_order, setup), grade_for_cards, traits
    )
    if is_proposed:
        levels, comment = _needed(base, _cells(setup)[best]), "The setting that came closest to even in a sweep."
    else:
        levels, comment = {}, "The sweep proposes no setting, so these are the original rules."
    base.write(runner, levels, f"{comment} Its report says more.")


def _contrast(setup: Setup, tolerance: float) -> Contrast:
    return Contrast(setup, variants_of(setup), tolerance, together=True)


def _order(setup: Setup, label: str, rows: Rows) -> tuple[float, ...]:
    """At the table where it is worst: the mean squared effect of the changed cards, and then that of all cards."""
    copies = {f"draw_effect:{card.name}": card.copies for card in setup.rules[label].cards}

    def of_changed_cards(players: int) -> float:
        cards = [row for row in changed_cards(rows) if row["players"] == players]
        total = sum(copies[row["metric"]] for row in cards)  # taking a card out does not make it fair
        return sum(copies[row["metric"]] * row["value"] ** 2 for row in cards) / total if total else math.nan

    of_all = [row["value"] for row in rows if row["metric"] == "imbalance_squared"]
    sizes = [list(map(of_changed_cards, setup.players)), of_all]
    worst = (max(values) if all(map(math.isfinite, values)) else math.inf for values in sizes)
    return *worst, len(differences(setup.baseline, setup.rules[label]))


def _needed(base: Base, levels: Levels) -> Levels:
    """Without any that changes no game at these tables, since its value was picked by chance."""

    def games(levels: Levels) -> list[object]:
        return [in_play(base.with_levels(levels), players) for players in base.sizes]

    needed = dict(levels)
    for key in levels:
        rest = {other: value for other, value in needed.items() if other != key}
        with suppress(InputError):  # the rest may not be playable alone
            needed = rest if games(rest) == games(levels) else needed
    return needed


def _cells(setup: Setup) -> dict[str, dict[str, str]]:
    factors = [Factor(key, tuple(values)) for key, values in setup.settings["vary"]]
    return {label_of(levels): levels for levels in grid(factors)}


def tables(saved: SavedResult, tolerance: float) -> Tables:
    found = by_size(saved, contrast_tables(saved, _contrast(saved.setup, tolerance)))
    keys = pd.DataFrame.from_dict(_cells(saved.setup), orient="index")
    return found | {"changes": found["changes"].join(keys, on="variant")}


def details(saved: SavedResult) -> dict[str, Any]:
    return contrast_details(saved, variants_of(saved.setup)) | {"cells": _cells(saved.setup)}

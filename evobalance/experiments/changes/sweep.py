"""Which value should this number have?"""

import math
from collections.abc import Collection
from typing import Any

import pandas as pd

from evobalance.experiments.changes.contrast import CHOSEN, Tables, contrast_details, contrast_tables, variants_of
from evobalance.experiments.changes.dials import RULES_FILE, Base, Dial, grid, label_of
from evobalance.experiments.changes.duration import announce
from evobalance.experiments.changes.touched import touched_cards, touched_traits
from evobalance.experiments.changes.trial import FIRST, FRESH, Trial
from evobalance.running.lab import Lab
from evobalance.running.record import Arm, Record, Setup
from evobalance.stats.measures import measures


def play(lab: Lab, setup: Setup, base: Base) -> None:
    trial, cells = Trial(lab, setup), variants_of(setup)
    traits, cards = touched_traits(setup.baseline, cells.values()), touched_cards(setup.baseline, cells.values())
    rule_sets = len(set(setup.rules.values()))
    work = trial.tuning_work(rule_sets) + sum(trial.playing_work(arms, len(traits)) for arms in (rule_sets, 2))
    announce(trial, f"{len(cells)} settings", work)

    arms = trial.play(FIRST, cells, traits)
    best = min(cells, key=lambda label: [_unevenness(arms[cells[label]], about) for about in (cards, ())])
    lab.step(CHOSEN, lambda: best, inputs=best)
    trial.play(FRESH, {best: cells[best]}, traits)
    comment = "The setting that came closest to even in a sweep. Its report says how close."
    lab.write(RULES_FILE, base.file_text(_cells(setup)[best], lab.folder, comment))


def _unevenness(arm: Arm, cards: Collection[str]) -> float:
    """The mean squared effect of the cards that the sweep is about, or of all cards if it is about none."""
    found = measures(arm.setting, arm.sums)
    if not cards:
        size = found["imbalance_squared"].value
    elif copies := {card.name: card.copies for card in arm.job.rules.cards if card.name in cards}:
        size = sum(n * found[f"draw_effect:{name}"].value ** 2 for name, n in copies.items()) / sum(copies.values())
    else:
        size = math.nan  # taking a card out does not make it fair
    return size if math.isfinite(size) else math.inf


def _cells(setup: Setup) -> dict[str, dict[str, str]]:
    dials = [Dial(key, tuple(values)) for key, values in setup.settings["vary"]]
    return {label_of(turns): turns for turns in grid(dials)}


def tables(record: Record, tolerance: float) -> Tables:
    found = contrast_tables(record, variants_of(record.setup), tolerance, together=True)
    keys = pd.DataFrame.from_dict(_cells(record.setup), orient="index")
    return found | {"changes": found["changes"].join(keys, on="variant")}


def details(record: Record) -> dict[str, Any]:
    return contrast_details(record, variants_of(record.setup)) | {"cells": _cells(record.setup)}

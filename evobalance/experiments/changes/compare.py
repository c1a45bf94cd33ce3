"""What does this change do?"""

from typing import Any

from evobalance.experiments.changes.contrast import (
    Contrast,
    Tables,
    by_size,
    contrast_details,
    contrast_tables,
    variants_of,
)
from evobalance.experiments.changes.duration import announce
from evobalance.experiments.changes.touched import touched_traits
from evobalance.experiments.changes.trial import FIRST, Lineups, Trial
from evobalance.running.lab import Lab
from evobalance.running.record import Record, Setup


def play(lab: Lab, setup: Setup, lineups: Lineups) -> None:
    trial, variants = Trial(lab, setup, lineups), variants_of(setup)
    traits, rule_sets = touched_traits(setup.baseline, variants.values()), len(set(setup.rules.values()))
    work = trial.tuning_work(rule_sets) + trial.playing_work(rule_sets, len(traits))
    announce(trial, f"{len(setup.rules)} rule sets", work)
    trial.play(FIRST, variants, traits)


def tables(record: Record, tolerance: float) -> Tables:
    return by_size(record, contrast_tables(record, Contrast(record.setup, variants_of(record.setup), tolerance)))


def details(record: Record) -> dict[str, Any]:
    return contrast_details(record, variants_of(record.setup))

"""What does this change do?"""

from typing import Any

from evobalance.experiments.changes.change_tables import (
    Contrast,
    Tables,
    by_size,
    contrast_details,
    contrast_tables,
    course_tables,
    variants_of,
)
from evobalance.experiments.changes.estimates import announce_work
from evobalance.experiments.changes.side_by_side import FIRST, Comparison, Lineups
from evobalance.experiments.changes.touched import touched_traits
from evobalance.running.runner import Runner
from evobalance.store.saved import SavedResult, Setup


def play(runner: Runner, setup: Setup, lineups: Lineups) -> None:
    comparison, variants = Comparison(runner, setup, lineups), variants_of(setup)
    traits, rule_sets = touched_traits(setup.baseline, variants.values()), len(set(setup.rules.values()))
    work = comparison.work(rule_sets, traits=len(traits), practising=comparison.practising(setup.rules.values()))
    announce_work(comparison, f"{len(setup.rules)} rule sets", work)
    comparison.play(FIRST, variants, traits)
    comparison.keep_stories(FIRST, next(iter(variants.values())))
    comparison.keep_alerts(variants)


def tables(saved: SavedResult, tolerance: float) -> Tables:
    found = contrast_tables(saved, Contrast(saved.setup, variants_of(saved.setup), tolerance))
    return by_size(saved, found | course_tables(saved))


def details(saved: SavedResult) -> dict[str, Any]:
    return contrast_details(saved, variants_of(saved.setup))

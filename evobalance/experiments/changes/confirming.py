"""Whatever is picked for doing well owes part of that to luck, and so must do as well again on fresh seeds."""

from collections.abc import Callable, Collection, Mapping

from evobalance.config.rules import Rules
from evobalance.experiments.changes.change_tables import CHOSEN, DECISION, Contrast, Stage
from evobalance.experiments.changes.side_by_side import FIRST, FRESH, Comparison
from evobalance.stats.changes.proposals import NO_BETTER, Rows


def confirm(
    comparison: Comparison, picked: Mapping[str, Rules], traits: Collection[str] = (), versions_of: Rules | None = None
) -> None:
    """Only these games are then reported for them."""
    for number, label in enumerate(picked, 1):
        comparison.runner.note(f"{CHOSEN} {number}", label)
    comparison.play(FRESH, picked, traits, versions_of=versions_of)


def best_of(
    comparison: Comparison,
    contrast: Contrast,
    order: Callable[[str, Rows], tuple[float, ...]],
    grade: Callable[[Rows], int],
    traits: Collection[str],
) -> tuple[str, bool]:
    """The best of the variants that have played, and whether it is good enough to propose.

    If the favourite does worse on fresh seeds than another did at first, that one gets its turn. So no variant is left
    looking better than the one that is reported as best.
    """
    first = Stage(FIRST, contrast, comparison.arms, comparison.tunings)
    rows = {label: first.rows(label) for label in contrast.variants}
    grades: dict[str, int] = {}
    for label in sorted(rows, key=lambda label: (-grade(rows[label]), order(label, rows[label]))):
        if grades and grade(rows[label]) <= max(grades.values()):
            break
        picked = {label: contrast.variants[label] for label in [*grades, label]}
        confirm(comparison, picked, traits)
        fresh = Stage(FRESH, contrast, comparison.arms, comparison.tunings)
        grades = {label: grade(fresh.rows(label)) for label in picked}
    best = max(grades, key=grades.__getitem__)
    comparison.keep_stories(FRESH, contrast.variants[best])
    comparison.runner.note(DECISION, {"best": best, "proposed": grades[best] > NO_BETTER})
    return best, grades[best] > NO_BETTER

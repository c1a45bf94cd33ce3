"""Whatever is picked for doing well owes part of that to luck, and so must do as well again on fresh seeds."""

from collections.abc import Callable, Collection

from evobalance.experiments.changes.contrast import CHOSEN, DECISION, Contrast, Stage
from evobalance.experiments.changes.trial import FIRST, FRESH, Trial
from evobalance.stats.proposals import NO_BETTER, Rows


def confirm(
    trial: Trial,
    contrast: Contrast,
    order: Callable[[str, Rows], tuple[float, ...]],
    grade: Callable[[Rows], int],
    traits: Collection[str],
) -> tuple[str, bool]:
    """The best variant, and whether it is good enough to propose.

    If the favourite does worse on fresh seeds than another did at first, that one gets its turn. So no variant is left
    looking better than the one that is reported as best.
    """
    first = Stage(FIRST, contrast, trial.arms, trial.tunings)
    rows = {label: first.rows(label) for label in contrast.variants}
    grades: dict[str, int] = {}
    for label in sorted(rows, key=lambda label: (-grade(rows[label]), order(label, rows[label]))):
        if grades and grade(rows[label]) <= max(grades.values()):
            break
        picked = [*grades, label]
        trial.lab.note(f"{CHOSEN} {len(picked)}", label)
        trial.play(FRESH, {label: contrast.variants[label] for label in picked}, traits)
        fresh = Stage(FRESH, contrast, trial.arms, trial.tunings)
        grades = {label: grade(fresh.rows(label)) for label in picked}
    best = max(grades, key=grades.__getitem__)
    trial.lab.note(DECISION, {"best": best, "proposed": grades[best] > NO_BETTER})
    return best, grades[best] > NO_BETTER

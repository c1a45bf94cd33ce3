"""How much of each change of the game is the new cards' own, and how much comes with any bigger deck."""

from collections.abc import Mapping, Sequence

import numpy as np

from evobalance.stats.inference.estimate import estimate
from evobalance.stats.setting import Columns, Setting, Sums, games_in
from evobalance.stats.tables.game import METRICS, game_measures

Readings = Mapping[str, Sequence[float]]  # by metric: its value and standard error
COLUMNS = ("metric", "label", "unit", "before", "with_blanks", "after", "own", "own_low", "own_high")


def readings(setting: Setting, sums: Sums) -> Readings:
    found = game_measures(setting, sums)
    known = [name for name, one in found.items() if METRICS[name].counter and np.isfinite(one.value + one.error)]
    return {name: (found[name].value, found[name].error) for name in known}


def deck_size_table(setting: Setting, sums: Sums, before: Readings, with_blanks: Readings) -> Columns:
    after = readings(setting, sums)
    names = [name for name in after if name in before and name in with_blanks]
    (new, new_error), (blank, blank_error) = (np.array([one[name] for name in names]).T for one in (after, with_blanks))
    return {
        "metric": names,
        "label": [METRICS[name].label for name in names],
        "unit": [METRICS[name].unit for name in names],
        "before": [before[name][0] for name in names],
        "with_blanks": blank,
        "after": new,
        **estimate(new - blank, np.hypot(new_error, blank_error), games_in(sums) - 1).columns("own"),
    }

"""The sums that alerts are read from. A result from before there were alerts has none of them."""

import numpy as np

from evobalance.sim.tally.counters import Tally
from evobalance.stats.alerts.alert import COMBO, LIMIT, SWING, Alert
from evobalance.stats.alerts.caps import CAPS, cap_sums
from evobalance.stats.alerts.examples import BEST
from evobalance.stats.alerts.luck import luck_sums
from evobalance.stats.alerts.sentences import note_sums
from evobalance.stats.setting import Setting, Sums


def alert_sums(setting: Setting, tally: Tally, first_game: int) -> Sums:
    return cap_sums(setting, tally, first_game) | note_sums(setting, tally) | luck_sums(setting, tally, first_game)


def fold_examples(total: Sums, block: Sums) -> Sums:
    return {name: np.maximum(total[name], block[name]) for name in block if name.startswith(BEST)}


def best_example(alert: Alert, setting: Setting, sums: Sums) -> int:
    """The rank of the game that shows it best, or 0 for none."""
    if alert.kind == LIMIT:
        return int(sums["best_cap_games"][next(cap for cap, (cause, _) in CAPS.items() if cause == alert.cause)])
    if alert.kind not in (COMBO, SWING):
        return 0
    numbers = [list(setting.trait_labels).index(name) for name in alert.traits]
    return int(sums["best_pair_games"][numbers[0], numbers[-1]])

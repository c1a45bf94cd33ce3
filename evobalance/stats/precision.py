"""How precise an arm is so far: what `--precision` looks at."""

import numpy as np

from evobalance.stats.estimate import Estimate
from evobalance.stats.ratios import rate
from evobalance.stats.regression import card_effects
from evobalance.stats.setting import Setting, Sums
from evobalance.stats.tunings import LeftOut, with_tuning
from evobalance.stats.worth import is_judged, worths


def widest_interval(setting: Setting, sums: Sums, left_out: LeftOut = ()) -> float:
    """The pp either side of the widest 95% interval of a card's or a trait's judged estimate; endless while unknown.

    What no number of games would tell is left out. With nothing else to judge, it is the seats' interval.
    """
    has_traits = setting.has_bars and is_judged(setting).any()

    def judged(sums: Sums) -> dict[str, Estimate]:
        found = {"traits": worths(setting, sums)["excess_worth"].estimate} if has_traits else {}
        if len(setting.rules.cards) > 1:
            found["cards"] = card_effects(setting, sums, "draw_effect").estimate
        return found or {"seats": rate(sums["seat_win_rate"])}

    widths = {name: found.high - found.low for name, found in with_tuning(judged, sums, left_out).items()}
    if has_traits:
        widths["traits"] = widths["traits"][is_judged(setting)]
    return float(np.nan_to_num(np.concatenate(list(widths.values())).max() / 2, nan=np.inf))

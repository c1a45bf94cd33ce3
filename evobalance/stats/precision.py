"""How precise an arm is so far: what `--precision` looks at."""

import numpy as np

from evobalance.stats.ratios import rate
from evobalance.stats.regression import card_effects
from evobalance.stats.setting import Setting, Sums
from evobalance.stats.worth import is_judged, worths


def widest_interval(setting: Setting, sums: Sums) -> float:
    """The pp either side of the widest 95% interval of a card's or a trait's judged estimate; endless while unknown.

    What no number of games would tell is left out. With nothing else to judge, it is the seats' interval.
    """
    widths = []
    if len(setting.rules.cards) > 1:
        cards = card_effects(setting, sums, "draw_effect").estimate
        widths += list(cards.high - cards.low)
    if setting.has_bars:
        traits = worths(setting, sums)["excess_worth"].estimate
        widths += list((traits.high - traits.low)[is_judged(setting)])
    if not widths:
        seats = rate(sums["seat_win_rate"])
        widths += list(seats.high - seats.low)
    return float(np.nan_to_num(np.max(widths) / 2, nan=np.inf))

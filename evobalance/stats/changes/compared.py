"""Every number on which two rule sets are compared, and how precise the judged ones are so far."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from evobalance.stats.inference.estimate import Estimate, divide
from evobalance.stats.inference.jackknife import LeftOut, tuning_influences, with_tuning
from evobalance.stats.inference.paired import ANY_SIZE, Measure, across_tunings, change, each_measure
from evobalance.stats.inference.ratios import rate
from evobalance.stats.inference.verdicts import judge
from evobalance.stats.setting import Setting, Sums, games_in
from evobalance.stats.tables.cards import ONLY_CARD
from evobalance.stats.tables.game import METRICS, game_measures
from evobalance.stats.tables.imbalance import imbalance, squared_imbalance
from evobalance.stats.tables.regression import card_effects
from evobalance.stats.tables.sums import pool
from evobalance.stats.tables.worth import is_judged, worths

__all__ = ["Measure", "Tunings", "change", "measures"]


@dataclass(frozen=True)
class Tunings:
    """The games of one rule set at one table size."""

    setting: Setting
    sums: list[Sums]  # of each tuning

    @property
    def games(self) -> int:
        return sum(map(games_in, self.sums))

    @cached_property
    def pooled(self) -> tuple[Sums, list[Sums]]:
        return pool(self.sums)

    @cached_property
    def draw_effects(self) -> tuple[Estimate, Estimate]:
        """With the luck of tuning, and with that of the games alone."""

        def find(sums: Sums) -> dict[str, Estimate]:
            return {"": card_effects(self.setting, sums, "draw_effect").estimate}

        return with_tuning(find, *self.pooled)[""], find(self.pooled[0])[""]

    def cards(self, tolerance: float) -> dict[str, dict[str, Any]]:
        """Each card's draw effect and verdict, as in the table `cards`."""
        setting, effects = self.setting, self.draw_effects[0]
        names = [card.name for card in setting.rules.cards]
        columns = {"card": names, "label": setting.card_labels, "copies": setting.card_copies}
        columns |= effects.columns("draw_effect") | judge(
            effects, tolerance, self.games, "" if names[1:] else ONLY_CARD
        )
        rows = zip(*(np.asarray(column).tolist() for column in columns.values()), strict=True)
        return {row[0]: dict(zip(columns, row, strict=True), games=self.games) for row in rows}

    def trait_ratio(self, trait: str, name: str) -> float:
        """A column of the table `traits`, as a share and not in percent."""
        top, bottom = self.pooled[0][f"trait_{name}"][:2, list(self.setting.trait_labels).index(trait)]
        return float(divide(top, bottom))


def measures(setting: Setting, sums: Sums, left_out: LeftOut = ()) -> dict[str, Measure]:
    """The game's metrics, `imbalance_squared`, `draw_effect:CARD`, and `worth:TRAIT` and its kin for each bar."""
    found, others = _measures(setting, sums), [_measures(setting, rest) for rest in left_out]
    if not others:
        return found
    for name, one in found.items():
        influences = tuning_influences([rest[name].value for rest in others])
        found[name] = across_tunings(one, influences, one.games - 1, _bounds(name))
    return found | {"imbalance": imbalance(found["imbalance_squared"])}


def _bounds(name: str) -> tuple[float, float]:
    if name not in METRICS:
        return ANY_SIZE
    return 0, 100 if METRICS[name].unit in ("%", "pp") else ANY_SIZE[1]


def _measures(setting: Setting, sums: Sums) -> dict[str, Measure]:
    games = games_in(sums)
    found = game_measures(setting, sums) | {"imbalance_squared": squared_imbalance(setting, sums)}
    effects = card_effects(setting, sums, "draw_effect")
    for card, effect in zip(
        setting.rules.cards, each_measure(effects.estimate, effects.influences, games), strict=True
    ):
        found[f"draw_effect:{card.name}"] = effect
    if setting.bars:
        for name, worth in worths(setting, sums).items():
            each = zip(setting.rules.traits, each_measure(worth.estimate, worth.influences, games), strict=True)
            found |= {f"{name}:{trait.name}": one for trait, one in each if trait.name in setting.bars}
    return found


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

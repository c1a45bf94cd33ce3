"""Every number on which two rule sets are compared."""

from evobalance.stats.game import game_measures
from evobalance.stats.imbalance import squared_imbalance
from evobalance.stats.measure import Measure, change, each_measure
from evobalance.stats.regression import card_effects
from evobalance.stats.setting import Setting, Sums, games_in
from evobalance.stats.worth import worths

__all__ = ["Measure", "change", "measures"]


def measures(setting: Setting, sums: Sums) -> dict[str, Measure]:
    """The game's metrics, `imbalance_squared`, `draw_effect:CARD`, and `worth:TRAIT` and its kin for each bar."""
    games = games_in(sums)
    found = game_measures(setting, sums) | {"imbalance_squared": squared_imbalance(setting, sums)}
    effects = card_effects(setting, sums, "draw_effect")
    for card, effect in zip(setting.rules.cards, each_measure(effects.estimate, effects.swings, games), strict=True):
        found[f"draw_effect:{card.name}"] = effect
    if setting.bars:
        for name, worth in worths(setting, sums).items():
            each = zip(setting.rules.traits, each_measure(worth.estimate, worth.swings, games), strict=True)
            found |= {f"{name}:{trait.name}": one for trait, one in each if trait.name in setting.bars}
    return found

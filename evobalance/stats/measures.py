"""Every number on which two rule sets are compared."""

from evobalance.stats.game import METRICS, game_measures
from evobalance.stats.imbalance import imbalance, squared_imbalance
from evobalance.stats.measure import ANY_SIZE, Measure, across_tunings, change, each_measure
from evobalance.stats.regression import card_effects
from evobalance.stats.setting import Setting, Sums, games_in
from evobalance.stats.tunings import LeftOut, tuning_swings
from evobalance.stats.worth import worths

__all__ = ["Measure", "change", "measures"]


def measures(setting: Setting, sums: Sums, left_out: LeftOut = ()) -> dict[str, Measure]:
    """The game's metrics, `imbalance_squared`, `draw_effect:CARD`, and `worth:TRAIT` and its kin for each bar."""
    found, others = _measures(setting, sums), [_measures(setting, rest) for rest in left_out]
    if not others:
        return found
    for name, one in found.items():
        swings = tuning_swings([rest[name].value for rest in others])
        found[name] = across_tunings(one, swings, one.games - 1, _bounds(name))
    return found | {"imbalance": imbalance(found["imbalance_squared"])}


def _bounds(name: str) -> tuple[float, float]:
    if name not in METRICS:
        return ANY_SIZE
    return 0, 100 if METRICS[name].unit in ("%", "pp") else ANY_SIZE[1]


def _measures(setting: Setting, sums: Sums) -> dict[str, Measure]:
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

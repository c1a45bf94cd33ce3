"""What each card does for its holder, and how it is used."""

import numpy as np

from evobalance.sim.tally.counters import Tally
from evobalance.sim.vocabulary import LAST_DEAL, MIDDLE, OPENING
from evobalance.stats.inference.estimate import Estimate, columns_of
from evobalance.stats.inference.jackknife import LeftOut, with_tuning
from evobalance.stats.inference.ratios import named_ratio_sums, rate
from evobalance.stats.inference.verdicts import judge
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in
from evobalance.stats.tables.pairs import pair_sums
from evobalance.stats.tables.regression import Design, card_effects

EFFECTS = ("opening_effect", "draw_effect", "draw_effect_middle", "draw_effect_last")
ONLY_CARD = "the only kind of card"


def effect_sums(setting: Setting, tally: Tally, seating: Array, buckets: Array) -> Sums:
    design = Design(setting, seating)
    wins = tally.wins - 1 / setting.players
    design.hold(tally.opening)
    sums = design.sums("opening_effect", wins) | pair_sums(setting, design, tally.scores)
    design.hold(tally.surprise[OPENING] + tally.surprise[MIDDLE] + tally.surprise[LAST_DEAL])
    sums |= design.sums("draw_effect", wins, buckets)
    for name, stage in (("draw_effect_middle", MIDDLE), ("draw_effect_last", LAST_DEAL)):
        design.hold(tally.surprise[stage])
        sums |= design.sums(name, wins)
    return sums


def copies_drawn(setting: Setting, tally: Tally) -> Array:
    """[batch, card]"""
    return np.asarray(np.outer(np.bincount(tally.batch), setting.card_copies) - tally.cards["undrawn"])


def use_sums(setting: Setting, tally: Tally) -> Sums:
    received, cards = copies_drawn(setting, tally), tally.cards
    kinds, traits = _printed_traits(setting)
    ratios = {
        "win_rate_when_played": (cards["wins"], cards["players"]),
        "animal_rate": (cards["animals"], received),
        "unplayed_rate": (received - cards["animals"] - tally.card_uses.sum(axis=2), received),
        "trait_rates": (tally.card_uses[:, kinds, traits], received[:, kinds]),
    }
    return named_ratio_sums("card", ratios)


def cards_table(setting: Setting, sums: Sums, tolerance: float, left_out: LeftOut = ()) -> Columns:
    def effects(sums: Sums) -> dict[str, Estimate]:
        return {name: card_effects(setting, sums, name).estimate for name in EFFECTS}

    def rates(sums: Sums) -> dict[str, Estimate]:
        return {name: rate(sums[f"card_{name}"]) for name in ("win_rate_when_played", "animal_rate", "unplayed_rate")}

    names, found = [card.name for card in setting.rules.cards], with_tuning(effects, sums, left_out)
    doubt = ONLY_CARD if len(names) == 1 else ""
    return {
        "card": names,
        "label": setting.card_labels,
        "copies": setting.card_copies,
        **columns_of(found),
        **judge(found["draw_effect"], tolerance, games_in(sums), doubt),
        **columns_of(with_tuning(rates, sums, left_out)),
    }


def card_uses_table(setting: Setting, sums: Sums) -> Columns:
    labels, trait_rates = setting.trait_labels, iter(sums["card_trait_rates"].T)
    rows = []
    for kind, card in enumerate(setting.rules.cards):
        rows += [(card.name, trait, labels[trait], next(trait_rates)) for trait in card.traits]
        rows.append((card.name, "(animal)", "As an animal", sums["card_animal_rate"][:, kind]))
        rows.append((card.name, "(unplayed)", "Never played", sums["card_unplayed_rate"][:, kind]))
    names, uses, use_labels, ratios = zip(*rows, strict=True)
    return {"card": names, "use": uses, "label": use_labels} | rate(np.stack(ratios, axis=1)).columns("rate")


def _printed_traits(setting: Setting) -> tuple[list[int], list[int]]:
    """The card and the trait, by number, of each trait that is printed on a card."""
    cards, names = setting.rules.cards, list(setting.trait_labels)
    kinds = [kind for kind, card in enumerate(cards) for _ in card.traits]
    return kinds, [names.index(trait) for card in cards for trait in card.traits]

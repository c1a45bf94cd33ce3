"""What each card does for its holder, and how it is used."""

import numpy as np

from evobalance.sim.tally_sheet import ANY_TIME, LAST_DEAL, MIDDLE, Sheet
from evobalance.stats.pairs import pair_sums
from evobalance.stats.ratios import named_ratio_sums, rate
from evobalance.stats.regression import Design, card_effects
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in
from evobalance.stats.verdicts import judge

EFFECTS = ("opening_effect", "draw_effect", "draw_effect_middle", "draw_effect_last")
ONLY_CARD = "the only kind of card"


def effect_sums(setting: Setting, sheet: Sheet, seating: Array, buckets: Array) -> Sums:
    design = Design(setting, seating)
    wins = sheet.wins - 1 / setting.players
    design.hold(sheet.opening)
    sums = design.sums("opening_effect", wins) | pair_sums(setting, design, sheet.scores)
    for name, stage in (("draw_effect", ANY_TIME), ("draw_effect_middle", MIDDLE), ("draw_effect_last", LAST_DEAL)):
        design.hold(sheet.surprise[stage])
        sums |= design.sums(name, wins, buckets if stage == ANY_TIME else None)
    return sums


def use_sums(setting: Setting, sheet: Sheet) -> Sums:
    received = np.outer(np.bincount(sheet.batch), setting.card_copies)  # a game ends only when every card is drawn
    cards, as_traits = sheet.cards, sheet.card_uses
    ratios = {
        "win_rate_when_played": (cards["wins"], cards["players"]),
        "animal_rate": (cards["animals"], received),
        "unplayed_rate": (received - cards["animals"] - as_traits.sum(axis=2), received),
        "trait_rates": (as_traits, received[:, :, None]),
    }
    return named_ratio_sums("card", ratios)


def cards_table(setting: Setting, sums: Sums, tolerance: float) -> Columns:
    cards = setting.rules.cards
    table: Columns = {
        "card": [card.name for card in cards],
        "label": setting.card_labels,
        "copies": setting.card_copies,
    }
    effects = {name: card_effects(setting, sums, name).estimate for name in EFFECTS}
    for name, effect in effects.items():
        table |= effect.columns(name)
    table |= judge(effects["draw_effect"], tolerance, games_in(sums), ONLY_CARD if len(cards) == 1 else "")
    for name in ("win_rate_when_played", "animal_rate", "unplayed_rate"):
        table |= rate(sums[f"card_{name}"]).columns(name)
    return table


def card_uses_table(setting: Setting, sums: Sums) -> Columns:
    labels = setting.trait_labels
    rows = []
    for kind, card in enumerate(setting.rules.cards):
        for place, trait in enumerate(card.traits):
            rows.append((card.name, trait, labels[trait], sums["card_trait_rates"][:, kind, place]))
        rows.append((card.name, "(animal)", "As an animal", sums["card_animal_rate"][:, kind]))
        rows.append((card.name, "(unplayed)", "Never played", sums["card_unplayed_rate"][:, kind]))
    names, uses, use_labels, ratios = zip(*rows, strict=True)
    return {"card": names, "use": uses, "label": use_labels} | rate(np.stack(ratios, axis=1)).columns("rate")

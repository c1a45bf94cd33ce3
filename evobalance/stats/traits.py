"""How each trait is played, what it does, how it ends and, after restricted play, what it is worth."""

import numpy as np

from evobalance.sim.tally_sheet import Sheet
from evobalance.sim.vocabulary import ALIVE, DROPPED, EATEN, POISONED, STARVED
from evobalance.stats.ratios import mean, named_ratio_sums, rate
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in
from evobalance.stats.verdicts import judge
from evobalance.stats.worth import is_judged, worths

LEAST_PLAY_RATE = 1  # percent of the copies received
NO_COPIES = "no card carries it"
ONLY_TRAIT = "the only trait"
NOT_MEASURED = "not measured"
UNUSED = "the bot does not use it"
MISUSED = "the bot plays it when it should not"

_DEEDS = ("uses", "attacks_made", "attacks_stopped", "rounds_sheltered", "tokens_gained")
_FATES = {
    "survived_rate": ALIVE,
    "starved_rate": STARVED,
    "eaten_rate": EATEN,
    "poisoned_rate": POISONED,
    "dropped_rate": DROPPED,
}
_PER_COPY = ("round_played", "last_round_rate", *_DEEDS, "points_at_end", *_FATES)  # of those played


def trait_sums(setting: Setting, sheet: Sheet) -> Sums:
    traits, games = sheet.traits, np.bincount(sheet.batch)[:, None]
    points = traits["fates"][:, :, ALIVE] * [trait.points for trait in setting.rules.traits]
    totals = [traits["round"], traits["last_round"], *(traits[deed] for deed in _DEEDS), points]
    totals += [traits["fates"][:, :, fate] for fate in _FATES.values()]
    ratios = {
        "play_rate": (traits["played"], games * setting.trait_copies),
        "player_rate": (traits["players"], games * setting.players * (setting.trait_copies > 0)),
        "win_rate_when_played": (traits["wins"], traits["players"]),
        **{name: (total, traits["played"]) for name, total in zip(_PER_COPY, totals, strict=True)},
    }
    return named_ratio_sums("trait", ratios)


def traits_table(setting: Setting, sums: Sums, tolerance: float) -> Columns:
    labels = setting.trait_labels
    table: Columns = {
        "trait": list(labels),
        "label": list(labels.values()),
        "copies": setting.trait_copies,
        "partners": [", ".join(labels[other] for other in _partners(setting, name)) for name in labels],
    }
    described: Columns = {}
    for name in ("play_rate", "player_rate", "win_rate_when_played", *_PER_COPY):
        described |= (rate if "_rate" in name else mean)(sums[f"trait_{name}"]).columns(name)
    if setting.has_bars:
        table |= _worth_columns(setting, sums, tolerance, described["play_rate"])
    return table | described


def _partners(setting: Setting, trait: str) -> list[str]:
    beside = (other for card in setting.rules.cards if trait in card.traits for other in card.traits)
    return [other for other in dict.fromkeys(beside) if other != trait]


def _worth_columns(setting: Setting, sums: Sums, tolerance: float, play_rate: Array) -> Columns:
    found = {name: worth.estimate for name, worth in worths(setting, sums).items()}
    copies = setting.trait_copies
    doubts = np.select(
        [copies == 0, copies == copies.sum(), ~is_judged(setting), play_rate < LEAST_PLAY_RATE],
        [NO_COPIES, ONLY_TRAIT, NOT_MEASURED, UNUSED],
        "",
    )
    table: Columns = {}
    for name, worth in found.items():
        table |= worth.columns(name)
    table |= judge(found["excess_worth"], tolerance, games_in(sums), doubts)
    harmful = found["worth"].value + found["worth"].reach(len(setting.bars)) < 0
    table["reason"] = np.where(harmful & (table["reason"] == ""), MISUSED, table["reason"])
    return table

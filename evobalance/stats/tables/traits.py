"""How each trait is played, what it does, how it ends and, after restricted play, what it is worth."""

import numpy as np

from evobalance.sim.tally.counters import DEEDS, Tally
from evobalance.sim.vocabulary import ALIVE, DROPPED, EATEN, KILLED, POISONED, STARVED
from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, Estimate, columns_of
from evobalance.stats.inference.jackknife import LeftOut, with_tuning
from evobalance.stats.inference.ratios import mean, named_ratio_sums, rate
from evobalance.stats.inference.verdicts import BORDERLINE, judge
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in
from evobalance.stats.tables.cards import copies_drawn
from evobalance.stats.tables.worth import is_judged, worths

LEAST_PLAY_RATE = 1  # percent of the copies received
RAREST_MEETING = 0.002  # for a copy played
MEETINGS = ("played_on", "acted_on", "took", "answered_by")  # in the order of `Game.meetings`
NO_COPIES = "no card carries it"
ONLY_TRAIT = "the only trait"
NOT_MEASURED = "not measured"
UNUSED = "the bot does not use it"
MISUSED = "the bot plays it when it should not"

_FATES = {
    "survived_rate": ALIVE,
    "starved_rate": STARVED,
    "eaten_rate": EATEN,
    "poisoned_rate": POISONED,
    "killed_rate": KILLED,
    "dropped_rate": DROPPED,
}
_PER_COPY = ("round_played", "last_round_rate", *DEEDS, "points_at_end", *_FATES, "on_bare_rate", "on_opponent_rate")


def trait_sums(setting: Setting, tally: Tally) -> Sums:
    traits, games = tally.traits, np.bincount(tally.batch)[:, None]
    points = traits["fates"][:, :, ALIVE] * [trait.points for trait in setting.rules.traits]
    totals = [traits["round"], traits["last_round"], *np.moveaxis(traits["deeds"], -1, 0), points]
    totals += [traits["fates"][:, :, fate] for fate in _FATES.values()] + [traits["on_bare"], traits["on_opponent"]]
    ratios = {
        "play_rate": (traits["played"], copies_drawn(setting, tally) @ setting.carries),
        "player_rate": (traits["players"], games * setting.players * (setting.trait_copies > 0)),
        "win_rate_when_played": (traits["wins"], traits["players"]),
        **{name: (total, traits["played"]) for name, total in zip(_PER_COPY, totals, strict=True)},
    }
    return named_ratio_sums("trait", ratios) | {"trait_meetings": tally.meetings}


def traits_table(setting: Setting, sums: Sums, tolerance: float, left_out: LeftOut = ()) -> Columns:
    def described(sums: Sums) -> dict[str, Estimate]:
        names = ["play_rate", "player_rate", "win_rate_when_played", *_PER_COPY]
        names = [name for name in names if f"trait_{name}" in sums]  # those that the result counted
        return {name: (rate if "_rate" in name else mean)(sums[f"trait_{name}"]) for name in names}

    def worth(sums: Sums) -> dict[str, Estimate]:
        return {name: one.estimate for name, one in worths(setting, sums).items()}

    labels, found = setting.trait_labels, with_tuning(described, sums, left_out)
    table: Columns = {
        "trait": list(labels),
        "label": list(labels.values()),
        "copies": setting.trait_copies,
        "partners": [", ".join(labels[other] for other in _partners(setting, name)) for name in labels],
    }
    if setting.has_bars:
        measured = with_tuning(worth, sums, left_out)
        table |= _worth_columns(setting, measured, games_in(sums), tolerance, found["play_rate"].value)
    return table | columns_of(found)


def meetings_table(setting: Setting, sums: Sums) -> Columns:
    """How often each trait meets each other, for a copy that is played. It only describes, and has no intervals."""
    played, traits = sums["trait_play_rate"][0], setting.rules.traits
    rates = np.moveaxis(sums["trait_meetings"], 0, 1) / np.maximum(played, 1)[:, None, None]
    own, how, other = np.nonzero(rates >= RAREST_MEETING)
    return {
        "trait": np.array([trait.name for trait in traits])[own],
        "meeting": np.array(MEETINGS)[how],
        "other": np.array([trait.name for trait in traits])[other],
        "per_copy": rates[own, how, other],
    }


def _partners(setting: Setting, trait: str) -> list[str]:
    beside = (other for card in setting.rules.cards if trait in card.traits for other in card.traits)
    return [other for other in dict.fromkeys(beside) if other != trait]


def _worth_columns(
    setting: Setting, found: dict[str, Estimate], games: int, tolerance: float, play_rate: Array
) -> Columns:
    copies, is_unused = setting.trait_copies, (play_rate < LEAST_PLAY_RATE) & (games >= FEWEST_TO_TRUST)
    doubts = np.select(
        [copies == 0, copies == copies.sum(), ~is_judged(setting), is_unused],
        [NO_COPIES, ONLY_TRAIT, NOT_MEASURED, UNUSED],
        "",
    )
    table = columns_of(found) | judge(found["excess_worth"], tolerance, games, doubts)
    harmful = found["worth"].value + found["worth"].reach(len(setting.bars)) < 0
    table["reason"] = np.where(harmful & np.isin(table["reason"], ["", BORDERLINE]), MISUSED, table["reason"])
    return table

"""The metrics of the game as a whole."""

from typing import NamedTuple

import numpy as np

from evobalance.sim.tally.counters import GAME, Tally
from evobalance.stats.inference.buckets import influences
from evobalance.stats.inference.paired import Measure, measure
from evobalance.stats.inference.ratios import mean, rate
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in
from evobalance.stats.tables.imbalance import imbalance, squared_imbalance
from evobalance.stats.tables.seats import seat_gap


class Metric(NamedTuple):
    label: str
    unit: str
    meaning: str
    counter: str = ""  # it is this counter of the tally,
    per: str = "games"  # divided by this one


# A new one goes last: sums hold them in this order, and a result has those that were counted when it was played.
METRICS = {
    "imbalance": Metric("Imbalance", "pp", "How far a typical card's draw effect lies from that of an average card."),
    "seat_gap": Metric("Seat gap", "pp", "The best seat's win rate minus the worst seat's."),
    "rounds": Metric("Rounds", "", "The rounds in a game.", "rounds"),
    "moves": Metric("Moves", "", "The moves in a game, forced ones included.", "moves"),
    "score": Metric("Score", "points", "A player's final score.", "score", "players"),
    "winning_score": Metric("Winning score", "points", "The highest score of a game.", "winning_score"),
    "margin": Metric("Winning margin", "points", "The highest score minus the second highest.", "margin"),
    "tie_rate": Metric("Ties", "%", "Games in which the highest score is tied.", "tied"),
    "shared_win_rate": Metric("Shared wins", "%", "Games still tied after the discards are counted.", "shared_win"),
    "lead_changes": Metric(
        "Lead changes", "", "How often in a game a round ends with a new player alone in the lead.", "lead_changes"
    ),
    "late_upset_rate": Metric(
        "Late upsets",
        "%",
        "How often a player who is alone in the lead before the last round does not win.",
        "late_upset",
        "late_leader",
    ),
    "comeback_rate": Metric("Comebacks", "%", "Games won by a player who had been wiped out.", "comeback"),
    "wipe_out_rate": Metric(
        "Wipe-outs", "%", "Games in which a player has lost every animal at the start of some round.", "wipe_out"
    ),
    "deficit_overcome": Metric(
        "Deficit overcome", "points", "The furthest that the winner was behind at a round's start.", "deficit_overcome"
    ),
    "last_round_play_rate": Metric(
        "Played in the last round",
        "%",
        "Of all the cards that reach the table, the share that do so in the last round.",
        "last_round_plays",
        "plays",
    ),
    "animals": Metric("Animals", "", "The animals that a player plays in a game.", "animals", "players"),
    "survived_rate": Metric("Animals that survive", "%", "Animals alive at the end.", "survived", "animals"),
    "starved_rate": Metric("Animals that starve", "%", "Animals that die unfed.", "starved", "animals"),
    "eaten_rate": Metric("Animals that are eaten", "%", "Animals killed by a carnivore.", "eaten", "animals"),
    "poisoned_rate": Metric("Animals that are poisoned", "%", "Animals that die of poison.", "poisoned", "animals"),
    "killed_rate": Metric("Animals that cards kill", "%", "Animals killed at once by card text.", "killed", "animals"),
}
_RATIOS = {name: metric for name, metric in METRICS.items() if metric.counter}
_COUNTERS = list(GAME.names or ())


def game_sums(tally: Tally, buckets: Array) -> Sums:
    counters = tally.games.view(np.float64).reshape(len(tally.games), -1)
    tops = [_COUNTERS.index(metric.counter) for metric in _RATIOS.values()]
    bottoms = [_COUNTERS.index(metric.per) for metric in _RATIOS.values()]
    by_bucket, products = buckets @ counters, counters.T @ counters
    totals, units = by_bucket.sum(axis=0), np.count_nonzero(counters, axis=0)
    ratios = [totals[tops], totals[bottoms], products[tops, tops], products[tops, bottoms], products[bottoms, bottoms]]
    return {
        "bucket_games": by_bucket[:, _COUNTERS.index("games")],
        "game_ratios": np.stack([*ratios, units[bottoms]]),
        "game_buckets": np.stack([by_bucket[:, tops], by_bucket[:, bottoms]]),
    }


def game_measures(setting: Setting, sums: Sums) -> dict[str, Measure]:
    found = {"imbalance": imbalance(squared_imbalance(setting, sums)), "seat_gap": seat_gap(setting, sums)}
    moved = influences(*sums["game_buckets"])
    for (name, metric), totals, by_bucket in zip(_RATIOS.items(), sums["game_ratios"].T, moved.T, strict=False):
        estimator, scale = (rate, 100) if metric.unit == "%" else (mean, 1)
        ratio = estimator(totals)
        found[name] = measure(ratio.value, ratio.error, ratio.low, ratio.high, scale * by_bucket, games_in(sums))
    return found


def game_table(setting: Setting, sums: Sums) -> Columns:
    found = game_measures(setting, sums)
    return {
        "metric": list(found),
        "value": [one.value for one in found.values()],
        "value_low": [one.low for one in found.values()],
        "value_high": [one.high for one in found.values()],
        "label": [METRICS[name].label for name in found],
        "unit": [METRICS[name].unit for name in found],
        "meaning": [METRICS[name].meaning for name in found],
    }

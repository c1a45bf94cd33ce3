"""The course of a game: who goes on to win from where, and when the cards get played."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from evobalance.sim.tally.counters import HAND_BANDS, LEAD_BANDS, Tally
from evobalance.stats.inference.estimate import Estimate, columns_of
from evobalance.stats.inference.jackknife import LeftOut, with_tuning
from evobalance.stats.inference.ratios import mean, named_ratio_sums, rate
from evobalance.stats.setting import Array, Columns, Sums

ANY = "any"


def round_sums(tally: Tally) -> Sums:
    players, wins = (_with_totals(tally.situations[counter]) for counter in ("players", "wins"))
    timing = tally.timing
    ratios = {
        "play_share": (timing["plays"], timing["plays"].sum(axis=1, keepdims=True)),
        "leader_win_rate": (timing["leader_wins"], timing["leaders"]),
        "hand": (timing["hand"], timing["players"]),
        "score": (timing["score"], timing["players"]),
    }
    situations = {"share": (players, players[:, :, -1:, -1:]), "win_rate": (wins, players)}
    return named_ratio_sums("timing", ratios) | named_ratio_sums("situation", situations)


def rounds_table(sums: Sums) -> Columns:
    seen = sums["situation_share"][0] > 0
    rounds_left, lead, hand = np.nonzero(seen)
    return {
        "rounds_left": rounds_left + 1,
        "lead": np.array([*_lead_labels(), ANY])[lead],
        "hand": np.array([*_band_labels((0, *HAND_BANDS)), ANY])[hand],
        **rate(sums["situation_share"][:, seen]).columns("share"),
        **rate(sums["situation_win_rate"][:, seen]).columns("win_rate"),
    }


def timing_table(sums: Sums, left_out: LeftOut = ()) -> Columns:
    seen = sums["timing_hand"][1] > 0

    def estimates(sums: Sums) -> dict[str, Estimate]:
        estimators: dict[str, Callable[[Array], Estimate]]
        estimators = {"play_share": rate, "leader_win_rate": rate, "hand": mean, "score": mean}
        return {name: estimator(sums[f"timing_{name}"][:, seen]) for name, estimator in estimators.items()}

    return {"rounds_left": np.flatnonzero(seen) + 1} | columns_of(with_tuning(estimates, sums, left_out))


def _with_totals(counts: Array) -> Array:
    """One more lead and one more hand, for "any"."""
    leads, hands = counts.shape[2:]
    adding = np.kron(np.c_[np.eye(leads), np.ones(leads)], np.c_[np.eye(hands), np.ones(hands)])
    return np.asarray(counts.reshape(-1, leads * hands) @ adding).reshape(*counts.shape[:2], leads + 1, hands + 1)


def _band_labels(starts: tuple[int, ...]) -> list[str]:
    """Not "3-5", which a spreadsheet takes for a date."""
    return [*(f"{start} to {end - 1}" for start, end in pairwise(starts)), f"{starts[-1]}+"]


def _lead_labels() -> list[str]:
    """The bands behind mirror those ahead."""
    bands = _band_labels(tuple(start for start in LEAD_BANDS if start > 0))
    return [*(f"{band} behind" for band in reversed(bands)), "level", *(f"{band} ahead" for band in bands)]

"""The games that are worth a look: those that hold a record."""

from typing import NamedTuple

import numpy as np

from evobalance.sim.tally.counters import Tally
from evobalance.stats.setting import Sums

# Reason -> the counter of the tally.
_RECORDS = {
    "highest_score": "winning_score",
    "largest_comeback": "deficit_overcome",
    "biggest_animal": "biggest_animal",
}


class Striking(NamedTuple):
    reason: str
    game: int
    value: int  # points, points behind, or trait cards


def record_sums(tally: Tally, first_game: int) -> Sums:
    counters = [tally.games[counter] for counter in _RECORDS.values()]
    return {"records": np.array([(values.max(), first_game + values.argmax()) for values in counters], np.int64)}


def fold_records(total: Sums, block: Sums) -> Sums:
    """Of two equal games the earlier keeps the record."""
    old, new = total["records"], block["records"]
    return {"records": np.where(new[:, :1] > old[:, :1], new, old)}


def striking_games(sums: Sums) -> list[Striking]:
    records = zip(_RECORDS, sums["records"].tolist(), strict=True)
    return [Striking(reason, game, value) for reason, (value, game) in records if value > 0]

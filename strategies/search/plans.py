"""How a searcher spends its effort in each part of the game."""

from typing import Annotated

import numpy as np

from evobalance.sim.jit.record import Record
from evobalance.strategies.strategy import Strategy

MOST_CANDIDATES = 6
MASTER_PLAYOUTS = 48

_Whole = Annotated[int, np.int64]
_Number = Annotated[float, np.float64]


class Plan(Record):
    playouts: _Whole  # at most, for one decision
    candidates: _Whole
    reach: _Number  # a move that the bot rates this far below its best is not tried
    worlds_per_look: _Whole  # after so many, the stragglers drop out
    # What is believed of a candidate's gain in reward over the bot's choice, before any playout.
    gain_per_worth: _Number
    doubt: _Number
    usual_variance: _Number  # of one world's gain; counted as one more world, lest a few equal results look certain
    softness: _Number  # of the reward
    is_exact: Annotated[bool, np.bool_]  # nothing is hidden, so a world in which no die is rolled stands for all
    least_chance: _Number  # to win or to lose, below which it does not trouble to search


_SEARCH: dict[str, float] = {
    **{"candidates": MOST_CANDIDATES, "reach": 4.0, "worlds_per_look": 6},
    **{"gain_per_worth": 0.006, "doubt": 0.03, "usual_variance": 0.03, "softness": 1.0},
}
_LAST_DEVELOPMENT = _SEARCH | {
    **{"playouts": 16, "candidates": 4, "reach": 3.0, "worlds_per_look": 2},
    **{"gain_per_worth": 0.008, "usual_variance": 0.02, "least_chance": 0.005},
}
_LAST_FEEDING = _SEARCH | {
    **{"playouts": 30, "reach": 6.0, "worlds_per_look": 2, "softness": 0.3, "is_exact": True},
    **{"gain_per_worth": 0.004, "doubt": 0.1, "least_chance": 0.001},
}
# A playout to the end tells far more than the network's chances a few moves on, and only the last round can afford it.
_MASTER = [{"playouts": 0.0}, {"playouts": 0.0}, _LAST_DEVELOPMENT, _LAST_FEEDING]


def write_plans(plans: list[Plan], strategy: Strategy) -> None:
    """For development and for feeding before the last round, and then in it."""
    for plan, master in zip(plans, _MASTER, strict=True):
        scaled = master | {"playouts": master["playouts"] * strategy.playouts // MASTER_PLAYOUTS}
        for field, value in (scaled if strategy.is_master else _SEARCH | {"playouts": strategy.playouts}).items():
            setattr(plan, field, value)

"""How a searcher spends its effort in each part of the game."""

from typing import NamedTuple

from evobalance.strategies.strategy import Strategy

TO_THE_END = 0


class Plan(NamedTuple):
    playouts: int  # at most, for one decision
    depth: int  # moves of a playout, after which the value network judges; it also ends with development
    candidates: int
    reach: float  # a move that the heuristic rates this far below its best is not tried
    worlds_per_look: int  # after so many, the stragglers drop out
    # What is believed of a candidate's gain in reward over the heuristic's choice, before any playout.
    gain_per_worth: float
    doubt: float
    usual_variance: float  # of one world's gain; counted as one more world, lest a few equal results look certain
    softness: float = 1.0  # of the reward
    is_exact: bool = False  # nothing is hidden, so a world in which no die is rolled stands for all
    least_chance: float = 0.0  # to win or to lose, below which it does not trouble to search


MOST_CANDIDATES = 6
MASTER_PLAYOUTS = 48

_SEARCH = Plan(0, TO_THE_END, MOST_CANDIDATES, 4.0, 6, 0.006, 0.03, 0.03)
_NO_SEARCH = _SEARCH._replace(candidates=1)  # before the last round, moves differ by less than the network's errors
_MASTER = (
    _NO_SEARCH,
    _NO_SEARCH,
    Plan(MASTER_PLAYOUTS, 5, 5, 3.0, 3, 0.008, 0.02, 0.003, least_chance=0.005),
    Plan(30, TO_THE_END, MOST_CANDIDATES, 6.0, 2, 0.004, 0.1, 0.03, softness=0.3, is_exact=True, least_chance=0.001),
)


def plans_of(strategy: Strategy) -> list[Plan]:
    """For development and for feeding before the last round, and then in it."""
    if not strategy.value:
        return [_SEARCH._replace(playouts=strategy.playouts)] * len(_MASTER)
    return [plan._replace(playouts=plan.playouts * strategy.playouts // MASTER_PLAYOUTS) for plan in _MASTER]

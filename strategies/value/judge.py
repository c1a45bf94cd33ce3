"""The value network with all that it needs to judge a position by itself."""

from typing import Annotated

from evobalance.config.rules import Rules
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.state import Game
from evobalance.strategies.heuristic.features.lending import take_back
from evobalance.strategies.heuristic.kernel_rows import write_rows
from evobalance.strategies.heuristic.matrix import Matrix
from evobalance.strategies.heuristic.policy.greedy import look_round
from evobalance.strategies.heuristic.policy.preparing import write_table
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import Network
from evobalance.strategies.value.evaluation import Valuation, evaluate
from evobalance.strategies.value.layout import VALUE


class Judge(Record, whole_lines=True):
    policy: Annotated[PolicyState, PolicyState.DTYPE]  # it has no weights, and only surveys
    network: Annotated[Network, Network.DTYPE]
    valuation: Annotated[Valuation, Valuation.DTYPE]


def write_judge(judge: Judge, network: Matrix, rules: Rules, players: int) -> None:
    write_table(judge.policy, rules, players)
    write_rows(judge.network.rows, network, VALUE, rules)
    judge.policy.reads_signals = True


@kernel
def judge_position(game: Game, judge: Judge) -> None:
    """Fills `judge.valuation`. The game must not be over."""
    look_round(game, judge.policy)
    evaluate(game, judge.policy, judge.network, judge.valuation)
    take_back(game, judge.policy)

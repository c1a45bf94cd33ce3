"""Gets a searcher ready for a table."""

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.loop import write_deciders
from evobalance.sim.rulebook import write_rulebook
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.matrix import unpacked_rows
from evobalance.strategies.heuristic.policy.greedy import choose_by_weights
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.search.plans import write_plans
from evobalance.strategies.search.playouts import Searcher, choose_by_search
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.value.judge import write_judge
from evobalance.strategies.value.layout import VALUE


class SearchDecider(Callback):
    def __init__(self, strategy: Strategy, rules: Rules, players: int) -> None:
        searcher = Searcher.new()
        write_plans(searcher.plans, strategy)
        write_policy(searcher.policy, strategy.matrix_for(rules), rules, players)
        write_rulebook(searcher.world.rules, rules, players)
        if strategy.value:
            write_judge(searcher.judge, unpacked_rows(strategy.value, VALUE), rules, players)
            write_policy(searcher.stranger, load_strategy("rival", rules, players).matrix_for(rules), rules, players)
        self._models = [Callback(choose_by_weights, policy) for policy in (searcher.policy, searcher.stranger)]
        write_deciders(searcher.models, self._models)
        super().__init__(choose_by_search, searcher)

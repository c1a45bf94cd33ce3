"""Gets a searcher ready for a table."""

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.loop import write_deciders
from evobalance.sim.rulebook import write_rulebook
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.matrix import matrix_of
from evobalance.strategies.heuristic.policy.greedy import choose_by_weights
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.network.choosing import choose_by_network
from evobalance.strategies.network.judging import write_bot
from evobalance.strategies.search.plans import write_plans
from evobalance.strategies.search.playouts import Searcher, choose_by_search
from evobalance.strategies.strategy import Strategy


class SearchDecider(Callback):
    def __init__(self, strategy: Strategy, rules: Rules, players: int) -> None:
        searcher = Searcher.new()
        write_plans(searcher.plans, strategy)
        write_rulebook(searcher.world.rules, rules, players)
        write_bot(searcher.bot, strategy, rules, players)
        if strategy.base:
            own = Callback(choose_by_network, searcher.bot)
        else:
            write_policy(searcher.policy, matrix_of(strategy, rules), rules, players)
            own, searcher.has_named_weights = Callback(choose_by_weights, searcher.policy), True
        # If it took the others for `expert`, it would know their every answer in a match with that bot.
        others = make_decider(load_strategy("rival", rules, players), rules, players) if strategy.is_master else own
        self._models = [own, others]
        write_deciders([searcher.ask_own, searcher.ask_others], self._models)
        super().__init__(choose_by_search, searcher)

"""Turns a strategy into a decider that the loop can call. Each kind is imported and compiled only when first used."""

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.network.choosing import choose_by_network
from evobalance.strategies.network.judging import write_bot
from evobalance.strategies.network.state import Bot
from evobalance.strategies.random_bot import Lots, choose_at_random
from evobalance.strategies.strategy import Strategy


def make_decider(strategy: Strategy, rules: Rules, players: int) -> Callback:
    """It holds scratch space, so each thread needs its own; seats may share one."""
    if strategy.kind == "network":
        bot = Bot.new()
        write_bot(bot, strategy, rules, players)
        return Callback(choose_by_network, bot)
    if strategy.kind == "heuristic":
        from evobalance.strategies.heuristic.matrix import matrix_of
        from evobalance.strategies.heuristic.policy.preparing import heuristic_decider

        return heuristic_decider(matrix_of(strategy, rules), rules, players)
    if strategy.kind == "search":
        from evobalance.strategies.search.decider import SearchDecider

        return SearchDecider(strategy, rules, players)
    if strategy.kind == "plugin":
        from evobalance.strategies.plugins.decider import PluginDecider

        return PluginDecider(
            strategy, rules, lambda name: make_decider(load_strategy(name, rules, players), rules, players)
        )
    return Callback(choose_at_random, Lots.new())

"""Turns a strategy into a decider that the loop can call. Each kind compiles only when it is first used."""

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.policy.greedy import choose_by_weights
from evobalance.strategies.heuristic.policy.preparing import write_policy
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.plugins.decider import PluginDecider
from evobalance.strategies.random_bot import Lots, choose_at_random
from evobalance.strategies.search.decider import SearchDecider
from evobalance.strategies.strategy import Strategy


def make_decider(strategy: Strategy, rules: Rules, players: int) -> Callback:
    """It holds scratch space, so each thread needs its own; seats may share one."""
    if strategy.kind == "random":
        return Callback(choose_at_random, Lots.new())
    if strategy.kind == "plugin":
        return PluginDecider(
            strategy, rules, lambda name: make_decider(load_strategy(name, rules, players), rules, players)
        )
    if strategy.kind == "search":
        return SearchDecider(strategy, rules, players)
    policy = PolicyState.new()
    write_policy(policy, strategy.matrix_for(rules), rules, players)
    return Callback(choose_by_weights, policy)

"""Gets a bot ready for a table: its weights, and what it makes of the rules."""

from functools import cache, lru_cache

import numpy as np

from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_BANK
from evobalance.config.rules import Dice, Rules
from evobalance.config.rulesets.in_play import without_spares
from evobalance.sim import vocabulary as v
from evobalance.sim.jit.callback import Callback
from evobalance.sim.rulebook import powers_of
from evobalance.strategies.heuristic.kernel_rows import write_rows
from evobalance.strategies.heuristic.policy.greedy import choose_by_weights
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.policy.state import DANGER, FOOD, HUNT, PolicyState
from evobalance.strategies.rows import Matrix

_GUARDING = v.SHELTERS | v.DEFENCES | v.POISONS | v.PROTECTS


def heuristic_decider(matrix: Matrix, rules: Rules, players: int) -> Callback:
    policy = PolicyState.new()
    write_policy(policy, matrix, rules, players)
    return Callback(choose_by_weights, policy)


def write_policy(policy: PolicyState, matrix: Matrix, rules: Rules, players: int) -> None:
    write_rows(policy.rows, matrix, rules)
    stalks, prepares = (bool(matrix[:, POLICY.groups[name].shared].any()) for name in ("stalking", "preparing"))
    policy.reads_signals = bool(matrix[..., 1:].any()) or stalks  # a quarry's stake comes from the standings
    policy.plans_hunts = policy.reads_signals or prepares
    dice = rules.food_for(players)
    policy.per_opponent, policy.food_each = 1 / (players - 1), (dice.count * (FACES + 1) / 2 + dice.bonus) / players
    np.copyto(np.asarray(policy.food_odds), _food_odds(dice))
    policy.changes[: len(rules.traits)] = _changes(rules)


@cache
def _food_odds(dice: Dice) -> Matrix:
    ways = np.ones(1, object)
    for _ in range(dice.count):
        ways = np.convolve(ways, np.ones(FACES, object))
    at_least = [1.0] * (dice.count + dice.bonus) + list(ways[::-1].cumsum()[::-1] / FACES**dice.count)
    return np.array(at_least + [0.0] * (MAX_BANK + 2 - len(at_least)), np.float32)


@lru_cache(maxsize=1024)
def _changes(rules: Rules) -> list[int]:
    """For each trait, the parts of an outlook that it may change."""
    named, found = {name for trait in without_spares(rules) for name in trait.protected_unless + trait.hunts_only}, []
    for trait in rules.traits:
        powers = powers_of(trait)
        guards = trait.protected_unless or powers & _GUARDING
        hunts = powers & v.KILLS or trait.hunts_only or named & {trait.name, *trait.counts_as}
        eats = trait.extra_food or powers & (v.SLEEPS | v.FORAGES | v.PASSES_BLUE | v.PROTECTS)
        found.append(DANGER * bool(guards) | HUNT * bool(hunts) | FOOD * bool(eats))
    return found

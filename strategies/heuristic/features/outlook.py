"""How an animal should fare in this round: who can reach it, whom it can reach, whether it eats.

The animal may be a real one, or its afterstate with a new trait. Chances are multiplied as whole tenths or
twentieths, between which the processor can choose without a branch.
"""

from evobalance.sim.animals import is_ready, takes_red
from evobalance.sim.feeding import forage_of
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.shelter import gets_past, guard_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    EVADES,
    FORAGES,
    MIMICS,
    PASSES_BLUE,
    POISONS,
    RARE_SHELTERS,
    SAFE_ALWAYS,
    SAFE_WHEN_FED,
    SAFE_WHEN_UNFED,
    SHEDS,
)
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.survey import may_hunt, shortfall
from evobalance.strategies.heuristic.policy.state import Outlook, PolicyState

_SURE_KILL = 6 * 20 * 10 * 10


@inlined
def outlook_of(game: Game, policy: PolicyState, animal: Animal) -> Outlook:
    outlook = policy.outlooks[animal.id]
    if outlook.seen_in != policy.decision:
        look_at(game, policy, animal, outlook)
    return outlook


@kernel
def look_at(game: Game, policy: PolicyState, animal: Animal, outlook: Outlook) -> None:
    threats, danger, softness = danger_to(game, policy, animal)
    prey, best_prey, has_own_prey = prey_for(game, policy, animal)
    outlook.wanted, outlook.fed_chance = food_for(game, policy, animal, prey, has_own_prey)
    outlook.threats, outlook.danger, outlook.softness = threats, danger, softness
    outlook.prey, outlook.best_prey, outlook.has_own_prey = prey, best_prey, has_own_prey
    outlook.seen_in = policy.decision


@inlined
def kill_chance(animal: Animal) -> float:
    """That an attack on it ends in its death."""
    return _kill_odds(animal) * (1 / _SURE_KILL)


@inlined
def _kill_odds(animal: Animal) -> int:
    """Out of `_SURE_KILL`."""
    odds = (6 - animal.escape_faces) * (3 if animal.powers & SHEDS else 20)
    return odds * (4 if is_ready(animal, MIMICS) else 10) * (3 if is_ready(animal, EVADES) else 10)


@inlined
def danger_to(game: Game, policy: PolicyState, animal: Animal) -> tuple[int, float, float]:
    """`threats`, `danger` and `softness`."""
    guard, threats = guard_of(game, animal), 0
    for number in head(policy.hunters, policy.hunter_count):
        hunter = game.animals[number]
        threats += (hunter.owner != animal.owner) & gets_past(hunter, guard, animal)
    deadliness = _kill_odds(animal) * (4 if animal.powers & POISONS else 10)
    # The more of these, the less likely a carnivore has them.
    missing = animal.protected_unless & ~policy.opponents.counts_as
    openness = 20 - 7 * (animal.protected_unless != 0) - 7 * (missing != 0) - 4 * (missing & (missing - 1) != 0)
    openness *= 11 if animal.powers & (SAFE_WHEN_FED | SAFE_WHEN_UNFED | RARE_SHELTERS) else 20
    openness *= (animal.symbionts == 0) & (animal.powers & SAFE_ALWAYS == 0)
    danger = deadliness * (threats > 0) * (1 / (_SURE_KILL * 10))
    return threats, danger, deadliness * openness * (1 / (_SURE_KILL * 10 * 20 * 20))


@inlined
def prey_for(game: Game, policy: PolicyState, animal: Animal) -> tuple[int, int, bool]:
    """`prey`, `best_prey` and `has_own_prey`."""
    count, best, has_own_prey = 0, 0, False
    if may_hunt(animal):
        for place in range(game.living_count):
            prey = game.animals[game.living[place]]
            meal = policy.meals[place] * gets_past(animal, policy.guards[place], prey)
            has_own_prey |= (meal > 0) & (meal <= animal.points) & (prey.owner == animal.owner) & (prey.id != animal.id)
            meal *= prey.owner != animal.owner
            count += meal > 0
            best = max(best, meal)
    return count, best, has_own_prey


@inlined
def best_prey_for(game: Game, policy: PolicyState, one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    """The best meals that two carnivores of mine would find, each given by its `counts_as` and its `hunts_only`."""
    first = second = 0
    for place in range(game.living_count):
        prey, guard = game.animals[game.living[place]], policy.guards[place]
        meal = policy.meals[place] * (prey.owner != policy.me)
        first = max(first, meal * ((guard & ~one[0]) | (one[1] & ~prey.counts_as) == 0))
        second = max(second, meal * ((guard & ~other[0]) | (other[1] & ~prey.counts_as) == 0))
    return min(first, 20), min(second, 20)


@inlined
def food_for(game: Game, policy: PolicyState, animal: Animal, prey: int, has_own_prey: bool) -> tuple[int, float]:
    """`wanted` and `fed_chance`."""
    lack, eats_red = shortfall(game, animal), takes_red(game, animal)
    if is_ready(animal, FORAGES):
        lack -= forage_of(game, animal)
    must_hunt = (lack > 0) & ((prey > 0) | (has_own_prey & (not eats_red)))
    lack -= animal.kill_food * must_hunt
    is_helped = animal.powers & PASSES_BLUE != 0
    tokens = (lack + animal.symbionts - (is_helped & (lack > 1))) * ((lack > 0) & eats_red)
    without_red = 20 if eats_red | (lack <= 0) else 12 if is_helped & (lack <= animal.links) else 1
    odds = without_red * (20 - must_hunt * (3 if prey > 0 else 8)) * (not animal.poisoned)
    return max(lack, 0) * eats_red, food_chance(game, policy, animal.owner, tokens) * (odds * (1 / (20 * 20)))

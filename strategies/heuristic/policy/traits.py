"""The worth of playing a trait, but for the card that it spends."""

from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import KILLS, PASSES_BLUE, PROTECTS
from evobalance.strategies.heuristic.features.afterstate import afterstate_of
from evobalance.strategies.heuristic.features.animal_embedding import embed_partner
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.effects import Cover, Diet, Gain, Hunt, Preparing, Quarry, Rivalry
from evobalance.strategies.heuristic.features.outlook import best_prey_for, danger_to, food_for, outlook_of, prey_for
from evobalance.strategies.heuristic.features.standings import quarry_for
from evobalance.strategies.heuristic.policy.layout import (
    ARMING,
    GIFT,
    GIVEN_TRAIT,
    GROWING,
    GUARDING,
    HUNTING,
    LIKED_TRAIT,
    PREPARING,
    PROVIDING,
    RIVALRY,
    SHIELDING,
    STALKING,
    STARVING,
)
from evobalance.strategies.heuristic.policy.state import DANGER, FOOD, HUNT, Outlook, PolicyState
from evobalance.strategies.network.weighing import weigh, weigh_one, worth_of


@inlined
def weigh_trait(game: Game, policy: PolicyState, number: int, animal: Animal) -> Lanes:
    """Its effects on an animal that has been looked at: of a link, on its main end."""
    printed = weigh_one(policy, (LIKED_TRAIT if animal.owner == policy.me else GIVEN_TRAIT) + number)
    return _add_change(game, policy, printed, number, animal, True)


@inlined
def evaluate_link(game: Game, policy: PolicyState, effects: Lanes, signals: Lanes, link: int, partner: Animal) -> float:
    """`effects` and `signals` are those of the main end."""
    trait = game.rules.traits[link]
    if trait.extra_food > 0 or (policy.changes[link] & DANGER and not trait.powers & PROTECTS):
        effects = _add_far_end(game, policy, effects, link, partner)
    return worth_of(effects, signals + embed_partner(game, policy, partner))


@kernel
def _add_far_end(game: Game, policy: PolicyState, effects: Lanes, link: int, partner: Animal) -> Lanes:
    outlook_of(game, policy, partner)
    return _add_change(game, policy, effects, link, partner, False)


@inlined
def _add_change(game: Game, policy: PolicyState, effects: Lanes, number: int, animal: Animal, is_main: bool) -> Lanes:
    """A link changes two animals; what the card itself brings is counted at its main end."""
    trait, is_mine, before = game.rules.traits[number], animal.owner == policy.me, policy.outlooks[animal.id]
    after = afterstate_of(animal, number, trait, is_main & (trait.powers & PROTECTS != 0))
    changes = policy.changes[number] & (DANGER | FOOD | HUNT * (after.powers & KILLS != 0))
    danger, fed_chance, prey, has_own_prey = before.danger, before.fed_chance, before.prey, before.has_own_prey
    if changes & DANGER:
        _, danger, softness = danger_to(game, policy, after)
        safety, armour = animal.points * (before.danger - danger), animal.points * (before.softness - softness)
        effects += weigh(policy, GUARDING if is_mine else SHIELDING, Cover(safety=safety, armour=armour))
    if changes & HUNT:
        prey, best_prey, has_own_prey = prey_for(game, policy, after)
        effects += weigh(policy, HUNTING if is_mine else ARMING, _hunt(animal, before, prey, best_prey))
        if is_mine:
            effects += weigh(policy, STALKING, Quarry(stake=quarry_for(game, policy, after) - before.quarry))
    elif (policy.changes[number] & HUNT != 0) & is_mine & policy.holds_hunter:
        old, new = best_prey_for(
            game, policy, (animal.counts_as, animal.hunts_only), (after.counts_as, after.hunts_only)
        )
        effects += weigh(policy, PREPARING, Preparing(best_prey=new - old, final_prey=(new - old) * game.last_round))
    if changes & (HUNT | FOOD):
        wanted, fed_chance = food_for(game, policy, after, prey, has_own_prey)
        spares_one = is_main & (trait.powers & PASSES_BLUE != 0) & (policy.sides[animal.owner].wanted > 1)
        diet = _diet(game, policy, animal.owner, fed_chance - before.fed_chance, wanted - before.wanted - spares_one)
        effects += weigh(policy, PROVIDING if is_mine else STARVING, diet)

    points = trait.points * is_main
    expected = (animal.points + points) * fed_chance - animal.points * before.fed_chance
    gain = Gain(
        expected_points=expected,
        final_points=expected * game.last_round,
        exposure=points * danger,
        stacking=min(animal.cards, 12) * is_main,
    )
    if is_mine:
        return effects + weigh(policy, GROWING, gain)
    rivalry = _rivalry(policy, animal.owner, expected, points, is_main)
    return effects + (weigh(policy, GIFT, gain) + weigh(policy, RIVALRY, rivalry))


@inlined
def _hunt(animal: Animal, before: Outlook, prey: int, best_prey: int) -> Hunt:
    return Hunt(
        finds_prey=min(prey, 1) - min(before.prey, 1),
        prey=min(prey, 4) - min(before.prey, 4),
        best_prey=best_prey - before.best_prey,
        starving=(prey == 0) & ((before.prey > 0) | (animal.powers & KILLS == 0)),
    )


@inlined
def _diet(game: Game, policy: PolicyState, owner: int, gained_chance: float, hunger: int) -> Diet:
    wanted = policy.sides[owner].wanted
    crowding = food_chance(game, policy, owner, wanted) - food_chance(game, policy, owner, wanted + hunger)
    return Diet(fed_chance=gained_chance, hunger=hunger, crowding=crowding)


@inlined
def _rivalry(policy: PolicyState, owner: int, expected: float, points: int, is_main: bool) -> Rivalry:
    return Rivalry(
        leader_points=expected * (owner == policy.leader),
        gift_to_leader=points * (owner == policy.leader),
        cannot_answer=is_main & (policy.sides[owner].playable == 0),
    )

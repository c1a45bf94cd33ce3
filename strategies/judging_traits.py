"""The worth of playing a trait, but for the card that it spends."""

from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import KILLS, PASSES_BLUE, PROTECTS
from evobalance.strategies.bank import food_chance
from evobalance.strategies.effects import Cover, Diet, Gain, Hunt, Preparing, Rivalry
from evobalance.strategies.imagining import imagine
from evobalance.strategies.layout import (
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
    STARVING,
)
from evobalance.strategies.mind import DANGER, FOOD, HUNT, Mind, Outlook, weigh, weigh_one
from evobalance.strategies.noticing import notice_partner, worth_of
from evobalance.strategies.outlook import best_prey_for, danger_to, food_for, outlook_of, prey_for


@inlined
def weigh_trait(game: Game, mind: Mind, number: int, animal: Animal) -> Lanes:
    """Its effects on an animal that has been looked at: of a link, on its main end."""
    printed = weigh_one(mind, (LIKED_TRAIT if animal.owner == mind.me else GIVEN_TRAIT) + number)
    return _add_change(game, mind, printed, number, animal, True)


@kernel
def is_main_end(game: Game, link: int, animal: Animal, other: Animal) -> bool:
    """The end that matters more is looked at closely. Either end can be the one that a link protects."""
    is_greater = (animal.points > other.points) | ((animal.points == other.points) & (animal.id < other.id))
    return is_greater | (game.rules.traits[link].powers & PROTECTS != 0)


@inlined
def judge_link(game: Game, mind: Mind, effects: Lanes, signals: Lanes, link: int, partner: Animal) -> float:
    """`effects` and `signals` are those of the main end."""
    trait = game.rules.traits[link]
    if trait.extra_food > 0 or (mind.changes[link] & DANGER and not trait.powers & PROTECTS):
        effects = _add_far_end(game, mind, effects, link, partner)
    return worth_of(effects, signals + notice_partner(game, mind, partner))


@kernel
def _add_far_end(game: Game, mind: Mind, effects: Lanes, link: int, partner: Animal) -> Lanes:
    outlook_of(game, mind, partner)
    return _add_change(game, mind, effects, link, partner, False)


@inlined
def _add_change(game: Game, mind: Mind, effects: Lanes, number: int, animal: Animal, is_main: bool) -> Lanes:
    """A link changes two animals; what the card itself brings is counted at its main end."""
    trait, is_mine, before = game.rules.traits[number], animal.owner == mind.me, mind.outlooks[animal.id]
    after = imagine(animal, number, trait, is_main & (trait.powers & PROTECTS != 0))
    changes = mind.changes[number] & (DANGER | FOOD | HUNT * (after.powers & KILLS != 0))
    danger, fed_chance, prey, has_own_prey = before.danger, before.fed_chance, before.prey, before.has_own_prey
    if changes & DANGER:
        _, danger, softness = danger_to(game, mind, after)
        safety, armour = animal.points * (before.danger - danger), animal.points * (before.softness - softness)
        effects += weigh(mind, GUARDING if is_mine else SHIELDING, Cover(safety=safety, armour=armour))
    if changes & HUNT:
        prey, best_prey, has_own_prey = prey_for(game, mind, after)
        effects += weigh(mind, HUNTING if is_mine else ARMING, _hunt(animal, before, prey, best_prey))
    elif (mind.changes[number] & HUNT != 0) & is_mine & mind.holds_hunter:
        old, new = best_prey_for(game, mind, (animal.counts_as, animal.hunts_only), (after.counts_as, after.hunts_only))
        effects += weigh(mind, PREPARING, Preparing(best_prey=new - old, final_prey=(new - old) * game.last_round))
    if changes & (HUNT | FOOD):
        wanted, fed_chance = food_for(game, mind, after, prey, has_own_prey)
        spares_one = is_main & (trait.powers & PASSES_BLUE != 0) & (mind.sides[animal.owner].wanted > 1)
        diet = _diet(game, mind, animal.owner, fed_chance - before.fed_chance, wanted - before.wanted - spares_one)
        effects += weigh(mind, PROVIDING if is_mine else STARVING, diet)

    points = trait.points * is_main
    expected = (animal.points + points) * fed_chance - animal.points * before.fed_chance
    gain = Gain(
        expected_points=expected,
        final_points=expected * game.last_round,
        exposure=points * danger,
        stacking=min(animal.cards, 12) * is_main,
    )
    if is_mine:
        return effects + weigh(mind, GROWING, gain)
    rivalry = _rivalry(mind, animal.owner, expected, points, is_main)
    return effects + (weigh(mind, GIFT, gain) + weigh(mind, RIVALRY, rivalry))


@inlined
def _hunt(animal: Animal, before: Outlook, prey: int, best_prey: int) -> Hunt:
    return Hunt(
        finds_prey=min(prey, 1) - min(before.prey, 1),
        prey=min(prey, 4) - min(before.prey, 4),
        best_prey=best_prey - before.best_prey,
        starving=(prey == 0) & ((before.prey > 0) | (animal.powers & KILLS == 0)),
    )


@inlined
def _diet(game: Game, mind: Mind, owner: int, gained_chance: float, hunger: int) -> Diet:
    wanted = mind.sides[owner].wanted
    crowding = food_chance(game, mind, owner, wanted) - food_chance(game, mind, owner, wanted + hunger)
    return Diet(fed_chance=gained_chance, hunger=hunger, crowding=crowding)


@inlined
def _rivalry(mind: Mind, owner: int, expected: float, points: int, is_main: bool) -> Rivalry:
    return Rivalry(
        leader_points=expected * (owner == mind.leader),
        gift_to_leader=points * (owner == mind.leader),
        cannot_answer=is_main & (mind.sides[owner].playable == 0),
    )

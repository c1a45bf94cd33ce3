"""The worth of a move in development."""

from evobalance.sim.animals import absorb
from evobalance.sim.hands import cards_due
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.moves import action_of, animal_of, other_of, trait_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import KILLS, PASSES_BLUE, PLAY_LINK, PROTECTS
from evobalance.strategies.effects import Cards, Cover, Diet, Gain, Hunt, NewAnimal, Preparing, Rivalry, Stopping
from evobalance.strategies.layout import (
    ARMING,
    CARDS,
    GIFT,
    GIVEN_TRAIT,
    GROWING,
    GUARDING,
    HUNTING,
    KEPT_CARD,
    LIKED_TRAIT,
    NEW_ANIMAL,
    PREPARING,
    PROVIDING,
    RIVALRY,
    SHIELDING,
    STARVING,
    STOPPING,
)
from evobalance.strategies.mind import DANGER, FOOD, HUNT, Mind, weigh
from evobalance.strategies.noticing import notice_animal, notice_partner, worth_of
from evobalance.strategies.survey import (
    best_prey_for,
    food_chance,
    look_at_danger,
    look_at_food,
    look_at_hunt,
    outlook_of,
)


@inlined
def judge_card(game: Game, mind: Mind, table: Lanes, card: int) -> float:
    """The worth of keeping a card."""
    player = game.players[mind.me]
    kept = Cards(
        in_hand=not game.last_round,
        in_hand_at_the_end=game.last_round,
        spare_copy=player.hand[card] > 1,
        final_card=player.hand_size == 1,
    )
    return worth_of(weigh(mind, CARDS, kept) + weigh(mind, KEPT_CARD + card, (1.0,)), table)


@kernel
def judge_stopping(game: Game, mind: Mind, table: Lanes) -> float:
    player = game.players[mind.me]
    due = cards_due(game, player.animal_count, player.hand_size) * (not game.last_round)
    return worth_of(weigh(mind, STOPPING, Stopping(passing=1.0, cards_due=min(due, 12))), table)


@inlined
def judge_trait_move(game: Game, mind: Mind, table: Lanes, move: int) -> float:
    """Its worth but for the card that it spends, as for a new animal."""
    if action_of(move) == PLAY_LINK:
        return _judge_link(game, mind, table, move)
    trait, animal = trait_of(move), game.animals[animal_of(move)]
    signals = table + notice_animal(game, mind, animal)
    effects = weigh(mind, (LIKED_TRAIT if animal.owner == mind.me else GIVEN_TRAIT) + trait, (1.0,))
    return worth_of(effects + _weigh_change(game, mind, trait, animal, True, False), signals)


@kernel
def _judge_link(game: Game, mind: Mind, table: Lanes, move: int) -> float:
    trait = trait_of(move)
    animal, partner = (
        game.animals[mind.outlooks[animal_of(move)].twin],
        game.animals[mind.outlooks[other_of(move)].twin],
    )
    protects = game.rules.traits[trait].powers & PROTECTS != 0
    if protects or partner.points > animal.points:  # the end that matters more is the one to look at closely
        animal, partner = partner, animal
    signals = table + notice_animal(game, mind, animal) + notice_partner(game, mind, partner)
    effects = weigh(mind, (LIKED_TRAIT if animal.owner == mind.me else GIVEN_TRAIT) + trait, (1.0,))
    effects += _weigh_change(game, mind, trait, animal, True, protects)
    if game.rules.traits[trait].extra_food > 0 or (mind.changes[trait] & DANGER and not protects):
        effects += _weigh_change(game, mind, trait, partner, False, False)
    return worth_of(effects, signals)


@kernel
def judge_new_animal(game: Game, mind: Mind, table: Lanes) -> float:
    player = game.players[mind.me]
    chance = food_chance(game, mind, mind.me, mind.sides[mind.me].wanted + 1)
    points = game.rules.animal_points * chance
    due = cards_due(game, player.animal_count + 1, 1) - cards_due(game, player.animal_count, player.hand_size)
    is_threatened = False
    for place in range(mind.hunter_count):
        hunter = game.animals[mind.hunters[place]]
        is_threatened |= (hunter.owner != mind.me) & (hunter.hunts_only == 0)
    newcomer = NewAnimal(
        animal=1.0,
        first=player.animal_count == 0,
        herd_size=min(player.animal_count, 12),
        expected_points=points,
        final_points=points * game.last_round,
        cards_due=due * chance * (not game.last_round),
        danger=is_threatened,
    )
    return worth_of(weigh(mind, NEW_ANIMAL, newcomer), table)


@inlined
def _weigh_change(game: Game, mind: Mind, number: int, animal: Animal, is_main: bool, is_protected: bool) -> Lanes:
    """A link changes two animals; what the card itself brings is counted at its main end."""
    trait, side, is_mine = game.rules.traits[number], mind.sides[animal.owner], animal.owner == mind.me
    before = after = outlook_of(game, mind, animal)
    hunts = (animal.powers | trait.powers) & KILLS != 0
    changes = mind.changes[number] & (DANGER | FOOD | HUNT * hunts)
    if changes:
        after = mind.imagined_outlook
        mind.imagined_outlook, mind.imagined = before, animal
        absorb(mind.imagined, number, trait)
        mind.imagined.symbionts += is_protected
        if changes & DANGER:
            look_at_danger(game, mind, mind.imagined, after)
        if changes & HUNT:
            look_at_hunt(game, mind, mind.imagined, after)
        if changes & (HUNT | FOOD):
            look_at_food(game, mind, mind.imagined, after)

    points = trait.points * is_main
    expected = (animal.points + points) * after.fed_chance - animal.points * before.fed_chance
    gain = Gain(
        expected_points=expected,
        final_points=expected * game.last_round,
        exposure=points * after.danger,
        stacking=min(animal.cards, 12) * is_main,
    )
    effects = weigh(mind, GROWING if is_mine else GIFT, gain)
    if changes & DANGER:
        cover = Cover(
            safety=animal.points * (before.danger - after.danger),
            armour=animal.points * (before.softness - after.softness),
        )
        effects += weigh(mind, GUARDING if is_mine else SHIELDING, cover)
    if changes & HUNT:
        hunt = Hunt(
            finds_prey=min(after.prey, 1) - min(before.prey, 1),
            prey=min(after.prey, 4) - min(before.prey, 4),
            best_prey=after.best_prey - before.best_prey,
            starving=(after.prey == 0) & ((before.prey > 0) | (animal.powers & KILLS == 0)),
        )
        effects += weigh(mind, HUNTING if is_mine else ARMING, hunt)
    elif mind.changes[number] & HUNT and is_mine and mind.holds_hunter:
        keys, hunts_only = animal.counts_as | trait.counts_as, animal.hunts_only | trait.hunts_only
        gained = best_prey_for(game, mind, keys, hunts_only)
        gained -= best_prey_for(game, mind, animal.counts_as, animal.hunts_only)
        effects += weigh(mind, PREPARING, Preparing(best_prey=gained, final_prey=gained * game.last_round))
    if changes & (HUNT | FOOD):
        hunger = after.wanted - before.wanted - (is_main & (trait.powers & PASSES_BLUE != 0) & (side.wanted > 1))
        diet = Diet(
            fed_chance=after.fed_chance - before.fed_chance,
            hunger=hunger,
            crowding=side.fed_chance - food_chance(game, mind, animal.owner, side.wanted + hunger),
        )
        effects += weigh(mind, PROVIDING if is_mine else STARVING, diet)
    if not is_mine:
        owner, is_leader = game.players[animal.owner], animal.owner == mind.leader
        rivalry = Rivalry(
            leader_points=expected * is_leader,
            gift_to_leader=points * is_leader,
            cannot_answer=is_main & (owner.passed | (owner.hand_size == 0)),
        )
        effects += weigh(mind, RIVALRY, rivalry)
    return effects

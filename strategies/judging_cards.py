"""The worth of a move in development."""

from evobalance.sim.animals import absorb
from evobalance.sim.hands import cards_due
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.moves import action_of, animal_of, card_of, other_of, trait_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import KILLS, PASS, PASSES_BLUE, PLAY_ANIMAL, PLAY_LINK, PROTECTS
from evobalance.strategies.effects import Cards, Change, NewAnimal, Rivalry, Stopping
from evobalance.strategies.layout import (
    CARDS,
    GIVEN_TRAIT,
    GROWING,
    KEPT_CARD,
    LIKED_TRAIT,
    NEW_ANIMAL,
    RIVALRY,
    SABOTAGE,
    STOPPING,
)
from evobalance.strategies.mind import Mind, weigh
from evobalance.strategies.noticing import notice_animal, notice_partner, worth_of
from evobalance.strategies.survey import food_chance, look_at, outlook_of


@inlined
def judge_card_move(game: Game, mind: Mind, table: Lanes, move: int) -> float:
    player = game.players[mind.me]
    if action_of(move) == PASS:
        due = cards_due(game, player.animal_count, player.hand_size) * (not game.last_round)
        return worth_of(weigh(mind, STOPPING, Stopping(passing=1.0, cards_due=min(due, 12))), table)

    card = card_of(move)
    kept = Cards(
        in_hand=game.last_round - 1.0,
        in_hand_at_the_end=-1.0 * game.last_round,
        spare_copy=-1.0 * (player.hand[card] > 1),
        final_card=-1.0 * (player.hand_size == 1),
    )
    effects = weigh(mind, CARDS, kept) + weigh(mind, KEPT_CARD + card, (-1.0,))
    if action_of(move) == PLAY_ANIMAL:
        return worth_of(effects + _weigh_new_animal(game, mind), table)

    trait, animal = trait_of(move), game.animals[animal_of(move)]
    is_protected = False
    if action_of(move) == PLAY_LINK:
        partner = game.animals[other_of(move)]
        is_protected = game.rules.traits[trait].powers & PROTECTS != 0
        if is_protected or partner.points > animal.points:  # the end that matters more is the one to look at closely
            animal, partner = partner, animal
        effects += _weigh_change(game, mind, trait, partner, False, False)
        table = table + notice_partner(game, mind, partner)
    effects += _weigh_change(game, mind, trait, animal, True, is_protected)
    effects += weigh(mind, (LIKED_TRAIT if animal.owner == mind.me else GIVEN_TRAIT) + trait, (1.0,))
    return worth_of(effects, table + notice_animal(game, mind, animal))


@kernel
def _weigh_new_animal(game: Game, mind: Mind) -> Lanes:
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
    return weigh(mind, NEW_ANIMAL, newcomer)


@inlined
def _weigh_change(game: Game, mind: Mind, number: int, animal: Animal, is_main: bool, is_protected: bool) -> Lanes:
    """A link changes two animals; what the card itself brings is counted at its main end."""
    trait, side = game.rules.traits[number], mind.sides[animal.owner]
    before = after = outlook_of(game, mind, animal)
    hunger, crowding = 0, 0.0
    if mind.changes_outlook[number]:
        after = mind.imagined_outlook
        mind.imagined = animal
        absorb(mind.imagined, number, trait)
        mind.imagined.symbionts += is_protected
        look_at(game, mind, mind.imagined, after)
        hunger = after.wanted - before.wanted - (is_main & (trait.powers & PASSES_BLUE != 0) & (side.wanted > 1))
        crowding = side.fed_chance - food_chance(game, mind, animal.owner, side.wanted + hunger)

    points = trait.points * is_main
    expected = (animal.points + points) * after.fed_chance - animal.points * before.fed_chance
    was_starving = (animal.powers & KILLS != 0) & (before.prey == 0)
    change = Change(
        expected_points=expected,
        final_points=expected * game.last_round,
        fed_chance=after.fed_chance - before.fed_chance,
        hunger=hunger,
        crowding=crowding,
        safety=animal.points * (before.danger - after.danger),
        armour=animal.points * (before.softness - after.softness),
        exposure=points * after.danger,
        finds_prey=min(after.prey, 1) - min(before.prey, 1),
        prey=min(after.prey, 4) - min(before.prey, 4),
        best_prey=after.best_prey - before.best_prey,
        starving_hunter=((animal.powers | trait.powers) & KILLS != 0) & (after.prey == 0) & (not was_starving),
        stacking=min(animal.cards, 12) * is_main,
    )
    effects = weigh(mind, GROWING if animal.owner == mind.me else SABOTAGE, change)
    if animal.owner != mind.me:
        owner, is_leader = game.players[animal.owner], animal.owner == mind.leader
        rivalry = Rivalry(
            leader_points=expected * is_leader,
            gift_to_leader=points * is_leader,
            cannot_answer=is_main & (owner.passed | (owner.hand_size == 0)),
        )
        effects += weigh(mind, RIVALRY, rivalry)
    return effects

"""The worth of keeping a card, of playing it as an animal, and of playing no more."""

from evobalance.sim.hands import cards_due
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.state import Game
from evobalance.strategies.heuristic.features.bank import food_chance
from evobalance.strategies.heuristic.features.effects import Cards, NewAnimal, Stopping
from evobalance.strategies.heuristic.features.table_embedding import face_of
from evobalance.strategies.heuristic.policy.layout import CARDS, KEPT_CARD, NEW_ANIMAL, STOPPING
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.network.weighing import weigh, weigh_one, worth_of


@inlined
def evaluate_card(game: Game, policy: PolicyState, table: Lanes, card: int) -> float:
    """The worth of keeping a card."""
    player = game.players[policy.me]
    kept = Cards(
        in_hand=not game.last_round,
        in_hand_at_the_end=game.last_round,
        spare_copy=player.hand[card] > 1,
        final_card=player.hand_size == 1,
    )
    return worth_of(weigh(policy, CARDS, kept) + weigh_one(policy, KEPT_CARD + face_of(game, player, card)), table)


@kernel
def evaluate_stopping(game: Game, policy: PolicyState, table: Lanes) -> float:
    player = game.players[policy.me]
    due = cards_due(game, player.animal_count, player.hand_size) * (not game.last_round)
    return worth_of(weigh(policy, STOPPING, Stopping(passing=1.0, cards_due=min(due, 12))), table)


@kernel
def evaluate_new_animal(game: Game, policy: PolicyState, table: Lanes) -> float:
    player = game.players[policy.me]
    chance = food_chance(game, policy, policy.me, policy.sides[policy.me].wanted + 1)
    points = game.rules.animal_points * chance
    due = cards_due(game, player.animal_count + 1, 1) - cards_due(game, player.animal_count, player.hand_size)
    is_threatened = False
    for place in range(policy.hunter_count):
        hunter = game.animals[policy.hunters[place]]
        is_threatened |= (hunter.owner != policy.me) & (hunter.hunts_only == 0)
    newcomer = NewAnimal(
        animal=1.0,
        first=player.animal_count == 0,
        herd_size=min(player.animal_count, 12),
        expected_points=points,
        final_points=points * game.last_round,
        cards_due=due * chance * (not game.last_round),
        danger=is_threatened,
    )
    return worth_of(weigh(policy, NEW_ANIMAL, newcomer), table)

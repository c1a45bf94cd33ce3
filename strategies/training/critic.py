"""The critic: a second network that estimates each player's reward from the position.

A move is then credited with the change in that estimate, which is far less noisy than who won. The critic
may look at every hand, for it only judges the actor's moves afterwards, and never chooses one.
"""

from evobalance.sim.animals import animals_of
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT
from evobalance.strategies.features.bank import food_chance
from evobalance.strategies.features.outlook import outlook_of
from evobalance.strategies.features.signals import Prospects
from evobalance.strategies.features.survey import may_hunt
from evobalance.strategies.policy.layout import HELD_CARD, LIKED_TRAIT, PROSPECTS
from evobalance.strategies.policy.state import PolicyState, weigh


@kernel
def embed_player(game: Game, policy: PolicyState, critic: PolicyState, seat: int) -> Lanes:
    """`policy` has surveyed the table."""
    player = game.players[seat]
    signals = weigh(critic, PROSPECTS, _prospects(game, policy, seat))
    if not game.last_round or (game.stage == DEVELOPMENT and not player.passed):
        for card in kinds_in_hand(player):
            signals += weigh(critic, HELD_CARD + card, (min(player.hand[card], 3),))
    if not game.last_round:
        for number in animals_of(player):
            for trait in bits_in(game.animals[number].traits):
                signals += weigh(critic, LIKED_TRAIT + trait, (0.25 * policy.outlooks[number].fed_chance,))
    return signals


@kernel
def _prospects(game: Game, policy: PolicyState, seat: int) -> Prospects:
    player, side = game.players[seat], policy.sides[seat]
    expected = in_danger = soft = survivors = 0.0
    best_animal = fat = hunters = best_prey = 0
    for number in animals_of(player):
        animal = game.animals[number]
        outlook = outlook_of(game, policy, animal)
        points = (animal.points - animal.links / 2) * outlook.fed_chance
        expected += points
        in_danger += points * outlook.danger
        soft += points * outlook.softness
        survivors += outlook.fed_chance
        best_animal = max(best_animal, animal.points)
        fat += animal.fat
        hunters += may_hunt(animal)
        best_prey += outlook.best_prey
    is_playing = (game.stage == DEVELOPMENT) & (not player.passed)
    share = 1 / (game.player_count - 1)
    hand = min(player.hand_size, 40) * 0.125
    return Prospects(
        always=1.0,
        last_round=game.last_round,
        next_is_last=policy.next_is_last,
        rounds_left=policy.rounds_left * 0.25,
        developing=game.stage == DEVELOPMENT,
        playing=is_playing,
        to_move=seat == policy.me,
        place=side.place * share,
        next_place=((seat - game.first + game.player_count - 1) % game.player_count) * share,
        crowd=game.player_count * 0.25,
        hunters_take_red=game.rules.carnivores_take_red,
        points=player.score * 0.1,
        expected_points=expected * 0.1,
        final_points=expected * 0.2 * game.last_round,
        points_in_danger=in_danger * 0.1,
        soft_points=soft * 0.1,
        best_animal=best_animal * 0.1,
        expected_animals=survivors * 0.33,
        future_cards=survivors * policy.rounds_left * 0.1,
        no_animals=player.animal_count == 0,
        hand=hand * (not game.last_round),
        final_hand=hand * (game.last_round & is_playing),
        fat=fat * 0.5,
        wanted=side.wanted * 0.33,
        fed_chance=food_chance(game, policy, seat, side.wanted),
        spare_chance=food_chance(game, policy, seat, side.wanted + 1),
        hunters=hunters,
        best_prey=best_prey * 0.1,
    )

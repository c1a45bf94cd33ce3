"""Section 6: extinction, the deal and the next round."""

from evobalance.sim.animals import animals_of, bury, is_fed, left_of
from evobalance.sim.events import tell
from evobalance.sim.hands import cards_due, deal
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.shelter import credit_shelters
from evobalance.sim.state import Game, Player
from evobalance.sim.vocabulary import ALIVE, DEVELOPMENT, NOBODY, OVER, POISONED, ROUND_BEGAN, STARVED


@kernel
def begin_round(game: Game) -> None:
    game.round += 1
    game.last_round = game.drawn == game.deck_size
    game.phase, game.to_move, game.passes = DEVELOPMENT, game.first, 0
    game.attacks_before_round = game.attacks_ended
    start = game.rounds[game.round]
    for seat in range(game.player_count):
        player = game.players[seat]
        player.passed = False
        start.scores[seat], start.hands[seat], start.animals[seat] = player.score, player.hand_size, player.animal_count
    tell(game, ROUND_BEGAN, game.first, NOBODY, game.round)


@kernel
def end_round(game: Game) -> None:
    if game.counting:
        credit_shelters(game)
    for player in head(game.players, game.player_count):
        _extinguish(game, player)
        player.due = cards_due(game, player.animal_count, player.hand_size)
    game.bank = 0
    if game.last_round:
        game.phase = OVER
        return
    deal(game)
    game.first = left_of(game, game.first)
    begin_round(game)


@kernel
def _extinguish(game: Game, player: Player) -> None:
    """Rule 6.1. All fates are settled first: a link that goes with one animal must not save another."""
    for number in animals_of(player):
        animal = game.animals[number]
        animal.fate = POISONED if animal.poisoned else ALIVE if is_fed(animal) else STARVED
    for place in range(player.animal_count - 1, -1, -1):
        animal = game.animals[player.animals[place]]
        if animal.fate != ALIVE:
            bury(game, animal, animal.fate)
    player.powers = 0
    for number in animals_of(player):
        animal = game.animals[number]
        animal.food = animal.burned = animal.spent = 0
        animal.asleep = False
        player.powers |= animal.powers

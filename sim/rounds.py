"""Section 6: extinction, the deal and the next round."""

from evobalance.sim.animals import bury, clear_away_dead, is_fed, left_of, living
from evobalance.sim.events import tell
from evobalance.sim.hands import cards_due, deal
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.shelter import credit_shelters
from evobalance.sim.state import Game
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
    if game.last_round != (game.drawn == game.deck_size):
        raise AssertionError("the deck ran out during a round, which must then be made the last")
    _extinguish(game)
    for player in head(game.players, game.player_count):
        player.usable = player.powers
        player.due = cards_due(game, player.animal_count, player.hand_size)
    game.bank = 0
    if game.last_round:
        game.phase = OVER
        return
    deal(game)
    game.first = left_of(game, game.first)
    begin_round(game)


@kernel
def _extinguish(game: Game) -> None:
    """Rule 6.1. All fates are settled first: a link that goes with one animal must not save another."""
    doomed = 0
    for number in living(game):
        animal = game.animals[number]
        animal.fate = POISONED if animal.poisoned else ALIVE if is_fed(animal) else STARVED
        game.picked[doomed] = number
        doomed += animal.fate != ALIVE
    for number in head(game.picked, doomed):
        bury(game, game.animals[number], game.animals[number].fate)
    clear_away_dead(game)
    for player in head(game.players, game.player_count):
        player.powers = 0
    for number in living(game):
        animal = game.animals[number]
        animal.food = animal.burned = animal.spent = 0
        animal.asleep = False
        game.players[animal.owner].powers |= animal.powers

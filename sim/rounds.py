"""Section 6: extinction, the deal and the next round."""

from evobalance.sim.animals import bury, clear_away_dead, is_fed, left_of, living
from evobalance.sim.dice import set_food
from evobalance.sim.events import tell
from evobalance.sim.hands import call_for_discards, cards_due, deal
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.shelter import credit_shelters
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import ALIVE, BANKED, DEVELOPMENT, NOBODY, OVER, POISONED, ROUND_BEGAN, STARVED


@kernel
def open_round(game: Game) -> None:
    """All that comes between a deal and the next decision."""
    begin_round(game)
    if game.rules.food_before_development:
        set_food(game)
    call_for_discards(game)


@kernel
def begin_round(game: Game) -> None:
    game.round += 1
    game.last_round = (game.drawn == game.deck_size) | (game.round == game.rules.rounds)
    game.phase, game.to_move, game.passes = DEVELOPMENT, game.first, 0
    game.attacks_before_round = game.attacks_ended
    start = game.rounds[game.round]
    for seat in range(game.player_count):
        player = game.players[seat]
        player.passed, player.plays_left = False, game.rules.cards_per_round
        start.scores[seat], start.animals[seat] = player.score, player.animal_count
        start.hands[seat] = min(player.hand_size, game.rules.hand_limit)
    tell(game, ROUND_BEGAN, game.first, NOBODY, game.round)


@kernel
def end_round(game: Game) -> None:
    if game.counting:
        credit_shelters(game)
    if game.drawn == game.deck_size and not game.last_round:
        raise AssertionError("the deck ran out during a round, which must then be made the last")
    _extinguish(game)
    if game.rules.round_points:
        _bank_points(game)
    for player in head(game.players, game.player_count):
        player.usable = player.powers
        player.due = cards_due(game, player.animal_count, player.hand_size)
    game.bank = 0
    if game.last_round:
        game.phase = OVER
        return
    deal(game)
    game.first = _last_place(game) if game.rules.last_place_starts else left_of(game, game.first)
    open_round(game)


@kernel
def _bank_points(game: Game) -> None:
    for seat in range(game.player_count):
        player = game.players[seat]
        if player.animal_count > 0:
            player.score += game.rules.round_points * player.animal_count
            tell(game, BANKED, seat, NOBODY, game.rules.round_points * player.animal_count)


@kernel
def _last_place(game: Game) -> int:
    """On a tie, the nearest to the left of the first player, who comes last."""
    seat = last = left_of(game, game.first)
    for _ in range(game.player_count - 1):
        seat = left_of(game, seat)
        last = seat if game.players[seat].score < game.players[last].score else last
    return last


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

"""One decider among copies of another, with nothing tallied."""

from evobalance.config.rules import Rules
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.loop import Seats, play_game, write_deciders
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game
from evobalance.sim.table import new_game


def share_of_wins(one: Callback, others: Callback, rules: Rules, players: int, seed: int, games: int) -> float:
    """It plays each deal from every seat, which takes out some of the luck."""
    seats = Seats.new()
    write_deciders(seats.deciders, [one, *[others] * (players - 1)])
    return _play_match(new_game(rules, players), seats, seed, games) / games


@kernel
def _play_match(game: Game, seats: Seats, seed: int, games: int) -> float:
    won = 0.0
    for number in range(games):
        play_game(game, seats, seed, number // game.player_count)
        won += win_share(game, number % game.player_count)
        move_round(game, seats)
    return won


@inlined
def move_round(game: Game, seats: Seats) -> None:
    """Each decider takes the next seat."""
    for seat in range(game.player_count - 1, 0, -1):
        one, other = seats.deciders[seat], seats.deciders[seat - 1]
        one.code, one.data, other.code, other.data = other.code, other.data, one.code, one.data

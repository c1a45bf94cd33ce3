"""The one loop. Batches, replays, tuning and the playouts of `search` all run on it."""

from collections.abc import Sequence
from typing import Annotated

from evobalance.config.limits import MAX_PLAYERS
from evobalance.sim.abilities.noting import note_answer
from evobalance.sim.jit.callback import Callback, call_back
from evobalance.sim.jit.kernel import inlined, kernel, shared
from evobalance.sim.jit.primitives import is_raised
from evobalance.sim.jit.record import Record
from evobalance.sim.state import Game, Long
from evobalance.sim.step import apply_move, forced_move
from evobalance.sim.table import start_game
from evobalance.sim.vocabulary import NOBODY, OVER

# Every game ends by the rules alone; this cap only turns a fault in the engine into an error.
MOVE_CAP = 50_000_000


class Decider(Record):
    """The addresses of a `Callback` that takes the game and returns a legal move.

    The moves are listed for it, except in development, where they are many and most bots have a quicker way.
    """

    code: Long
    data: Long


class Seats(Record):
    deciders: Annotated[list[Decider], Decider.DTYPE, (MAX_PLAYERS,)]


def write_deciders(deciders: list[Decider], callbacks: Sequence[Callback]) -> None:
    """Keep the callbacks alive for as long as the deciders are used."""
    for decider, callback in zip(deciders, callbacks, strict=False):
        decider.code, decider.data = callback.code, callback.data


@kernel
def ask(decider: Decider, game: Game) -> int:
    return call_back(decider.code, game, decider.data)


@inlined
def _decide(game: Game, seats: Seats) -> int:
    """What a bot tries out as it thinks is not counted."""
    is_counting, game.counting = game.counting, False
    move = ask(seats.deciders[game.to_move], game)
    game.counting = is_counting
    if game.phase > OVER and is_counting and game.rules.has_abilities:
        note_answer(game, move)
    return move


@kernel
def play_on(game: Game, seats: Seats, most_moves: int) -> bool:
    """Play until the game is over (True), or up to `most_moves` or the stop flag. Nobody is asked a forced move."""
    for _ in range(most_moves):
        if game.phase == OVER or is_raised(game.stop_flag):
            break
        move = forced_move(game)
        apply_move(game, _decide(game, seats) if move == NOBODY else move)
    return game.phase == OVER


@shared
def play_game(game: Game, seats: Seats, seed: int, number: int) -> bool:
    """False if it did not reach its end."""
    start_game(game, seed, number)
    return play_on(game, seats, MOVE_CAP)

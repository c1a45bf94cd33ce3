"""A block of games, wholly in compiled code."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_PLAYERS
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import Decider, Seats, play_game
from evobalance.sim.rulebook import Flag
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game
from evobalance.sim.tally.counters import Tally
from evobalance.sim.tally.game import tally_game


class Lineup(Record):
    bots: Annotated[list[Decider], Decider.DTYPE, (MAX_PLAYERS,)]
    bar_always_matters: Flag  # otherwise only to a player who receives the trait; other games are not played again


class Batch(NamedTuple):
    seed: int
    first: int
    seating: NDArray[np.int8]  # [game, seat] the bot
    barred_seats: NDArray[np.int8]  # [game]
    barred_traits: NDArray[np.int8]  # [game, bar]
    barred_wins: NDArray[np.float64]  # [game, bar] filled in: the barred seat's win share


@kernel
def play_batch(game: Game, seats: Seats, lineup: Lineup, batch: Batch, tally: Tally) -> bool:
    """False if a game did not reach its end."""
    for index in range(len(batch.seating)):
        for seat in range(game.player_count):
            seats.deciders[seat] = lineup.bots[batch.seating[index, seat]]
            game.players[seat].barred = 0
        game.counting = True
        if not play_game(game, seats, batch.seed, batch.first + index):
            return False
        tally_game(game, tally, index)

        game.counting = False
        seat = batch.barred_seats[index]
        for bar in range(batch.barred_traits.shape[1]):
            trait = batch.barred_traits[index, bar]
            batch.barred_wins[index, bar] = tally.wins[index, seat]
            if lineup.bar_always_matters or tally.received[index, seat] >> trait & 1:
                game.players[seat].barred = 1 << int(trait)
                if not play_game(game, seats, batch.seed, batch.first + index):
                    return False
                batch.barred_wins[index, bar] = win_share(game, seat)
    return True

"""Games in which one player is given some traits on the table, as an experiment on what they are worth.

Each deal is played once for each way of giving. The gifts come as the last round begins: any earlier, and what
follows from them by chance would drown what they do.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evobalance.running.pool import Stop
from evobalance.running.seating import seating
from evobalance.running.worker import Stopped
from evobalance.sim.abilities.standing import refresh
from evobalance.sim.animals import add_animal, add_trait, fits, left_of
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.primitives import is_raised
from evobalance.sim.loop import MOVE_CAP, Seats, play_on, write_deciders
from evobalance.sim.state import Game
from evobalance.sim.table import new_game, start_game
from evobalance.sim.vocabulary import DEVELOPMENT, NOBODY, OVER
from evobalance.store.job import Job
from evobalance.strategies.deciders import make_decider


class Forced(NamedTuple):
    job: Job
    games: range
    ways: NDArray[np.int64]  # [way, gift, (trait, card, 0 or 1 for the animal)]; a trait of NOBODY is no gift


def forced_leads(task: Forced, stop: Stop) -> NDArray[np.float64]:
    """[way, game] the player's lead over the mean of the others. NaN for a way that the rules forbid."""
    job, games = task.job, task.games
    game, seats = new_game(job.rules, job.players, stop), Seats.new()
    callbacks = [make_decider(bot, job.rules, job.players) for bot in job.bots]
    write_deciders(seats.deciders, [callbacks[bot] for bot in seating(job, games.start, 1)[0]])
    leads = np.full((len(task.ways), len(games)), np.nan)
    _play_each_way(game, seats, job.seed, games.start, task.ways, leads)
    if stop[0]:
        raise Stopped
    return leads


@kernel
def _play_each_way(
    game: Game, seats: Seats, seed: int, first: int, ways: NDArray[np.int64], leads: NDArray[np.float64]
) -> None:
    for way in range(leads.shape[0]):
        for index in range(leads.shape[1]):
            seat = (first + index) % game.player_count
            start_game(game, seed, first + index)
            if not _play_with(game, seats, seat, ways[way]):
                break
            others = -game.players[seat].score
            for other in range(game.player_count):
                others += game.players[other].score
            leads[way, index] = game.players[seat].score - others / (game.player_count - 1)


@kernel
def _play_with(game: Game, seats: Seats, seat: int, gifts: NDArray[np.int64]) -> bool:
    """False if the rules forbid the gifts, or the game was stopped."""
    for _ in range(MOVE_CAP):
        if game.phase == DEVELOPMENT and game.last_round:
            return _give(game, seat, gifts) and play_on(game, seats, MOVE_CAP)
        if play_on(game, seats, 1) or is_raised(game.stop_flag):
            break
    return game.phase == OVER


@kernel
def _give(game: Game, seat: int, gifts: NDArray[np.int64]) -> bool:
    """The player and their neighbour get two animals each, whatever the gifts. A burden goes on the neighbour's."""
    first = game.animal_count
    for owner in (seat, left_of(game, seat)):
        for place in range(2):
            card = NOBODY
            for gift in range(len(gifts)):
                is_here = owner == seat and gifts[gift, 0] != NOBODY and gifts[gift, 2] == place
                if is_here and game.rules.secrets >> gifts[gift, 0] & 1:
                    card = gifts[gift, 1]
            add_animal(game, owner, card)
    for gift in range(len(gifts)):
        number, card, place = gifts[gift, 0], gifts[gift, 1], gifts[gift, 2]
        if number == NOBODY or game.rules.secrets >> number & 1:
            continue
        trait = game.rules.traits[number]
        side = first + 2 * (not trait.on_own)
        one, other = (side, side + 1) if trait.is_link else (side + place, side + place)
        if not (fits(game, game.animals[one], trait) and fits(game, game.animals[other], trait)):
            return False
        game.pieces[add_trait(game, number, card, one, other)].played_by = seat
    refresh(game)
    return True

"""Games in which one player is given some traits to play, as an experiment on what they are worth.

Each deal is played once for each way of giving. The gifts come when the player is all but done with the last
development. Any earlier, and the others would gang up on them, and chance would drown what they do.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evobalance.running.pool import Stop
from evobalance.running.seating import seating
from evobalance.running.worker import Stopped
from evobalance.sim import vocabulary as v
from evobalance.sim.animals import add_animal, fits, left_of
from evobalance.sim.hands import add_to_hand
from evobalance.sim.jit.callback import Callback
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.loop import Decider, Seats, ask, play_game, write_deciders
from evobalance.sim.moves import action_of, animal_of, pack, trait_of, with_card, with_trait
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Game, Long
from evobalance.sim.table import new_game
from evobalance.store.job import Job
from evobalance.strategies.deciders import make_decider

_OWN_ACTIONS = (v.FORAGE, v.GRAZE, v.PIRATE, v.HIBERNATE)


class Forced(NamedTuple):
    job: Job
    games: range
    ways: NDArray[np.int64]  # [way, gift, the fields of `Gift`]


class Gift(Record):
    trait: Long  # NOBODY for none
    card: Long
    animal: Long  # the first or the second that is given


class Favoured(Record):
    """The player who gets the gifts. Their own bot makes every other move."""

    bot: Annotated[Decider, Decider.DTYPE]
    gifts: Annotated[list[Gift], Gift.DTYPE, (2,)]
    is_eager: Flag  # to use the gifts whenever they can be used, since the bot may not see what that leads to
    could_use: Flag
    first_animal: Long
    unplayed: Long  # a bit for each gift


def forced_leads(task: Forced, stop: Stop) -> NDArray[np.float64]:
    """[way, game, as the bot would or eagerly] the player's lead over the mean of the others."""
    job, favoured, seats = task.job, Favoured.new(), Seats.new()
    game, wrapper = new_game(job.rules, job.players, stop), Callback(choose_with_gifts, favoured)
    callbacks = [make_decider(bot, job.rules, job.players) for bot in job.bots]
    seated = [callbacks[bot] for bot in seating(job, task.games.start, 1)[0]]
    scores = np.asarray(game.players)["score"][: job.players]
    leads = np.zeros((len(task.ways), len(task.games), 2))
    for index, number in enumerate(task.games):
        seat = number % job.players
        write_deciders([favoured.bot], [seated[seat]])
        write_deciders(seats.deciders, [*seated[:seat], wrapper, *seated[seat + 1 :]])
        for way, gifts in enumerate(task.ways):
            favoured.gifts[:] = list(map(tuple, gifts))  # type: ignore[arg-type]
            for is_eager in (False, True):
                if not is_eager or favoured.could_use:
                    favoured.is_eager, favoured.could_use, favoured.first_animal = is_eager, False, v.NOBODY
                    if not play_game(game, seats, job.seed, number):
                        raise Stopped
                leads[way, index, int(is_eager)] = (job.players * scores[seat] - scores.sum()) / (job.players - 1)
    return leads


@kernel
def choose_with_gifts(game: Game, favoured: Favoured) -> int:
    if game.last_round and game.phase == v.DEVELOPMENT:
        if favoured.first_animal == v.NOBODY:
            player, move = game.players[game.to_move], ask(favoured.bot, game)
            if move != v.PASS and min(player.hand_size, player.plays_left) > 1:
                return move
            _give_animals(game, favoured)
        for place in range(len(favoured.gifts)):
            move = _play_of(game, favoured, favoured.gifts[place]) if favoured.unplayed >> place & 1 else v.NOBODY
            if move != v.NOBODY:
                favoured.unplayed -= 1 << place
                return move
    elif favoured.first_animal != v.NOBODY:
        for move in head(game.moves, game.move_count):
            if _is_use_of_a_gift(favoured, move):
                favoured.could_use = True
                if favoured.is_eager:
                    return move
    return ask(favoured.bot, game)


@kernel
def _give_animals(game: Game, favoured: Favoured) -> None:
    """The player and their neighbour get two each, whatever the gifts. A face-down trait comes with its animal."""
    favoured.first_animal, favoured.unplayed = game.animal_count, 0
    for place in range(2):
        card = v.NOBODY
        for number in range(len(favoured.gifts)):
            gift = favoured.gifts[number]
            if gift.trait != v.NOBODY and gift.animal == place:
                is_secret = game.rules.secrets >> gift.trait & 1
                card = gift.card if is_secret else card
                favoured.unplayed |= (not is_secret) << number
        add_animal(game, game.to_move, card)
    for _ in range(2):
        add_animal(game, left_of(game, game.to_move), v.NOBODY)


@kernel
def _play_of(game: Game, favoured: Favoured, gift: Gift) -> int:
    """NOBODY while it does not fit. Otherwise its card is put into the hand. A burden goes to the neighbour."""
    trait, player = game.rules.traits[gift.trait], game.players[game.to_move]
    side = favoured.first_animal + 2 * (not trait.on_own)
    one, other = (side, side + 1) if trait.is_link else (side + gift.animal, side + gift.animal)
    for number in (one, other):
        if game.animals[number].fate != v.ALIVE or not fits(game, game.animals[number], trait):
            return v.NOBODY
    add_to_hand(player, gift.card)
    player.plays_left += 1
    action = v.PLAY_LINK if trait.is_link else v.PLAY_TRAIT
    return pack(action, one, other) | with_trait(gift.trait) | with_card(gift.card)


@kernel
def _is_use_of_a_gift(favoured: Favoured, move: int) -> bool:
    if action_of(move) == v.USE:
        return trait_of(move) in (favoured.gifts[0].trait, favoured.gifts[1].trait)
    return action_of(move) in _OWN_ACTIONS and 0 <= animal_of(move) - favoured.first_animal < 2

"""`random`: every legal move is as likely as any other.

In development it draws lots, which is quicker than to list the moves. Each move has one, and a blank is drawn again.
"""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARD_KINDS, MAX_CARD_TRAITS
from evobalance.sim.animals import fits
from evobalance.sim.development import may_link
from evobalance.sim.hands import may_add_animal
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.moves import pack, with_card, with_trait
from evobalance.sim.rng import below, mix
from evobalance.sim.rulebook import ANY_ANIMAL, OWN_ANIMAL, TARGETINGS
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEVELOPMENT, NOBODY, PASS, PLAY_ANIMAL, PLAY_LINK, PLAY_TRAIT

assert MAX_CARD_TRAITS == 4, "_share_out and _move_on spell a card's traits out, for speed"


class Lots(Record):
    of_targeting: Annotated[list[int], np.int64, (TARGETINGS,)]
    first_of_card: Annotated[list[int], np.int64, (MAX_CARD_KINDS,)]  # by its place in my hand; lot 0 is the pass


@kernel
def draw_bits(game: Game) -> int:
    """The next random number of the player to move. It was made a draw ago, so that nothing waits for it."""
    player = game.players[game.to_move]
    bits, player.stream = player.stream, mix(player.stream, 0)
    return bits


@kernel
def choose_at_random(game: Game, lots: Lots) -> int:
    if game.phase != DEVELOPMENT:
        return game.moves[below(draw_bits(game), game.move_count)]
    count, move = _share_out(game, lots), NOBODY
    while move == NOBODY:
        move = _move_on(game, lots, below(draw_bits(game), count))
    return move


@inlined
def _share_out(game: Game, lots: Lots) -> int:
    """A card has one lot as an animal, and for each trait one for each animal or pair that it might go on."""
    player, count = game.players[game.to_move], 1
    _count_targets(lots, OWN_ANIMAL, player.animal_count)
    _count_targets(lots, ANY_ANIMAL, game.living_count)
    for place in range(player.kind_count):
        lots.first_of_card[place] = count
        each, way = lots.of_targeting, game.rules.cards[player.kinds[place]].targetings
        count += 1 + each[way[0]] + each[way[1]] + each[way[2]] + each[way[3]]
    return count


@inlined
def _count_targets(lots: Lots, first: int, animals: int) -> None:
    pairs = animals * (animals - 1)
    lots.of_targeting[first], lots.of_targeting[first + 1], lots.of_targeting[first + 2] = animals, pairs >> 1, pairs


@inlined
def _move_on(game: Game, lots: Lots, lot: int) -> int:
    if lot == 0:
        return PASS
    player, place = game.players[game.to_move], -1
    for other in range(player.kind_count):
        place += lots.first_of_card[other] <= lot
    card, lot = player.kinds[place], lot - lots.first_of_card[place] - 1
    if lot < 0:
        return PLAY_ANIMAL | with_card(card) if may_add_animal(game, player) else NOBODY
    each, way = lots.of_targeting, game.rules.cards[card].targetings
    second, third = each[way[0]], each[way[0]] + each[way[1]]
    slot = (lot >= second) + (lot >= third) + (lot >= third + each[way[2]])
    return _play_at_random(game, card, game.rules.cards[card].traits[slot])


@inlined
def _play_at_random(game: Game, card: int, number: int) -> int:
    player, trait = game.players[game.to_move], game.rules.traits[number]
    count = game.living_count if trait.on_opponent else player.animal_count
    one = below(draw_bits(game), count)
    if trait.is_link:
        other = below(draw_bits(game), count - 1)
        other += other >= one
        if not trait.is_directed:
            one, other = min(one, other), max(one, other)
        first = game.animals[_target(game, trait.on_opponent, one)]
        second = game.animals[_target(game, trait.on_opponent, other)]
        move, is_legal = pack(PLAY_LINK, first.id, second.id), may_link(game, number, first, second)
    else:
        first = game.animals[_target(game, trait.on_opponent, one)]
        move, is_legal = pack(PLAY_TRAIT, first.id, first.id), fits(game, first, trait)
    is_legal &= (trait.on_own | (first.owner != game.to_move)) & (player.barred >> number & 1 == 0)
    return move | with_card(card) | with_trait(number) if is_legal else NOBODY


@inlined
def _target(game: Game, is_anyones: bool, place: int) -> int:
    anyones, mine = game.living[place], game.players[game.to_move].animals[place]
    return anyones if is_anyones else mine

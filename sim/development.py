"""Section 3: playing cards."""

from evobalance.sim.animals import add_animal, add_trait, link_between, places_of
from evobalance.sim.feeding import begin_feeding
from evobalance.sim.hands import kinds_in_hand, take_from_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.primitives import lowest_bit
from evobalance.sim.moves import action_of, animal_of, card_of, offer, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.state import Game, Player
from evobalance.sim.vocabulary import NOBODY, PASS, PLAY_ANIMAL, PLAY_LINK, PLAY_TRAIT, PROTECTS


@kernel
def list_development(game: Game) -> int:
    player = game.players[game.to_move]
    count = 0
    for card in kinds_in_hand(player):
        count = offer(game, count, PLAY_ANIMAL | with_card(card), True)
        printed = game.rules.cards[card]
        for number in head(printed.traits, printed.trait_count):
            if player.barred & (1 << number):
                continue
            trait = game.rules.traits[number]
            if trait.on_own:
                count = _list_trait(game, count, card, number, player)
            if trait.on_opponent:
                for seat in range(game.player_count):
                    if seat != game.to_move:
                        count = _list_trait(game, count, card, number, game.players[seat])
    return offer(game, count, PASS, True)


@kernel
def _list_trait(game: Game, count: int, card: int, number: int, owner: Player) -> int:
    """Rules 3.4 and 3.5, on one player's animals."""
    trait = game.rules.traits[number]
    played = with_card(card) | with_trait(number)
    if not trait.is_link:
        for place in range(places_of(owner)):
            animal = owner.animals[place]
            fits = (game.animals[animal].traits & trait.conflicts == 0) & (place < owner.animal_count)
            count = offer(game, count, played | pack(PLAY_TRAIT, animal, animal), fits)
        return count
    for place in range(1, owner.animal_count):
        younger = game.animals[owner.animals[place]]
        for animal in head(owner.animals, place):
            older = game.animals[animal]
            fits = (older.traits | younger.traits) & trait.conflicts == 0
            fits &= link_between(game, number, older, younger) == NOBODY
            count = offer(game, count, played | pack(PLAY_LINK, older.id, younger.id), fits)
            has_direction = trait.powers & PROTECTS != 0
            count = offer(game, count, played | pack(PLAY_LINK, younger.id, older.id), fits & has_direction)
    return count


@kernel
def apply_development(game: Game, move: int) -> None:
    player = game.players[game.to_move]
    if action_of(move) == PASS:
        player.passed = True
        game.passes += 1
        if game.passes == game.player_count:
            begin_feeding(game)
            return
    else:
        take_from_hand(player, card_of(move))
        if action_of(move) == PLAY_ANIMAL:
            add_animal(game, game.to_move, card_of(move))
        else:
            add_trait(game, trait_of(move), card_of(move), animal_of(move), other_of(move))
    game.to_move = _next_to_play(game)


@kernel
def _next_to_play(game: Game) -> int:
    """Rule 3.1: the first to the left who has not passed."""
    playing = 0
    for seat in range(game.player_count):
        playing |= (not game.players[seat].passed) << seat
    later = playing & (-2 << game.to_move)
    return lowest_bit(later if later else playing)

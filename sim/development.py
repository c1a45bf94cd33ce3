"""Section 3: playing cards."""

from evobalance.sim.abilities.triggers import ABOUT_PLAYS, notice_play
from evobalance.sim.agenda import give_move
from evobalance.sim.animals import add_animal, add_trait, animals_of, fits, link_between
from evobalance.sim.feeding import begin_feeding
from evobalance.sim.hands import kinds_in_hand, may_add_animal, take_from_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.primitives import lowest_bit
from evobalance.sim.moves import action_of, animal_of, card_of, offer, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.state import SECRETS, Animal, Game, Player
from evobalance.sim.vocabulary import NOBODY, PASS, PLAY_ANIMAL, PLAY_LINK, PLAY_TRAIT


@kernel
def list_development(game: Game) -> int:
    player = game.players[game.to_move]
    count = 0
    if player.plays_left == 0:
        return offer(game, count, PASS, True)
    for card in kinds_in_hand(player):
        count = offer(game, count, PLAY_ANIMAL | with_card(card), may_add_animal(game, player))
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
    trait = game.rules.traits[number]
    played = with_card(card) | with_trait(number)
    if not trait.is_link:
        for animal in animals_of(owner):
            is_legal = fits(game, game.animals[animal], trait)
            count = offer(game, count, played | pack(PLAY_TRAIT, animal, animal), is_legal)
        return count
    for first in animals_of(owner):
        for second in animals_of(owner):
            is_legal = may_link(game, number, game.animals[first], game.animals[second])
            count = offer(game, count, played | pack(PLAY_LINK, first, second), is_legal)
    return count


@kernel
def may_link(game: Game, number: int, first: Animal, second: Animal) -> bool:
    """Rule 3.5. A link names its older end first, unless it has a direction."""
    trait = game.rules.traits[number]
    is_in_order = (first.id < second.id) | ((first.id > second.id) & trait.is_directed)
    is_pair = is_in_order & (first.owner == second.owner) & fits(game, first, trait) & fits(game, second, trait)
    return is_pair and link_between(game, number, first, second) == NOBODY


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
        player.plays_left -= 1
        if action_of(move) == PLAY_ANIMAL:
            piece = SECRETS + add_animal(game, game.to_move, card_of(move))
        else:
            piece = add_trait(game, trait_of(move), card_of(move), animal_of(move), other_of(move))
        if game.listening & ABOUT_PLAYS:
            notice_play(game, piece)
    game.turn_player = game.to_move
    give_move(game, _next_to_play(game))


@kernel
def _next_to_play(game: Game) -> int:
    """Rule 3.1: the first to the left who has not passed."""
    playing = 0
    for seat in range(game.player_count):
        playing |= (not game.players[seat].passed) << seat
    later = playing & (-2 << game.to_move)
    return lowest_bit(later if later else playing)

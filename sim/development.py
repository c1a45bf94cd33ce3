"""Section 3: playing cards."""

from evobalance.config.card_text.parts import AS_DEVELOPMENT, PASSES
from evobalance.sim.abilities.triggers import ABOUT_PLAYS, notice_act, notice_play, notice_turn
from evobalance.sim.agenda import add_task, give_move
from evobalance.sim.animals import add_animal, add_trait, animals_of, fits, link_between
from evobalance.sim.feeding import begin_feeding
from evobalance.sim.hands import kinds_in_hand, may_add_animal, take_from_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.jit.primitives import lowest_bit
from evobalance.sim.moves import action_of, animal_of, card_of, offer, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.rounds import call_for_actions
from evobalance.sim.state import SECRETS, Animal, Game, Player
from evobalance.sim.vocabulary import END_OFFER, NOBODY, PASS, PLAY_ANIMAL, PLAY_LINK, PLAY_TRAIT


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
        notice_act(game, PASSES, game.to_move)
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
    _end_turn(game)


@inlined
def _end_turn(game: Game) -> None:
    give_move(game, _next_to_play(game))
    call_for_actions(game)


@rare
def offer_actions(game: Game) -> None:
    """Those of card text, before the player to move is asked for a card. To take one ends the turn."""
    game.turn, game.turn_player, game.took_action = game.turn + 1, game.to_move, False
    add_task(game, END_OFFER)
    notice_turn(game, AS_DEVELOPMENT)


@rare
def end_offer(game: Game) -> None:
    if game.took_action:
        game.took_action = False
        _end_turn(game)


@kernel
def _next_to_play(game: Game) -> int:
    """Rule 3.1: the first to the left who has not passed."""
    playing = 0
    for seat in range(game.player_count):
        playing |= (not game.players[seat].passed) << seat
    later = playing & (-2 << game.to_move)
    return lowest_bit(later if later else playing)

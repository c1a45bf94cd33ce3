"""The cards that are out of play: a player's discards, and those under an animal.

A discard is a piece that has left the table, a dead animal, or an entry of `Game.discarded`.
"""

from evobalance.config.card_text.parts import AT_RANDOM, ON_TOP
from evobalance.config.limits import MAX_CARDS, MAX_CARDS_WITH_GAME_TEXT
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.animals import is_discarded, retrieve
from evobalance.sim.dice import draw_lot
from evobalance.sim.hands import add_to_hand, cards_left
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.state import Animal, Discard, Game, Piece
from evobalance.sim.vocabulary import ALIVE, NOBODY, RETURNS_CAP


@kernel
def has_room_for_a_return(game: Game, trait: int) -> bool:
    """A card that is played again takes a new place in the arrays. `trait` is blamed if there is none."""
    places = game.animal_count + game.piece_count + game.discard_count + cards_left(game)
    for player in head(game.players, game.player_count):
        places += player.hand_size
    has_room = places < MAX_CARDS_WITH_GAME_TEXT and game.deck_size + game.set_aside < MAX_CARDS
    note_cap(game, RETURNS_CAP, trait, not has_room)
    return has_room


@kernel
def receive(game: Game, seat: int, card: int) -> None:
    """Into a hand, by no draw."""
    add_to_hand(game.players[seat], card)
    game.players[seat].stolen |= game.rules.cards[card].printed


@inlined
def card_of_piece(game: Game, piece: Piece) -> int:
    """NOBODY if it has none of its own. Where a position does not say which card it is, the first that it could be."""
    if piece.is_spare:
        return NOBODY
    return int(game.rules.card_with[piece.trait]) if piece.card == NOBODY else piece.card


@kernel
def take_back_piece(game: Game, number: int) -> int:
    """Out of the discards. Returns its card."""
    retrieve(game, number)
    game.pieces[number].is_taken = True
    game.taken_back += 1
    return card_of_piece(game, game.pieces[number])


@inlined
def is_in_discards(game: Game, animal: Animal) -> bool:
    return animal.fate != ALIVE and not game.marks[animal.id].is_taken


@kernel
def take_back_animal(game: Game, animal: Animal) -> int:
    game.marks[animal.id].is_taken = True
    game.players[animal.owner].discards -= 1
    return animal.card


@inlined
def is_a_discard(game: Game, entry: Discard) -> bool:
    return entry.taker == NOBODY if entry.under == NOBODY else game.animals[entry.under].fate != ALIVE


@kernel
def find_discard(game: Game, seat: int, card: int, is_taken: bool) -> bool:
    """Whether the player's discards have such a card. With `is_taken`, one leaves them."""
    for place in range(0, game.discard_count):  # from 0, so that it is signed
        entry = game.discarded[place]
        if entry.player == seat and entry.card == card and is_a_discard(game, entry):
            if is_taken:
                take_entry(game, place)
            return True
    for animal in head(game.animals, game.animal_count):
        if animal.owner == seat and animal.card == card and is_in_discards(game, animal):
            if is_taken:
                take_back_animal(game, animal)
            return True
    for number in range(0, game.piece_count):
        piece = game.pieces[number]
        if is_discarded(piece) and game.animals[piece.animal].owner == seat and card_of_piece(game, piece) == card:
            if is_taken:
                take_back_piece(game, number)
            return True
    return False


@kernel
def take_from_under(game: Game, animal: int) -> int:
    """The newest card. There must be one."""
    place = game.discard_count - 1
    while game.discarded[place].under != animal:
        place -= 1
    return take_entry(game, place)


@kernel
def take_entry(game: Game, place: int) -> int:
    entry = game.discarded[place]
    card = entry.card
    game.players[entry.player].discards -= is_a_discard(game, entry)
    if entry.under != NOBODY:
        game.marks[entry.under].under -= 1
    game.discard_count -= 1
    for later in range(place, game.discard_count):
        game.discarded[later] = game.discarded[later + 1]
    return card


@kernel
def put_in_deck(game: Game, card: int, way: int) -> None:
    """Nobody knows the deck's order, so a place by lot is as good as a shuffle."""
    end = game.drawn + cards_left(game) + game.set_aside  # signed, to count down from
    for place in range(end * (game.put_back == 0)):
        game.is_put_back[place] = False
    above = draw_lot(game, cards_left(game) + 1) if way == AT_RANDOM else cards_left(game) * (way != ON_TOP)
    spot = game.drawn + above
    for place in range(end, spot, -1):
        game.deck[place].card, game.is_put_back[place] = game.deck[place - 1].card, game.is_put_back[place - 1]
    game.deck[spot].card, game.is_put_back[spot] = card, True
    game.deck_size += 1
    game.put_back += 1

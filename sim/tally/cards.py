"""Tallying the cards: who drew them, how they were played, and what their traits did."""

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_TRAITS
from evobalance.sim import vocabulary as v
from evobalance.sim.events import meet
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.primitives import lowest_bit
from evobalance.sim.state import SECRETS, Game, Piece
from evobalance.sim.tally.counters import Counters, Tally
from evobalance.sim.vocabulary import LAST_DEAL, MIDDLE, OPENING

Floats = NDArray[np.float32]
_ONE = np.float32(1)  # a plain 1 would widen each sum to 64 bits and back


@kernel
def tally_draws(game: Game, tally: Tally, row: int) -> None:
    if game.dealt != game.drawn:
        raise AssertionError("draw_effect must know who got each card that left the deck, and one was not recorded")
    middle = last_deal = 0  # where these begin in the deck
    received = tally.received[row]
    for seat in range(game.player_count):
        received[seat] = game.players[seat].stolen
    for draw in head(game.deck, game.drawn):
        received[draw.player] |= game.rules.cards[draw.card].printed
        middle += draw.stage == OPENING
        last_deal += draw.stage != LAST_DEAL
    for draw in head(game.deck, middle):
        tally.opening[row, draw.player, draw.card] += 1

    for card in range(game.rules.card_count):
        tally.undrawn[card] = game.rules.cards[card].copies
    surprise, undrawn, chances = tally.surprise, tally.undrawn, tally.chances
    _add_surprise(game, surprise[OPENING, row], undrawn, chances, 0, middle)
    _add_surprise(game, surprise[MIDDLE, row], undrawn, chances, middle, last_deal)
    _add_surprise(game, surprise[LAST_DEAL, row], undrawn, chances, last_deal, game.drawn)


@kernel
def _add_surprise(game: Game, surprise: Floats, undrawn: Floats, chances: Floats, start: int, end: int) -> None:
    """The copies that each seat drew, less the card's share of the deck before each of that seat's draws.

    The shares are summed copy by copy: while a copy lies in a deck of n cards, each draw has one chance in n of it.
    A card that is born as an animal leaves the deck, but counts as nobody's draw. One that was put back into the deck
    comes by no chance, so it is passed over as if it were not there.
    """
    players, cards, left = game.player_count, game.rules.card_count, game.deck_size + game.set_aside - start
    for place in range(start, (game.deck_size + game.set_aside) * (game.put_back > 0)):
        left -= game.is_put_back[place]
    for seat in range(players):
        chances[seat] = 0
    has_births, has_put_back = game.rules.has_abilities, game.put_back > 0
    for place in range(start, end):
        if has_put_back and game.is_put_back[place]:
            continue
        drawer, drawn = game.deck[place].player, game.deck[place].card
        undrawn[drawn] -= _ONE
        if not (has_births and game.deck[place].is_birth):
            chances[drawer] += _ONE / np.float32(left)
            surprise[drawer, drawn] += _ONE
        for seat in range(players):
            surprise[seat, drawn] -= chances[seat]
        left -= 1
    if left > 0:
        for seat in range(players):
            chance = chances[seat]
            for card in range(cards):
                surprise[seat, card] -= undrawn[card] * chance


@kernel
def tally_undrawn(game: Game, cards: Counters) -> None:
    """The rates of play are of the times that a card came to a hand. So one that comes twice takes one off."""
    for place in range(game.drawn, game.deck_size + game.set_aside):
        cards[game.deck[place].card]["undrawn"] += 1
    if not game.rules.has_abilities:
        return
    for draw in head(game.deck, game.drawn):
        cards[draw.card]["undrawn"] += draw.is_birth
    for place in range((game.deck_size + game.set_aside) * (game.put_back > 0)):
        cards[game.deck[place].card]["undrawn"] -= game.is_put_back[place]
    for card in range(game.rules.card_count):
        cards[card]["undrawn"] -= game.came_back[card]
        game.came_back[card] = 0


@inlined
def was_played(game: Game, animal: int) -> bool:
    """From a hand."""
    return not (game.rules.has_abilities and game.marks[animal].is_born)


@inlined
def _was_played_for_its_secret(game: Game, animal: int) -> bool:
    """Which counts as a play of that trait, and not of an animal."""
    return game.rules.secrets != 0 and game.marks[animal].has_secret and was_played(game, animal)


@kernel
def tally_trait_plays(game: Game, traits: Counters, played: NDArray[np.int16], wins: NDArray[np.float64]) -> None:
    for piece in head(game.pieces, game.piece_count):
        if not piece.is_spare:
            _count_trait(game, piece, piece.fate, traits, played, wins)
    for animal in head(game.animals, game.animal_count * (game.rules.secrets != 0)):
        if _was_played_for_its_secret(game, animal.id):
            _count_trait(game, game.pieces[SECRETS + animal.id], animal.fate, traits, played, wins)


@inlined
def _count_trait(
    game: Game, piece: Piece, fate: int, traits: Counters, played: NDArray[np.int16], wins: NDArray[np.float64]
) -> None:
    counts, is_first = traits[piece.trait], played[piece.played_by, piece.trait] == 0
    played[piece.played_by, piece.trait] += 1
    counts["played"] += 1
    counts["players"] += is_first
    counts["wins"] += is_first * wins[piece.played_by]
    counts["round"] += piece.played_in
    counts["last_round"] += piece.played_in == game.round
    counts["fates"][fate] += 1


@kernel
def tally_card_plays(
    game: Game, cards: Counters, uses: NDArray[np.int32], players_of: NDArray[np.uint8], wins: NDArray[np.float64]
) -> None:
    for card in range(game.rules.card_count):
        players_of[card] = 0
    for animal in head(game.animals, game.animal_count):
        if _was_played_for_its_secret(game, animal.id):
            _count_card(game.pieces[SECRETS + animal.id], cards, uses, players_of, wins)
        else:
            cards[animal.card]["animals"] += was_played(game, animal.id)
    for piece in head(game.pieces, game.piece_count):
        if not piece.is_spare:
            _count_card(piece, cards, uses, players_of, wins)


@inlined
def _count_card(
    piece: Piece, cards: Counters, uses: NDArray[np.int32], players_of: NDArray[np.uint8], wins: NDArray[np.float64]
) -> None:
    counts, is_first = cards[piece.card], players_of[piece.card] >> piece.played_by & 1 == 0
    players_of[piece.card] |= 1 << piece.played_by
    counts["players"] += is_first
    counts["wins"] += is_first * wins[piece.played_by]
    uses[piece.card, piece.trait] += 1


@kernel
def tally_uses(game: Game, traits: Counters) -> None:
    """Move over what the engine has counted since the last call."""
    for trait in range(game.rules.trait_count):
        for use in range(v.USES):
            traits[trait]["deeds"][use] += game.uses[trait, use]
            game.uses[trait, use] = 0


@kernel
def tally_hosts(game: Game, traits: Counters, given: NDArray[np.int64]) -> None:
    """What each card found on its animal. A card that was dropped meanwhile still counts as there."""
    for number in range(game.animal_count):
        given[number] = 0
    for piece in head(game.pieces, game.piece_count):
        if not piece.is_spare:
            found = given[piece.animal] | given[piece.partner]
            is_hostile = game.animals[piece.animal].owner != piece.played_by
            traits[piece.trait]["on_bare"] += found == 0
            traits[piece.trait]["on_opponent"] += is_hostile
            _count_found(game, piece.trait, found)
            meet(game, found * is_hostile, v.ANSWERED_BY, 1 << piece.trait)
        given[piece.animal] |= 1 << piece.trait
        given[piece.partner] |= 1 << piece.trait


@inlined
def _count_found(game: Game, trait: int, found: int) -> None:
    """The first few without a branch, since the processor cannot foresee how many an animal has."""
    for _ in range(3):
        game.meetings[v.PLAYED_ON, trait, lowest_bit(int(found) | 1 << MAX_TRAITS - 1)] += (found != 0) & game.counting
        found &= found - 1
    if found:
        meet(game, 1 << trait, v.PLAYED_ON, found)


@kernel
def tally_meetings(game: Game, meetings: NDArray[np.int64]) -> None:
    """Move over what has been counted since the last call."""
    for how in range(v.MEETINGS):
        for trait in range(game.rules.trait_count):
            for other in range(game.rules.trait_count):
                meetings[how, trait, other] += game.meetings[how, trait, other]
                game.meetings[how, trait, other] = 0

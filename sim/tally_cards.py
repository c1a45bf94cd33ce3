"""Tallying the cards: who drew them, how they were played, and what their traits did."""

import numpy as np
from numpy.typing import NDArray

from evobalance.sim import vocabulary as v
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game
from evobalance.sim.tally_sheet import ANY_TIME, LAST_DEAL, MIDDLE, Counters, Sheet

Floats = NDArray[np.float32]


@kernel
def tally_draws(game: Game, sheet: Sheet, row: int) -> None:
    middle = last_deal = 0  # where these begin in the deck
    for draw in head(game.deck, game.deck_size):
        sheet.received[row, draw.player] |= sheet.card_traits[draw.card]
        middle += draw.round == 1
        last_deal += draw.round < max(game.round, 2)
    for draw in head(game.deck, middle):
        sheet.opening[row, draw.player, draw.card] += 1

    for card in range(game.rules.card_count):
        sheet.undrawn[card] = game.rules.cards[card].copies
    surprise, undrawn, chances = sheet.surprise, sheet.undrawn, sheet.chances
    _add_surprise(game, surprise[ANY_TIME, row], undrawn, chances, 0, middle)
    _add_surprise(game, surprise[MIDDLE, row], undrawn, chances, middle, last_deal)
    _add_surprise(game, surprise[LAST_DEAL, row], undrawn, chances, last_deal, game.deck_size)
    for seat in range(game.player_count):
        for card in range(game.rules.card_count):
            later = surprise[MIDDLE, row, seat, card] + surprise[LAST_DEAL, row, seat, card]
            surprise[ANY_TIME, row, seat, card] += later


@kernel
def _add_surprise(game: Game, surprise: Floats, undrawn: Floats, chances: Floats, start: int, end: int) -> None:
    """The copies that each seat drew, less the card's share of the deck before each of that seat's draws.

    The shares are summed copy by copy: while a copy lies in a deck of n cards, each draw has one chance in n of it.
    """
    for seat in range(game.player_count):
        chances[seat] = 0
    for place in range(start, end):
        draw = game.deck[place]
        chances[draw.player] += 1 / (game.deck_size - place)
        undrawn[draw.card] -= 1
        surprise[draw.player, draw.card] += 1
        for seat in range(game.player_count):
            surprise[seat, draw.card] -= chances[seat]
    for seat in range(game.player_count):
        for card in range(game.rules.card_count):
            surprise[seat, card] -= undrawn[card] * chances[seat]


@kernel
def tally_trait_plays(game: Game, traits: Counters, played: NDArray[np.int16], wins: NDArray[np.float64]) -> None:
    for piece in head(game.pieces, game.piece_count):
        counts, is_first = traits[piece.trait], played[piece.played_by, piece.trait] == 0
        played[piece.played_by, piece.trait] += 1
        counts["played"] += 1
        counts["players"] += is_first
        counts["wins"] += is_first * wins[piece.played_by]
        counts["round"] += piece.played_in
        counts["last_round"] += piece.played_in == game.round
        counts["fates"][piece.fate] += 1


@kernel
def tally_card_plays(
    game: Game, cards: Counters, uses: NDArray[np.float64], players_of: NDArray[np.uint8], wins: NDArray[np.float64]
) -> None:
    for animal in head(game.animals, game.animal_count):
        cards[animal.card]["animals"] += 1
    for card in range(game.rules.card_count):
        players_of[card] = 0
    for piece in head(game.pieces, game.piece_count):
        counts, is_first = cards[piece.card], players_of[piece.card] >> piece.played_by & 1 == 0
        players_of[piece.card] |= 1 << piece.played_by
        counts["players"] += is_first
        counts["wins"] += is_first * wins[piece.played_by]
        printed = game.rules.cards[piece.card]
        for place in range(uses.shape[1]):
            uses[piece.card, place] += (printed.traits[place] == piece.trait) & (place < printed.trait_count)


@kernel
def tally_uses(game: Game, traits: Counters) -> None:
    """Move over what the engine has counted since the last call."""
    for trait in range(game.rules.trait_count):
        counts = traits[trait]
        counts["uses"] += game.uses[trait, v.ACTED]
        counts["attacks_made"] += game.uses[trait, v.ATTACKS_MADE]
        counts["attacks_stopped"] += game.uses[trait, v.ATTACKS_STOPPED]
        counts["rounds_sheltered"] += game.uses[trait, v.ROUNDS_SHELTERED]
        counts["tokens_gained"] += game.uses[trait, v.TOKENS_GAINED]
        for use in range(v.USES):
            game.uses[trait, use] = 0

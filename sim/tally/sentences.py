"""Tallying card text: the caps that a game reached, and the copies whose sentences came to something."""

import numpy as np
from numpy.typing import NDArray

from evobalance.config.limits import MAX_ABILITIES
from evobalance.sim.abilities.conditions import holds
from evobalance.sim.abilities.holding import in_play, use_counter, works
from evobalance.sim.abilities.naming import set_scene
from evobalance.sim.abilities.noting import note
from evobalance.sim.jit.kernel import inlined, rare
from evobalance.sim.state import SECRETS, Game
from evobalance.sim.vocabulary import CAPS, COPIES_PAID, NOBODY, PAID_FROM


@rare
def tally_sentences(game: Game, capped: NDArray[np.int64]) -> None:
    """A sentence with a trigger has paid if it was ever used, and a standing one if it holds at the end."""
    for cap in range(CAPS):
        capped[cap], game.capped[cap] = game.capped[cap], 0
    for piece in range(game.piece_count):
        _note_if_used(game, piece)
    for animal in range(game.animal_count):
        if game.marks[animal].has_secret:
            _note_if_used(game, SECRETS + animal)
    game.counting = False  # this last look is no part of the game
    for held in in_play(game):
        if held.standing and works(game, held.piece, held.animal) and held.animal == game.pieces[held.piece].animal:
            set_scene(game.scene, held, NOBODY, NOBODY)
            does_hold = holds(game, game.scene)
            game.notes[held.row, COPIES_PAID] += does_hold
            game.notes[held.row, PAID_FROM] += does_hold * game.pieces[held.piece].played_in
    game.counting = True


@inlined
def _note_if_used(game: Game, number: int) -> None:
    piece = game.pieces[number]
    for sentence in range(game.rules.traits[piece.trait].ability_count):
        row = piece.trait * MAX_ABILITIES + sentence
        was_used = use_counter(game, game.rules.rows[row], number).round > 0
        note(game, row, COPIES_PAID, was_used)
        note(game, row, PAID_FROM, was_used * piece.played_in)


@rare
def tally_notes(game: Game, notes: NDArray[np.int64]) -> None:
    """Move over what has been noted since the last call."""
    for row in range(notes.shape[0]):
        for what in range(notes.shape[1]):
            notes[row, what] += game.notes[row, what]
            game.notes[row, what] = 0

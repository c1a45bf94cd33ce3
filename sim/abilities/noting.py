"""What the engine notes of card text while it is `counting`: what each sentence does, and what a cap cuts short."""

from evobalance.config.limits import MAX_ABILITIES
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, rare
from evobalance.sim.moves import action_of, sentence_of, trait_of
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DECLINE, DECLINED, TAKEN, USE


@inlined
def note(game: Game, row: int, what: int, amount: int) -> None:
    game.notes[row, what] += amount * game.counting


@inlined
def note_cap(game: Game, cap: int, trait: int, is_reached: bool) -> None:
    game.capped[cap] |= (is_reached & game.counting) << trait


@rare
def note_answer(game: Game, move: int) -> None:
    """Of a player who was free to decline. The moves must be listed."""
    is_free, noted = False, -1
    for listed in head(game.moves, game.move_count):
        is_free |= action_of(listed) == DECLINE
    if is_free and action_of(move) == USE:
        note(game, _row_in(move), TAKEN, 1)
    for listed in head(game.moves, game.move_count * (action_of(move) == DECLINE)):
        if action_of(listed) == USE and _row_in(listed) != noted:
            noted = _row_in(listed)
            note(game, noted, DECLINED, 1)


@inlined
def _row_in(move: int) -> int:
    return trait_of(move) * MAX_ABILITIES + sentence_of(move)

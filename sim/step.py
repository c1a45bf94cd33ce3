"""The step machine: list the legal moves, apply one."""

from evobalance.sim.attack import apply_defence, apply_scavenging, list_defences, list_scavengers
from evobalance.sim.development import apply_development, list_development, may_add_animal
from evobalance.sim.feeding import apply_feeding, list_feeding
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEFENCE, DEVELOPMENT, FEEDING, NOBODY, PASS, SCAVENGING


@kernel
def list_moves(game: Game) -> int:
    """Fill `game.moves`, and return their number: 0 only when the game is over."""
    game.move_count = list_development(game) if game.phase == DEVELOPMENT else _list_at_feeding(game)
    return game.move_count


@kernel
def forced_move(game: Game) -> int:
    """The only legal move, or NOBODY. Outside development this lists the moves."""
    if game.phase == DEVELOPMENT:
        player = game.players[game.to_move]
        if (player.hand_size == 0) | (player.plays_left == 0):
            return PASS
        if may_add_animal(game, player) & (not game.discarding):
            return NOBODY
        game.move_count = list_development(game)
    else:
        game.move_count = _list_at_feeding(game)
    return game.moves[0] if game.move_count == 1 else NOBODY


@kernel
def _list_at_feeding(game: Game) -> int:
    count = 0
    if game.phase == FEEDING:
        count = list_feeding(game)
    elif game.phase == DEFENCE:
        count = list_defences(game)
    elif game.phase == SCAVENGING:
        count = list_scavengers(game, game.to_move)
    return count


@kernel
def apply_move(game: Game, move: int) -> None:
    """Make a legal move, and all that follows from it up to the next decision."""
    game.moves_made += 1
    game.last_move = move
    game.event_count = 0
    if game.phase == FEEDING:
        apply_feeding(game, move)
    elif game.phase == DEVELOPMENT:
        apply_development(game, move)
    elif game.phase == DEFENCE:
        apply_defence(game, move)
    elif game.phase == SCAVENGING:
        apply_scavenging(game, move)
    else:
        raise NotImplementedError("no move can be made in this phase")

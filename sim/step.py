"""The step machine: list the legal moves, apply one."""

from evobalance.sim.attack import apply_defence, apply_scavenging, list_defences, list_scavengers
from evobalance.sim.development import apply_development, list_development
from evobalance.sim.feeding import apply_feeding, list_feeding
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import DEFENCE, DEVELOPMENT, FEEDING, SCAVENGING


@kernel
def list_moves(game: Game) -> int:
    """Fill `game.moves`, and return their number: 0 only when the game is over."""
    count = 0
    if game.phase == FEEDING:
        count = list_feeding(game)
    elif game.phase == DEVELOPMENT:
        count = list_development(game)
    elif game.phase == DEFENCE:
        count = list_defences(game)
    elif game.phase == SCAVENGING:
        count = list_scavengers(game, game.to_move)
    game.move_count = count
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
    else:
        apply_scavenging(game, move)

"""Rule 7.2: who wins. Scores (7.1) are kept up as cards come and go."""

from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game, Player


@kernel
def _standing(player: Player) -> int:
    return (player.score << 32) + (player.tie_points << 20) + player.discards


@kernel
def win_share(game: Game, seat: int) -> float:
    """1, 0, or 1/k among k players who are level on points, tiebreak points and discards."""
    mine = _standing(game.players[seat])
    level = 0
    is_beaten = False
    for player in head(game.players, game.player_count):
        is_beaten |= _standing(player) > mine
        level += _standing(player) == mine
    return 0.0 if is_beaten else 1.0 / level

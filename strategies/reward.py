"""Turning scores into chances, with the same bits on every machine."""

from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game


@kernel
def decay(distance: float) -> float:
    """About exp(-distance), for a distance that is not negative. The C library's last bit varies by processor."""
    value = 1 / (1 + distance * (1 / 256))
    for _ in range(8):
        value *= value
    return value


@kernel
def _score_share(game: Game, seat: int, softness: float) -> float:
    best = total = 0.0
    for player in head(game.players, game.player_count):
        best = max(best, player.score)
    for player in head(game.players, game.player_count):
        total += decay((best - player.score) / softness)
    return decay((best - game.players[seat].score) / softness) / total


@kernel
def reward(game: Game, seat: int) -> float:
    """The win share, softened by the margins: a near miss teaches something too. It sums to 1 over the seats."""
    return 0.3 * win_share(game, seat) + 0.5 * _score_share(game, seat, 2.5) + 0.2 * _score_share(game, seat, 8.0)


@kernel
def softened_win(game: Game, seat: int, softness: float) -> float:
    """From the win share at 0 to `reward` at 1."""
    return softness * reward(game, seat) + (1 - softness) * win_share(game, seat)

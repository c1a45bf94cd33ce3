"""`random`: every legal move is as likely as any other."""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.record import Record
from evobalance.sim.rng import below, mix
from evobalance.sim.state import Game, Long


class NoMind(Record):
    unused: Long


@kernel
def draw_bits(game: Game) -> int:
    """The next random number of the player to move."""
    player = game.players[game.to_move]
    player.stream = mix(player.stream, 0)
    return player.stream


@kernel
def choose_at_random(game: Game, mind: NoMind) -> int:
    return below(draw_bits(game), game.move_count)

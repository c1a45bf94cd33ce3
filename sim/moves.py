"""A move, packed in one integer.

bits  0-7     8-15   16-23   24-39    40-55
      action  card   trait   animal   other (a second animal, or the fat to burn)
"""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game

CARD = 0xFF00
CARD_AND_TRAIT = 0xFFFFFF  # with the action


@kernel
def pack(action: int, animal: int, other: int) -> int:
    return action | animal << 24 | other << 40


@kernel
def with_card(card: int) -> int:
    return card << 8


@kernel
def with_trait(trait: int) -> int:
    return trait << 16


@kernel
def action_of(move: int) -> int:
    return move & 0xFF


@kernel
def card_of(move: int) -> int:
    return move >> 8 & 0xFF


@kernel
def trait_of(move: int) -> int:
    return move >> 16 & 0xFF


@kernel
def animal_of(move: int) -> int:
    return move >> 24 & 0xFFFF


@kernel
def other_of(move: int) -> int:
    return move >> 40 & 0xFFFF


@kernel
def offer(game: Game, count: int, move: int, is_legal: bool) -> int:
    """Add a move to the `count` listed so far, if it is legal. Writing it either way saves a branch."""
    game.moves[count & 0xFFFFFFFF] = move
    return count + is_legal


def unpack(move: int) -> tuple[int, int, int, int, int]:
    """Action, card, trait, animal and other, for Python."""
    move = int(move)
    return move & 0xFF, move >> 8 & 0xFF, move >> 16 & 0xFF, move >> 24 & 0xFFFF, move >> 40 & 0xFFFF


def repack(action: int, card: int, trait: int, animal: int, other: int) -> int:
    """The inverse of `unpack`."""
    return action | card << 8 | trait << 16 | animal << 24 | other << 40

"""A move, packed in one integer.

bits  0-7     8-15   16-23   24-39    40-55
      action  card   trait   animal   other (a second animal, or the fat to burn)
"""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game

_CARD, _TRAIT, _ANIMAL, _OTHER = 8, 16, 24, 40
_BYTE, _WORD = 0xFF, 0xFFFF


@kernel
def pack(action: int, animal: int, other: int) -> int:
    return action | animal << _ANIMAL | other << _OTHER


@kernel
def with_card(card: int) -> int:
    return card << _CARD


@kernel
def with_trait(trait: int) -> int:
    return trait << _TRAIT


@kernel
def without_card(move: int) -> int:
    return move & ~with_card(_BYTE)


@kernel
def action_of(move: int) -> int:
    return move & _BYTE


@kernel
def card_of(move: int) -> int:
    return move >> _CARD & _BYTE


@kernel
def trait_of(move: int) -> int:
    return move >> _TRAIT & _BYTE


@kernel
def animal_of(move: int) -> int:
    return move >> _ANIMAL & _WORD


@kernel
def other_of(move: int) -> int:
    return move >> _OTHER & _WORD


@kernel
def offer(game: Game, count: int, move: int, is_legal: bool) -> int:
    """Add a move to the `count` listed so far, if it is legal. Writing it either way saves a branch."""
    game.moves[count & 0xFFFFFFFF] = move
    return count + is_legal


def unpack(move: int) -> tuple[int, int, int, int, int]:
    """Action, card, trait, animal and other, for Python."""
    move = int(move)
    return move & _BYTE, move >> _CARD & _BYTE, move >> _TRAIT & _BYTE, move >> _ANIMAL & _WORD, move >> _OTHER & _WORD


def repack(action: int, card: int, trait: int, animal: int, other: int) -> int:
    """The inverse of `unpack`."""
    return action | card << _CARD | trait << _TRAIT | animal << _ANIMAL | other << _OTHER

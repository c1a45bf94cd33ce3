"""A move, packed in one integer.

bits     0-4     5-7       8-15  16-21  22-23  24-32   33-41   42-50    51-59  60
`use`    action  sentence  card  trait         animal  chosen  partner  piece  end
`choose` action  sentence  card  trait  ask    animal  chosen  answer   piece  end
others   action            card  trait         animal      other        piece

`other` is a second animal in bits 40 to 48, or the fat to burn in 40 to 55. `chosen` is an animal or a player,
`partner` the far end of a link that is used, and `piece` a trait card that is chosen or named. Those three are stored
plus one. `end` is set if the piece is a link that is taken from its second end.

`choose` has the action of `use`. It answers an ability that has begun: with the number of an alternative, or with any
of an animal, a piece and a card. Its `chosen` repeats that of the `use`. If the card is played, there is no piece, and
bits 60 to 62 are its `face`: the place of the trait among the card's, plus one.
"""

from evobalance.config.limits import MAX_ABILITIES, MAX_CARD_TRAITS, MAX_CARDS, MAX_TRAITS
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import BURN, NOBODY, USE

_SENTENCE, _CARD, _TRAIT, _ANIMAL, _CHOSEN, _OTHER, _PARTNER, _PIECE, _END = 5, 8, 16, 24, 33, 40, 42, 51, 60
_ACTIONS, _SENTENCES, _BYTE, _ID, _WORD = 0x1F, 0x7, 0xFF, 0x1FF, 0xFFFF

_ASK, _TRAITS = 22, 0x3F

NO_CARD = _BYTE  # in a `use`
FOR_THINGS, FOR_AN_OPTION, FOR_A_DISCARD = 1, 2, 3  # what a `choose` was asked

assert MAX_CARDS < _ID and MAX_ABILITIES <= _SENTENCES + 1 and MAX_TRAITS <= _TRAITS and MAX_CARD_TRAITS < 8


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
    return move & _ACTIONS


@kernel
def card_of(move: int) -> int:
    return move >> _CARD & _BYTE


@kernel
def trait_of(move: int) -> int:
    return move >> _TRAIT & _TRAITS


@kernel
def animal_of(move: int) -> int:
    return move >> _ANIMAL & _ID


@kernel
def other_of(move: int) -> int:
    return move >> _OTHER & _ID


@kernel
def fat_of(move: int) -> int:
    return move >> _OTHER & _WORD


@kernel
def pack_use(trait: int, sentence: int, animal: int, partner: int, chosen: int) -> int:
    chooser = USE | sentence << _SENTENCE | trait << _TRAIT | animal << _ANIMAL
    return chooser | partner + 1 << _PARTNER | chosen + 1 << _CHOSEN


@kernel
def with_ask(ask: int) -> int:
    return ask << _ASK


@kernel
def ask_of(move: int) -> int:
    """0 for any move but `choose`."""
    return move >> _ASK & 3


@kernel
def with_piece(piece: int) -> int:
    return piece + 1 << _PIECE


@kernel
def from_second_end(is_second: bool) -> int:
    return is_second << _END


@kernel
def far_end_of(game: Game, move: int) -> int:
    """Of the link that a `use` takes from an animal; otherwise NOBODY."""
    link = game.pieces[max(piece_of(move), 0)]
    if piece_of(move) == NOBODY or link.animal == link.partner:
        return NOBODY
    return link.animal if move >> _END & 1 else link.partner


@kernel
def with_face(place: int) -> int:
    return place + 1 << _END


@kernel
def trait_played(game: Game, move: int) -> int:
    """By a `choose`; otherwise NOBODY."""
    face = (move >> _END) * (piece_of(move) == NOBODY)
    return int(game.rules.cards[card_of(move)].traits[face - 1]) if face else NOBODY


@kernel
def sentence_of(move: int) -> int:
    return move >> _SENTENCE & _SENTENCES


@kernel
def chosen_of(move: int) -> int:
    return (move >> _CHOSEN & _ID) - 1


@kernel
def partner_of(move: int) -> int:
    return (move >> _PARTNER & _ID) - 1


@kernel
def piece_of(move: int) -> int:
    return (move >> _PIECE & _ID) - 1


@kernel
def offer(game: Game, count: int, move: int, is_legal: bool) -> int:
    """Add a move to the `count` listed so far, if it is legal. Writing it either way saves a branch."""
    game.moves[count & 0xFFFFFFFF] = move
    return count + is_legal


def unpack(move: int) -> tuple[int, int, int, int, int]:
    """Action, card, trait, animal and other, for Python."""
    move = int(move)
    other = move >> _OTHER & (_WORD if move & _ACTIONS == BURN else _ID)
    return move & _ACTIONS, move >> _CARD & _BYTE, move >> _TRAIT & _TRAITS, move >> _ANIMAL & _ID, other


def unpack_choices(move: int) -> tuple[int, int, int, int]:
    """Sentence, partner, chosen and piece, for Python."""
    partner, chosen, piece = ((int(move) >> shift & _ID) - 1 for shift in (_PARTNER, _CHOSEN, _PIECE))
    return int(move) >> _SENTENCE & _SENTENCES, partner, chosen, piece


def unpack_face(move: int) -> int:
    """The place among its card's traits of the one that a `choose` plays, or NOBODY."""
    return (int(move) >> _END) - 1 if unpack_choices(move)[3] == NOBODY else NOBODY


def unpack_ask(move: int) -> int:
    return int(move) >> _ASK & 3


def repack(action: int, card: int, trait: int, animal: int, other: int) -> int:
    """The inverse of `unpack`."""
    return action | card << _CARD | trait << _TRAIT | animal << _ANIMAL | other << _OTHER

"""A game as one record of flat arrays.

Every card is played at most once, so arrays of `MAX_CARDS` hold any legal table. Animals and pieces are never
reused: an id is an age, and a finished game still holds all that was played. Players are numbered from 0.
"""

from typing import Annotated, Any

import numpy as np

from evobalance.config.limits import MAX_CARD_KINDS, MAX_CARDS, MAX_LEGAL_MOVES, MAX_PLAYERS, MAX_TRAITS, MIN_PLAYERS
from evobalance.sim.jit.record import Record, check_width
from evobalance.sim.rulebook import Count, Flag, Rulebook, TraitMask
from evobalance.sim.vocabulary import ONCE_A_ROUND, POWERS, USES

MAX_ROUNDS = MAX_CARDS // MIN_PLAYERS + 2  # every deal gives each player a card
MAX_EVENTS = 8 * MAX_CARDS  # of one move
MAX_SCRIPTED_DICE = 100_000

Id = Annotated[int, np.uint16]  # unsigned, which spares Numba's test for a negative index
Total = Annotated[int, np.int32]
Stamp = Annotated[int, np.int32]  # a turn's or an attack's number: "used" needs no clearing
Long = Annotated[int, np.int64]


class Animal(Record, whole_lines=True):
    """What the bots read at every decision fills the first cache line."""

    owner: Id
    asleep: Flag
    poisoned: Flag
    food: Total
    fat: Total
    spent: Count  # those of ONCE_A_ROUND that it has used
    may_sleep_from: Count  # round

    # What its cards add up to; `animals.recount` builds these again.
    counts_as: TraitMask
    protected_unless: TraitMask
    hunts_only: TraitMask
    powers: Total
    need: Total
    stores: Total  # room for fat
    points: Total  # lost with it: itself, its traits and its links
    cards: Count  # trait cards, links included
    links: Count
    symbionts: Count
    kill_food: Annotated[int, np.int8]
    escape_faces: Annotated[int, np.int8]
    traits: TraitMask
    shed_food: Count
    scavenges: Count
    steals: Count
    grazes: Count

    id: Id
    burned: Total  # the part of `food` that was fat
    grazed_in: Stamp  # turn
    ran_in: Stamp  # attack
    mimicked_in: Stamp  # attack
    targeted_in: Stamp  # attack
    card: Count  # face down; NOBODY in a position that does not say
    newest_piece: Count  # starts the chain of its traits other than links
    born: Count  # the round
    died: Count
    fate: Count


check_width(Animal, "spent", ONCE_A_ROUND)
check_width(Animal, "powers", (1 << POWERS) - 1)
check_width(Animal, "traits", (1 << MAX_TRAITS) - 1)


class Piece(Record):
    """A card that was played as a trait."""

    trait: Id
    card: Count  # NOBODY in a position that does not say
    animal: Id  # of a link: the older end, or the symbiont
    partner: Id  # of a link: the other end; otherwise `animal` again
    previous: Count  # the animal's trait before this one
    played_by: Id
    played_in: Count  # round
    used_in: Stamp  # the turn in which the link last gave a token
    fate: Count
    removed: Flag  # it lies in the discards of its animal's owner
    offers_animal: Flag
    offers_partner: Flag


class Player(Record, whole_lines=True):
    barred: TraitMask  # traits that this seat may not play
    stream: Long  # this player's own random numbers
    score: Total
    discards: Total
    powers: Total  # of all their animals; during feeding it may still show those of the eaten
    usable: Total  # the same, less those that can give no more moves in this round
    hand_size: Count
    due: Count  # cards, during a deal
    plays_left: Count  # in this development
    kind_count: Count
    animal_count: Count
    link_count: Count
    blue_links: Count
    passed: Flag  # in development
    hand: Annotated[list[int], np.int16, (MAX_CARD_KINDS,)]  # copies of each kind
    kinds: Annotated[list[int], np.uint8, (MAX_CARD_KINDS + 1,)]  # those in hand, in no order
    place: Annotated[list[int], np.uint8, (MAX_CARD_KINDS,)]  # of each in `kinds`
    animals: Annotated[list[int], np.uint16, (MAX_CARDS,)]  # alive, oldest first
    links: Annotated[list[int], np.uint16, (MAX_CARDS,)]  # pieces, in the order played


class Draw(Record):
    """A place in the deck."""

    card: Annotated[int, np.uint8]
    player: Annotated[int, np.uint8]  # who drew it
    round: Count  # the round that it was dealt for; 1 is the opening hand


class Discard(Record):
    """A card that left a hand unplayed."""

    card: Annotated[int, np.uint8]
    player: Annotated[int, np.uint8]


class RoundStart(Record):
    scores: Annotated[list[int], np.int32, (MAX_PLAYERS,)]
    hands: Annotated[list[int], np.int16, (MAX_PLAYERS,)]
    animals: Annotated[list[int], np.int16, (MAX_PLAYERS,)]


class Event(Record):
    kind: Count
    subject: Count
    detail: Count
    amount: Total


class Game(Record):
    number: Long
    food_key: Long
    escape_stream: Long
    moves_made: Long
    move_count: Long  # as last listed
    turn: Stamp
    attacks_ended: Stamp
    attacks_before_round: Stamp
    bank: Total
    added_food: Total  # by traits on the table, at each roll
    scripted_dice: Total  # faces in `script`; NOBODY when the dice are random
    dice_used: Total  # past `scripted_dice`, the script has run out
    player_count: Id
    first: Id
    to_move: Id
    turn_player: Id  # in feeding; `to_move` differs while an attack is answered
    hunter: Id
    prey: Id
    animal_count: Id  # ever played
    living_count: Id
    piece_count: Id
    drawn: Id
    dealt: Id  # of the cards drawn, those that `hands.deal` gave to a hand
    deck_size: Id
    set_aside: Id  # cards that lie in `deck` past `deck_size`, and are never drawn
    discard_count: Id
    phase: Count
    round: Count  # from 1
    passes: Count  # development: players who are out; feeding: idle turns in a row
    event_count: Count
    last_round: Flag
    discarding: Flag  # development waits for hands to come down to the limit
    acted: Flag  # in this turn
    main_action_done: Flag
    nothing_to_steal: Flag  # no token has left an animal hungry in this feeding, so pirates need not look
    telling: Flag  # log the events of each move
    counting: Flag  # count `uses`

    # `table.copy_game` copies all of the above, and the used part of these.
    players: Annotated[list[Player], Player.DTYPE, (MAX_PLAYERS,)]
    animals: Annotated[list[Animal], Animal.DTYPE, (MAX_CARDS,)]
    living: Annotated[list[int], np.uint16, (MAX_CARDS,)]  # every player's animals, oldest first
    pieces: Annotated[list[Piece], Piece.DTYPE, (MAX_CARDS,)]
    deck: Annotated[list[Draw], Draw.DTYPE, (MAX_CARDS,)]  # top first
    discarded: Annotated[list[Discard], Discard.DTYPE, (MAX_CARDS,)]
    rounds: Annotated[list[RoundStart], RoundStart.DTYPE, (MAX_ROUNDS + 1,)]  # by round number
    script: Annotated[list[int], np.uint8, (MAX_SCRIPTED_DICE,)]

    # No part of the position.
    rules: Annotated[Rulebook, Rulebook.DTYPE]
    stop_flag: Long  # the address of a byte that another thread sets
    last_move: Long
    uses: Annotated[Any, np.int64, (MAX_TRAITS, USES)]  # summed over games, until the reader clears them
    picked: Annotated[list[int], np.uint16, (MAX_CARDS + 1,)]  # scratch, for some animals
    events: Annotated[list[Event], Event.DTYPE, (MAX_EVENTS,)]
    moves: Annotated[list[int], np.int64, (MAX_LEGAL_MOVES + 1,)]  # `moves.offer` writes one past the count

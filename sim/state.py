"""A game as one record of flat arrays.

Arrays of `MAX_CARDS` hold any legal table, as cards come back to a hand only while there is room. Animals and pieces
are never reused: an id is an age, and a finished game still holds all that was played. Players are numbered from 0.
"""

from typing import Annotated, Any

import numpy as np

from evobalance.config.limits import (
    MAX_ABILITIES,
    MAX_CARD_KINDS,
    MAX_CARDS,
    MAX_COUNTERS,
    MAX_LASTING,
    MAX_LEGAL_MOVES,
    MAX_PLAYERS,
    MAX_TRAITS,
    MAX_WAITING,
    MIN_PLAYERS,
)
from evobalance.sim.abilities.rows import Row
from evobalance.sim.jit.record import Record, check_width
from evobalance.sim.rulebook import Count, Flag, Rulebook, TraitMask
from evobalance.sim.vocabulary import CAPS, DONE, EATS_LINKED_RED, MEETINGS, ONCE_A_ROUND, USES

MAX_ROUNDS = MAX_CARDS // MIN_PLAYERS + 2  # every deal gives each player a card
MAX_EVENTS = 64 * MAX_CARDS  # of one move; any more are not told
MAX_TASKS = MAX_WAITING + 64  # once nothing more can trigger, the ability in hand adds only a few
SECRETS = MAX_CARDS  # a face-down trait is the piece of this number plus its animal's, so no other number betrays it
STAND_INS = MAX_CARDS - MAX_PLAYERS  # plus a seat: the animal and the piece that hold the game's own sentences for it
ON_PIECES, ON_PLAYERS = MAX_CARDS, MAX_CARDS + SECRETS + MAX_CARDS  # among the holders of counters; animals come first
NO_PLAYER = MAX_PLAYERS  # whose discard
MAX_SCRIPTED_DICE = 100_000
_SENTENCES = (SECRETS + MAX_CARDS) * MAX_ABILITIES
NOTES = (Rulebook.DTYPE["rows"].shape[0], DONE + Row.DTYPE["steps"].shape[0])  # by row, and what is noted

Id = Annotated[int, np.uint16]  # unsigned, which spares Numba's test for a negative index
Byte = Annotated[int, np.uint8]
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
check_width(Animal, "powers", EATS_LINKED_RED)
check_width(Animal, "traits", (1 << MAX_TRAITS) - 1)


class Marks(Record):
    """What card text has done to an animal. Under rules with no such text it is never read or written."""

    ignoring: TraitMask  # like `laid`, as `lasting.lay` put it there
    laid: Total  # states that last for a time, but for those that go with its own cards

    # As `standing.refresh` last found them.
    standing: Total  # states
    off: TraitMask  # it cannot use these
    granted: TraitMask  # it counts as having these
    closed: TraitMask  # it cannot be given these
    closed_to_others: TraitMask  # than its owner
    bans: Total
    need_shift: Total
    points_shift: Total
    appetite: Total  # tokens that it may eat beyond its need
    beyond: Total  # the part of `Animal.need` that makes room for them: see `animals.room_beyond`

    bonus: Total  # the part of that shift that counts
    outwitted: Count  # the piece that it named in this round, or NOBODY
    attacks: Count  # spent in this round
    hunts: Count  # attacks that it has made in this round, spent or given back
    kills: Count  # in this round
    under: Count  # cards
    red: Count  # tokens of its food, at most: see `animals.red_on`
    is_taken: Flag  # its card has gone back to a hand
    was_fed: Flag
    is_born: Flag  # from the deck, and not played
    has_secret: Flag  # it was put down with a face-down trait
    is_turned: Flag


class Piece(Record):
    """A card that was played as a trait."""

    trait: Byte
    played_by: Byte
    card: Count  # NOBODY in a position that does not say
    animal: Id  # of a link: the older end, or the symbiont
    partner: Id  # of a link: the other end; otherwise `animal` again
    previous: Count  # the animal's trait before this one
    played_in: Byte  # round
    is_taken: Flag  # it has gone back to a hand, and is another piece if it is played again
    used_in: Stamp  # the turn in which the link last gave a token
    left_in: Stamp  # turn
    states: Total  # that it has laid on its own animal, until the round ends; SLEEPS for sleep
    offers_animal: Id  # a bit for each open chain of links in which it does
    offers_partner: Id
    fate: Byte
    removed: Flag  # it lies loose, or in the discards of its animal's owner
    is_loose: Flag
    is_spare: Flag  # its card is that of an animal, which was turned over; or it has none


check_width(Piece, "played_in", MAX_ROUNDS)


class Held(Record):
    """A row of the rules, on a card in play. Each end of a link may hold it."""

    standing: Long  # as in the row, like `trigger`
    trigger: Byte
    watches_itself: Flag  # its trigger is about its own animal
    row: Id
    piece: Id
    animal: Id


class Lasting(Record):
    """A standing effect on one animal or player, for a time."""

    traits: TraitMask  # that it is about
    amount: Total
    attack: Stamp  # that it is for, or 0
    row: Count
    place: Count  # among the row's steps
    piece: Count  # that it came from, like `animal`
    animal: Count
    subject: Count
    whom: Count  # the one animal that it holds against, or NOBODY
    until: Count  # the last round
    turn_of: Count  # the seat whose next turn ends it, or NOBODY
    is_waiting: Flag  # for the next round
    is_bound: Flag  # it is lost with its card


class Counters(Record):
    of: Annotated[list[int], np.uint8, (MAX_COUNTERS,)]  # by name


class UseCounter(Record):
    """How often one sentence of one card has been used."""

    period: Stamp  # the turn or round that `in_period` is about
    attack: Stamp  # in which it last was
    round: Count
    in_period: Count
    in_round: Count


class Task(Record):
    """Something on the agenda. For an ability, it also says whom its words mean."""

    ignored: TraitMask  # of an attack that waits, like `attack` and `spared`
    attack: Stamp
    spared: Count
    seat: Count
    count: Total  # of tokens, cards or players; of links, the chain's bit
    kind: Count
    step: Count  # of an ability: NOBODY while it waits
    cursor: Count  # the next animal or player, in a step that is for each
    row: Count
    piece: Count
    animal: Count
    attacker: Count
    target: Count
    that: Count
    that_piece: Count
    actor: Count  # the player that its trigger is about
    chosen: Count
    chosen_piece: Count
    card: Count
    played: Count  # of a part: the trait as which `card` is played
    die: Count  # or the sum of two; 0 until it is rolled
    subject: Count  # the animal that the step in hand happens to; `seat` is its owner, or the step's player
    chooser: Count  # who is asked to `choose`
    picked: Count  # the animal that they last did
    option: Count  # the alternative that is taken; 0 until that is known
    newborn: Count
    parent: Count  # of a part: the place on the agenda of its ability
    is_part: Flag  # it is just one step, for one subject or chooser
    is_deciding: Flag  # among the alternatives
    is_posthumous: Flag  # it resolves although its card has gone
    is_kill: Flag  # of a meal


class Player(Record, whole_lines=True):
    barred: TraitMask  # traits that this seat may not play
    stolen: TraitMask  # printed on the cards that came to this hand other than from the deck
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
    tie_points: Count
    passed: Flag  # in development
    bans: Byte  # from card text, as `standing.refresh` last found them
    hand: Annotated[list[int], np.int16, (MAX_CARD_KINDS,)]  # copies of each kind
    kinds: Annotated[list[int], np.uint8, (MAX_CARD_KINDS + 1,)]  # those in hand, in no order
    place: Annotated[list[int], np.uint8, (MAX_CARD_KINDS,)]  # of each in `kinds`
    animals: Annotated[list[int], np.uint16, (MAX_CARDS,)]  # alive, oldest first
    links: Annotated[list[int], np.uint16, (MAX_CARDS,)]  # pieces, in the order played


class Draw(Record):
    """A place in the deck."""

    card: Byte
    player: Byte  # who drew it
    round: Count  # the first in which it could be played
    stage: Byte  # as was known before it was seen
    is_birth: Flag  # or it went to no hand in some other way


class Discard(Record):
    """A card that is out of play, and was not played."""

    card: Byte
    player: Byte  # who may look at it
    under: Count  # the animal; while that lives, the card is no discard
    taker: Count  # of a card that is being passed round, which is no discard either; otherwise NOBODY


class RoundStart(Record):
    scores: Annotated[list[int], np.int32, (MAX_PLAYERS,)]
    hands: Annotated[list[int], np.int16, (MAX_PLAYERS,)]
    animals: Annotated[list[int], np.int16, (MAX_PLAYERS,)]


class Event(Record):
    kind: Count
    subject: Count
    detail: Count
    amount: Total
    other: Count
    thing: Count
    step: Count  # of an effect: see `Game.step_told`
    holder: Count


class Game(Record):
    number: Long
    food_seed: Long
    escape_stream: Long
    moves_made: Long
    work: Long  # on card text: see `abilities/budget.py`
    refusal: Long  # the `id` of what `budget.charge` calls
    move_count: Long  # as last listed
    listening: Long  # a bit for each trigger among `held`
    standing: Long  # the same for standing effects
    food_faces: Long  # for each face, a byte that says how many of the food dice show it
    ignored: TraitMask  # in the attack in hand, like `spared` and `named`
    turn: Stamp  # plays, rolls and extinctions count as turns too
    attacks_begun: Stamp
    open_attack: Stamp  # its number, or 0 once it has ended
    attacks_before_round: Stamp
    event_count: Total
    bank: Total
    added_food: Total  # by traits on the table, at each roll
    stocked: Total  # put in the bank by abilities since feeding last ended
    scripted_dice: Total  # faces in `script`; NOBODY when the dice are random
    dice_used: Total  # past `scripted_dice`, the script has run out
    player_count: Id
    first: Id
    to_move: Id
    mover: Id  # who moves once the agenda is empty
    turn_player: Id  # outside a turn, the first player
    hunter: Id
    prey: Id
    animal_count: Id  # ever played
    living_count: Id
    piece_count: Id
    drawn: Id
    dealt: Id  # of the cards drawn, those that `hands.take_top_card` recorded
    deck_size: Id
    set_aside: Id  # cards that lie in `deck` past `deck_size`, and are never drawn
    discard_count: Id
    held_count: Id
    task_count: Id
    triggered_count: Id
    chain_count: Id  # of links, open
    loose_count: Id
    lasting_count: Id
    put_back: Id  # cards that have gone back into the deck
    taken_back: Id  # pieces that have gone back to a hand
    food_roll: Count  # the dice and the table's bonus
    spared: Count  # the trait whose defence is ignored, or NOBODY
    named: Count  # the piece that is ignored, or NOBODY
    phase: Count
    stage: Count  # the phase once the agenda is empty
    round: Count  # from 1
    passes: Count  # development: players who are out; feeding: idle turns in a row
    last_round: Flag
    in_turns: Flag  # of feeding
    at_extinction: Flag
    acted: Flag  # in this turn
    main_action_done: Flag
    is_last_turn: Flag  # of this feeding, by card text
    took_action: Flag  # in this turn of development, in place of a card
    nothing_to_steal: Flag  # no token has left an animal hungry in this feeding, so pirates need not look
    has_reached_cap: Flag  # MAX_USES or MAX_WAITING, in this game
    telling: Flag  # log the events of each move
    counting: Flag  # count `uses`, `meetings`, `notes` and `capped`

    # `table.copy_game` copies all of the above, and the used part of these.
    players: Annotated[list[Player], Player.DTYPE, (MAX_PLAYERS,)]
    animals: Annotated[list[Animal], Animal.DTYPE, (MAX_CARDS,)]
    living: Annotated[list[int], np.uint16, (MAX_CARDS,)]  # every player's animals, oldest first
    pieces: Annotated[list[Piece], Piece.DTYPE, (SECRETS + MAX_CARDS,)]
    deck: Annotated[list[Draw], Draw.DTYPE, (MAX_CARDS,)]  # top first
    discarded: Annotated[list[Discard], Discard.DTYPE, (MAX_CARDS,)]
    rounds: Annotated[list[RoundStart], RoundStart.DTYPE, (MAX_ROUNDS + 1,)]  # by round number
    tasks: Annotated[list[Task], Task.DTYPE, (MAX_TASKS,)]  # the agenda; the last is done first
    marks: Annotated[list[Marks], Marks.DTYPE, (MAX_CARDS,)]  # by animal
    held: Annotated[list[Held], Held.DTYPE, (2 * MAX_CARDS * MAX_ABILITIES,)]
    use_counters: Annotated[list[UseCounter], UseCounter.DTYPE, (_SENTENCES,)]  # by piece, then sentence
    lasting: Annotated[list[Lasting], Lasting.DTYPE, (MAX_LASTING + 1,)]  # the last is scratch
    counters: Annotated[list[Counters], Counters.DTYPE, (ON_PLAYERS + MAX_PLAYERS,)]  # by holder
    unplayable: Annotated[list[int], np.int64, (MAX_PLAYERS,)]  # traits, by seat, like `Player.bans`
    unplayable_on: Annotated[Any, np.int64, (MAX_PLAYERS, MAX_PLAYERS)]  # the same, by seat and by the animal's owner
    is_put_back: Annotated[list[int], np.uint8, (MAX_CARDS,)]  # by place in the deck, if any card is
    script: Annotated[list[int], np.uint8, (MAX_SCRIPTED_DICE,)]

    # No part of the position.
    rules: Annotated[Rulebook, Rulebook.DTYPE]
    stop_flag: Long  # the address of a byte that another thread sets
    last_move: Long
    step_told: Long  # the effect in hand: its row times `rows.MAX_STEPS`, plus its place
    holder_told: Long  # the animal whose sentence that is, for an effect that lasts
    uses: Annotated[Any, np.int64, (MAX_TRAITS, USES)]  # summed over games, until the reader clears them
    meetings: Annotated[Any, np.int64, (MEETINGS, MAX_TRAITS, MAX_TRAITS)]  # likewise
    notes: Annotated[Any, np.int64, NOTES]  # likewise
    capped: Annotated[list[int], np.int64, (CAPS,)]  # for each cap, the traits that reached it, until the tally
    came_back: Annotated[list[int], np.int32, (MAX_CARD_KINDS,)]  # to be played again, until the tally
    picked: Annotated[list[int], np.uint16, (MAX_CARDS + 1,)]  # scratch, for some animals
    triggered: Annotated[list[Task], Task.DTYPE, (MAX_WAITING,)]  # on their way to the agenda
    scene: Annotated[Task, Task.DTYPE]  # scratch, to test a standing effect
    trial: Annotated[Task, Task.DTYPE]  # scratch, to test a trigger or a use
    probes: Annotated[list[Task], Task.DTYPE, (3,)]  # scratch: see `abilities/asking.py`
    namings: Annotated[list[int], np.int16, (MAX_TRAITS + 1,)]  # scratch: see `shelter.list_namings`
    unpaid: Annotated[list[Animal], Animal.DTYPE, (1,)]  # scratch, for an animal whose cost is tried
    next_marks: Annotated[list[Marks], Marks.DTYPE, (MAX_CARDS,)]  # scratch
    events: Annotated[list[Event], Event.DTYPE, (MAX_EVENTS,)]
    moves: Annotated[list[int], np.int64, (MAX_LEGAL_MOVES + 1,)]  # `moves.offer` writes one past the count

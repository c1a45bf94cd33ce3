"""The bot's record: its rows, what it has read from the rules, and what it sees at one decision."""

from typing import Annotated

import numpy as np

from evobalance.config.limits import (
    MAX_ABILITIES,
    MAX_CARD_KINDS,
    MAX_CARDS,
    MAX_LEGAL_MOVES,
    MAX_PLAYERS,
    MAX_TESTS,
    MAX_TRAITS,
)
from evobalance.sim.jit.lanes import Rows
from evobalance.sim.jit.lines import LINE, SETS
from evobalance.sim.jit.record import WIDTH, Record
from evobalance.sim.rulebook import Flag, TraitMask
from evobalance.sim.state import Animal, Byte, Long, Task, Total
from evobalance.strategies.network.inputs import DIETS, PERILS, SLACKS
from evobalance.strategies.network.weighing import Network, TracingNetwork

Number = Annotated[float, np.float64]
Herd = Annotated[int, np.int64]  # a bit for each of the oldest living animals, by its place in `Game.living`

MAX_GOALS = 16
MAX_LOCKS = 6  # any more are seen only in the legal moves
UNKNOWN = -1
HERD_SIZE = 62
BODIES = 3  # for an animal as the actor, as the target, and in the chances to win
SIZES, COVERS = 5, 9
MOST_STAKE = 40
GAP_REACH = 128  # quarters of a point, either way


class Guise(Record):
    """How an animal or a trait stands to the *locks*, the traits that attacks depend on. Each has a bit."""

    needs: Byte  # of its attacker
    keys: Byte  # that it has
    hunts_only: Byte
    is_closed: Flag  # no key will do


class Seen(Record, whole_lines=True):
    """An animal. `digest.py` fills the first fields, and the survey the rest."""

    line: Annotated[list[int], np.uint8, (LINE,)]  # the start of its record, as it was then
    traits: TraitMask
    stamp: Long  # the round and its place among the living
    bit: Herd
    owner: Byte
    wanted: Total  # red tokens
    size: Byte  # see `fates.py`, for the next three too
    cover: Byte
    prey: Byte
    ration: Total
    working: TraitMask  # its traits, but for what card text has switched off or granted
    banned: TraitMask  # these cannot join it
    guise: Annotated[Guise, Guise.DTYPE]
    lack: Total
    short: Total  # that, less its fat
    bodies: Annotated[list[int], np.int32, (BODIES,)]  # what each of `Bot.bodies` was summed for
    answers: Byte  # to an attack, up to two

    has_goal: Flag
    partners: Byte  # its bucket of `inputs.PARTNERS`
    diet: Byte
    peril: Byte
    stake: Number  # the points that are lost with it, those to come included
    for_starving: Number  # the points that its cards pay if it does
    for_dying: Number
    fed: Number  # the chance, like the next
    spared: Number  # by hunters
    expected: Number  # of its stake, what should see the round out


class Place(Record):
    """A place among the living, with what its animal has added to the sums."""

    hunger: Long
    animal: Total
    owner: Total
    guise: Long


class Tiers(Record, whole_lines=True):
    """The animals that make at least so good a meal, from the first tier on."""

    herds: Annotated[list[int], np.int64, (SETS,)]


class Side(Record, whole_lines=True):
    """A player."""

    animals: Herd
    hunger: Long  # in 20 bits each: the red tokens that it wants, those that it could take, and its unfed points
    queue: Long  # see `fates.py`
    wanted: Total  # red tokens, to be fed
    slack: Total  # once it has them
    first_diet: Total  # in `food_odds`
    first_peril: Total  # in `escape_odds`
    playable: Total  # cards
    loss: Total  # quarters of a point, in this round
    prospect: Total  # the same
    pending: Total  # the same, from plans


class Host(Record):
    """An animal on which my traits are tried."""

    animal: Long
    fitting: TraitMask


class Means(Record):
    """The cards that can bring a count up."""

    traits: TraitMask
    share: Number  # of the deck


class Plan(Record):
    """What a row of the rules pays its owner."""

    size: Number  # in points, each time
    size_per: Number  # more, for each that it counts
    times_a_round: Number  # 0 if it pays once
    share: Number  # of its size that is as good as points on the table
    per_step: Annotated[int, np.int8]
    kind: Byte
    tested: Byte  # a bit for each of its tests that can be made at any time
    counts_hand: Flag
    counts_herd: Flag  # and so any animal of mine can change it
    counts_bodies: Flag  # a card or a token on an animal can
    can_change: Flag
    must_save: Flag  # for its cost, in counters, fat or cards underneath
    is_sought: Flag  # it pays for its animal's death, and may pay more than that costs
    needs_hunter: Flag  # of its owner's, to bring that about
    killers: Byte  # whose hunters make it pay
    growth: Number  # of what its trait gathers, in a round
    any_means: TraitMask
    means: Annotated[list[Means], Means.DTYPE, (MAX_TESTS + 1,)]  # for each test, and last for a hunter


class Goal(Record):
    """A plan of mine that my move may bring nearer. One in my hand is tried on the animal that suits it best."""

    row: Long
    animal: Long
    is_held: Flag
    gap: Long  # this and the next two as things stand
    way: Long
    size: Number


class Bot(Network, whole_lines=True):
    ends: Annotated[Rows, np.float32, (MAX_CARDS, WIDTH)]  # each animal's signals, as the far end of a link
    host_signals: Annotated[Rows, np.float32, (MAX_CARDS, WIDTH)]  # the table's and its own
    bodies: Annotated[Rows, np.float32, (BODIES * MAX_CARDS, WIDTH)]  # the signals of its digest
    seen: Annotated[list[Seen], Seen.DTYPE, (MAX_CARDS + 1,)]
    sides: Annotated[list[Side], Side.DTYPE, (MAX_PLAYERS,)]
    saved: Annotated[list[Animal], Animal.DTYPE, (2,)]  # while a card or a token is tried on them
    spent: Annotated[list[int], np.int64, (2,)]  # the traits of those cards, which count as gone from my hand
    # By a set of locks: the animals that need no other keys; that have all these; that hunt by no other.
    opened: Annotated[list[int], np.int64, (1 << MAX_LOCKS,)]
    keyed: Annotated[list[int], np.int64, (1 << MAX_LOCKS,)]
    content: Annotated[list[int], np.int64, (1 << MAX_LOCKS,)]
    places: Annotated[list[Place], Place.DTYPE, (MAX_CARDS,)]
    hosts: Annotated[list[Host], Host.DTYPE, (MAX_CARDS + 1,)]
    guises: Annotated[list[Guise], Guise.DTYPE, (MAX_TRAITS,)]
    plain_tiers: Annotated[Tiers, Tiers.DTYPE]  # but for card text
    tiers: Annotated[Tiers, Tiers.DTYPE]
    edition: Long  # of the rows; a new one makes every digest stale
    place_count: Long
    ready: Herd  # to hunt
    unsheltered: Herd
    outmatching: Herd  # safe from a hunter with as many cards
    me: Long
    leader: Long  # the opponent who should end best
    second_prospect: Long
    deals: Long  # left, in quarters
    open: Herd  # nothing but locks keeps a hunter off these
    hunters: Herd
    hunted: Herd  # an opposing hunter reaches these
    hunted_twice: Herd
    favourites: Herd  # some opposing hunter has no better prey
    shielded: Herd  # text or flight may keep a hunter off these
    hunters_traits: TraitMask
    held_traits: TraitMask  # that I may play
    host_count: Long
    twins: Long  # among the hosts
    goal_count: Long
    planned: Number  # the points that the move being weighed brings by way of plans
    means: TraitMask  # of all my goals
    has_planned: Flag  # in the last survey, which has left its marks on the animals
    move_count: Long
    lock_count: Long
    mean_roll: Long
    bank: Long  # as it is or should be, from the first bucket of slack
    first_diet: Long  # in `food_odds`
    per_opponent: Long  # 256ths of three opponents
    reaching: TraitMask  # these change who can attack whom
    feeding: TraitMask  # these change how an animal is fed
    narrowing: Long  # locks
    planning: TraitMask  # these have a plan
    protecting: TraitMask  # their text keeps hunters off their animal
    scene: Annotated[Task, Task.DTYPE]
    goals: Annotated[list[Goal], Goal.DTYPE, (MAX_GOALS,)]
    plans: Annotated[list[Plan], Plan.DTYPE, (MAX_TRAITS * MAX_ABILITIES,)]
    ways: Annotated[list[int], np.uint8, (256,)]  # by count, and by whether it must fall
    gap_buckets: Annotated[list[int], np.uint8, (2 * GAP_REACH,)]
    tier_of: Annotated[list[int], np.uint8, (MOST_STAKE + 1,)]
    food_odds: Annotated[list[float], np.float32, (2 * SLACKS * SIZES * DIETS,)]  # the first is whether it is rolled
    escape_odds: Annotated[list[float], np.float32, (3 * COVERS * (PERILS + 1),)]  # the first is the cards to come
    chances: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    card_worths: Annotated[list[float], np.float32, (MAX_CARD_KINDS,)]  # of keeping each that I hold
    prices: Annotated[list[float], np.float32, (MAX_TRAITS,)]  # the least such worth of a card with the trait
    moves: Annotated[list[int], np.int64, (MAX_LEGAL_MOVES + 1,)]  # those judged; a trait's is without its card
    worths: Annotated[list[float], np.float32, (MAX_LEGAL_MOVES + 1,)]


class TracingBot(TracingNetwork, Bot, whole_lines=True):
    """It begins as a `Bot` does, so that the kernel which plays serves it too."""

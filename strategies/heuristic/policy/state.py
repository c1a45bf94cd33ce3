"""A heuristic bot's weights, and its scratch space for one decision."""

from typing import Annotated

import numpy as np

from evobalance.config.limits import (
    MAX_BANK,
    MAX_CARD_KINDS,
    MAX_CARDS,
    MAX_LEGAL_MOVES,
    MAX_PLAYERS,
    MAX_TRAITS,
)
from evobalance.sim.jit.lanes import Rows
from evobalance.sim.jit.record import WIDTH, Record
from evobalance.sim.rulebook import Count, Flag
from evobalance.sim.state import Long, Total
from evobalance.strategies.network.weighing import Network, TracingNetwork

Number = Annotated[float, np.float64]
Single = Annotated[float, np.float32]

DANGER, HUNT, FOOD = 1, 2, 4  # the parts of an outlook


class Outlook(Record, whole_lines=True):
    """How an animal should fare in this round."""

    seen_in: Long  # the decision that this was worked out for
    weighed_in: Long  # the weighing that filled its row of `PolicyState.bodies`
    partnered_in: Long  # likewise `PolicyState.partners`
    fed_chance: Number
    softness: Number  # the chance that some carnivore's attack would kill it
    danger: Number  # the same for those that can attack it today
    wanted: Total  # red tokens
    threats: Count
    prey: Count
    best_prey: Total  # points
    has_own_prey: Flag  # a lesser animal of its owner's, as a last resort

    # `standings.rank_players` fills these.
    meal_chance: Single  # that it is fed, after those of its owner's animals that are worth more for each token
    risk: Single  # that it is eaten, given what else the carnivores could take
    menace: Single  # the points that it should take from me
    quarry: Single  # the stake of its best prey


class Side(Record, whole_lines=True):
    """One player's place at the table."""

    counts_as: Long  # the traits on their animals
    queue: Long  # see `bank.line_up`
    place: Total  # in the queue for the bank
    wanted: Total  # red tokens, for need
    appetite: Total  # red tokens that they will take
    unfed_points: Total
    playable: Total  # cards that they may still play in this round
    standing: Total  # eighths of a point, with cards and animals counted in

    # `standings.rank_players` fills these.
    hunger_loss: Single  # points that should starve
    attack_loss: Single  # and be eaten
    prospect: Single  # points at the end of the game, but for what all will gain alike
    chance: Single  # to win
    share: Single  # of my opponents' chances; 0 for me
    fed_chance: Single  # of all their animals
    distance: Single  # from my left, as a share of the table
    idle_hunters: Total  # points of hungry carnivores that have no prey


class Opponents(Record):
    """My opponents, taken together."""

    counts_as: Long  # the same, of those who may yet make carnivores of them
    wanted: Long
    unfed_points: Long
    playable: Long
    most_playable: Long
    playing: Long  # how many have a card to play
    hunters: Long
    powers: Long


class Ledger(Record):
    """The steps of one use of card text, added up. Most fields are those of `effects.Using`."""

    gain: Number
    loss: Number
    help: Number
    harm: Number
    cards: Number
    births: Number
    scores: Number
    bank: Number
    spares: Number
    has_upside: Flag


class PolicyState(Network, whole_lines=True):
    bodies: Annotated[Rows, np.float32, (MAX_CARDS, WIDTH)]  # each animal's signals, weighed
    partners: Annotated[Rows, np.float32, (MAX_CARDS, WIDTH)]  # the same, as the second animal of a move
    outlooks: Annotated[list[Outlook], Outlook.DTYPE, (MAX_CARDS,)]
    sides: Annotated[list[Side], Side.DTYPE, (MAX_PLAYERS,)]
    opponents: Annotated[Opponents, Opponents.DTYPE]
    ledger: Annotated[Ledger, Ledger.DTYPE]
    decision: Long
    weighing: Long  # a decision's first is all, unless it is traced
    me: Long
    leader: Long  # the opponent who stands best
    front_runner: Long  # the one who should end best
    hunter_count: Long
    move_count: Long
    whole_queue: Long  # see `bank.line_up`
    held_traits: Long  # printed on the cards in my hand, and not barred
    held_counts_as: Long  # what those count as
    rounds_left: Number
    next_is_last: Number  # the chance that the next round is the last
    per_opponent: Number  # one over their number
    food_each: Number  # the mean roll, for each player
    guards: Annotated[list[int], np.int64, (MAX_CARDS,)]  # of `Game.living`, by place
    meals: Annotated[list[int], np.int32, (MAX_CARDS,)]  # likewise: the points that an attack would take
    stakes: Annotated[list[float], np.float32, (MAX_CARDS,)]  # likewise: those of them that matter
    lures: Annotated[list[float], np.float32, (MAX_CARDS,)]  # likewise: how much it tempts one carnivore
    food_odds: Annotated[list[float], np.float32, (MAX_BANK + 2,)]  # that the dice give at least so many tokens
    card_worths: Annotated[list[float], np.float32, (MAX_CARD_KINDS,)]  # of keeping each that I hold
    prices: Annotated[list[float], np.float32, (MAX_TRAITS,)]  # the least such worth of a card with the trait
    moves: Annotated[list[int], np.int64, (MAX_LEGAL_MOVES + 1,)]  # those judged; a trait's is without its card
    worths: Annotated[list[float], np.float32, (MAX_LEGAL_MOVES,)]
    hunters: Annotated[list[int], np.uint16, (MAX_CARDS + 1,)]  # that can still attack
    changes: Annotated[list[int], np.uint8, (MAX_TRAITS,)]  # which parts of an outlook each trait may change
    holds_hunter: Flag
    plans_hunts: Flag  # it has a use for `holds_hunter`
    reads_signals: Flag  # a bot of named weights alone is spared them, and the standings


class TracingState(TracingNetwork, PolicyState, whole_lines=True):
    """It begins as a `PolicyState` does, so that the kernel which plays serves it too."""

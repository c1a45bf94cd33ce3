"""A heuristic bot's weights, and its scratch space for one decision."""

from functools import cache, lru_cache
from typing import Annotated

import numpy as np

from evobalance.config.in_play import without_spares
from evobalance.config.limits import MAX_BANK, MAX_CARD_KINDS, MAX_CARDS, MAX_LEGAL_MOVES, MAX_PLAYERS, MAX_TRAITS
from evobalance.config.rules import Dice, Rules
from evobalance.sim.jit.kernel import inlined, kernel, only_for
from evobalance.sim.jit.lanes import Lanes, Rows, combine, row_of, write_floats
from evobalance.sim.jit.record import WIDTH, Record
from evobalance.sim.rulebook import Count, Flag
from evobalance.sim.state import Long, Total
from evobalance.strategies.features.printed import Matrix, write_rows
from evobalance.strategies.policy.layout import PREPARING, PROVIDING, ROW_COUNT

Number = Annotated[float, np.float64]

TRACE_SIZE = 1 << 18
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


class Side(Record, whole_lines=True):
    """One player's place at the table."""

    keys: Long  # traits on their animals
    queue: Long  # see `bank.line_up`
    place: Total  # in the queue for the bank
    wanted: Total  # red tokens, for need
    appetite: Total  # red tokens that they will take
    unfed_points: Total
    playable: Total  # cards that they may still play in this round
    standing: Total  # eighths of a point, with cards and animals counted in


class Rivals(Record):
    """My opponents, taken together."""

    keys: Long  # traits on the animals of those who may yet make carnivores of them
    wanted: Long
    unfed_points: Long
    playable: Long
    most_playable: Long
    playing: Long  # how many have a card to play
    hunters: Long
    powers: Long


class PolicyState(Record, whole_lines=True):
    rows: Annotated[Rows, np.float32, (ROW_COUNT, WIDTH)]
    bodies: Annotated[Rows, np.float32, (MAX_CARDS, WIDTH)]  # each animal's signals, weighed
    partners: Annotated[Rows, np.float32, (MAX_CARDS, WIDTH)]  # the same, as the second animal of a move
    outlooks: Annotated[list[Outlook], Outlook.DTYPE, (MAX_CARDS,)]
    sides: Annotated[list[Side], Side.DTYPE, (MAX_PLAYERS,)]
    rivals: Annotated[Rivals, Rivals.DTYPE]
    decision: Long
    weighing: Long  # a decision's first is all, unless it is traced
    me: Long
    leader: Long  # the opponent who stands best
    hunter_count: Long
    move_count: Long
    whole_queue: Long  # see `bank.line_up`
    held_traits: Long  # printed on the cards in my hand, and not barred
    held_keys: Long  # what those count as
    rounds_left: Number
    next_is_last: Number  # the chance that the next round is the last
    per_rival: Number  # one over their number
    guards: Annotated[list[int], np.int64, (MAX_CARDS,)]  # of `Game.living`, by place
    meals: Annotated[list[int], np.int32, (MAX_CARDS,)]  # likewise: the points that an attack would take
    food_odds: Annotated[list[float], np.float32, (MAX_BANK + 2,)]  # that the dice give at least so many tokens
    card_worths: Annotated[list[float], np.float32, (MAX_CARD_KINDS,)]  # of keeping each that I hold
    prices: Annotated[list[float], np.float32, (MAX_TRAITS,)]  # the least such worth of a card with the trait
    moves: Annotated[list[int], np.int64, (MAX_LEGAL_MOVES + 1,)]  # those judged; a trait's is without its card
    worths: Annotated[list[float], np.float32, (MAX_LEGAL_MOVES,)]
    hunters: Annotated[list[int], np.uint16, (MAX_CARDS + 1,)]  # that can still attack
    changes: Annotated[list[int], np.uint8, (MAX_TRAITS,)]  # which parts of an outlook each trait may change
    holds_hunter: Flag
    plans_hunts: Flag  # it has a use for `holds_hunter`
    has_judgement: Flag  # without it, signals change nothing and are not read


class TracingState(PolicyState, whole_lines=True):
    """While `tracing`, it keeps every weighed number with its row, for tuning to learn from."""

    tracing: Flag
    traced: Long
    trace_rows: Annotated[list[int], np.uint16, (TRACE_SIZE,)]
    trace_values: Annotated[list[float], np.float32, (TRACE_SIZE,)]


@cache
def _food_odds(dice: Dice) -> Matrix:
    ways = np.ones(1, object)
    for _ in range(dice.count):
        ways = np.convolve(ways, np.ones(6, object))
    at_least = [1.0] * (dice.count + dice.bonus) + list(ways[::-1].cumsum()[::-1] / 6**dice.count)
    return np.array(at_least + [0.0] * (MAX_BANK + 2 - len(at_least)), np.float32)


def write_policy(policy: PolicyState, matrix: Matrix, rules: Rules, players: int) -> None:
    write_rows(policy.rows, matrix, rules)
    policy.has_judgement = bool(matrix[:, 1:].any())
    policy.per_rival = 1 / (players - 1)
    policy.plans_hunts = policy.has_judgement or bool(matrix[PREPARING:PROVIDING].any())
    np.copyto(np.asarray(policy.food_odds), _food_odds(rules.food_for(players)))
    np.asarray(policy.changes)[: len(rules.traits)] = _changes(rules)


@lru_cache(maxsize=128)
def _changes(rules: Rules) -> list[int]:
    named = {name for trait in without_spares(rules) for name in trait.protected_unless + trait.hunts_only}
    changes = []
    for trait in rules.traits:
        guards = trait.protected_unless or trait.protected_when or trait.poisons or trait.link == "protects"
        defends = trait.escape_on is not None or trait.shed_food is not None or trait.mimics or trait.evades
        hunts = trait.kill_food is not None or trait.hunts_only or named & {trait.name, *trait.counts_as}
        eats = trait.extra_food or trait.sleeps or trait.forages or trait.link in ("blue", "protects")
        changes.append(DANGER * bool(guards or defends) | HUNT * bool(hunts) | FOOD * bool(eats))
    return changes


@inlined
def weigh(policy: PolicyState, row: int, values: tuple[float, ...]) -> Lanes:
    _trace(policy, row, values)
    return combine(policy.rows, row, values)


@inlined
def weigh_one(policy: PolicyState, row: int) -> Lanes:
    _trace(policy, row, (1.0,))
    return row_of(policy.rows, row)


@only_for(TracingState)
def _trace(policy: TracingState, row: int, values: tuple[float, ...]) -> None:
    if policy.tracing:
        write_floats(policy.trace_values, policy.traced, values)
        _finish_trace(policy, row, len(values))


@kernel
def _finish_trace(policy: TracingState, row: int, count: int) -> None:
    """Give the values just written their rows, and leave out the zeros."""
    start = end = policy.traced
    for place in range(count):
        value = policy.trace_values[start + place]
        policy.trace_rows[end], policy.trace_values[end] = row + place, value
        end += value != 0
    policy.traced = end

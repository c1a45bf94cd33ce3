"""After each game, gives each of the actor's decisions its advantage (GAE), and backpropagates it by hand."""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes, Rows, row_of, scaled, set_row, where_positive, zeros
from evobalance.sim.loop import MOVE_CAP, Seats, play_on
from evobalance.sim.state import Game
from evobalance.sim.table import start_game
from evobalance.strategies.policy.layout import FIRST_EFFECT, HELD_CARD, STRENGTH
from evobalance.strategies.policy.state import TracingState
from evobalance.strategies.reward import reward
from evobalance.strategies.training.actor import Actor, Sample


@kernel
def play_rollouts(game: Game, seats: Seats, actor: Actor, seed: int, first: int, end: int) -> None:
    """The deciders move round the table from game to game."""
    for number in range(first, end):
        actor.sample_count = actor.policy.traced = actor.critic.traced = 0
        start_game(game, seed, number)
        if not play_on(game, seats, MOVE_CAP):
            return
        _backpropagate(game, actor)
        for seat in range(game.player_count - 1, 0, -1):
            one, other = seats.deciders[seat], seats.deciders[seat - 1]
            one.code, one.data, other.code, other.data = other.code, other.data, one.code, one.data


@kernel
def _backpropagate(game: Game, actor: Actor) -> None:
    """Backwards through the game, with the lambda-return of each seat as its target."""
    for seat in range(game.player_count):
        actor.targets[seat] = reward(game, seat)
    for index in range(actor.sample_count - 1, -1, -1):
        sample = actor.samples[index]
        if sample.weight > 0:
            advantage = actor.targets[sample.seat] - sample.estimates[sample.seat]
            _backprop_policy(actor, sample, sample.weight * (advantage + actor.entropy_bonus * sample.surprisal))
        for seat in range(game.player_count):
            error = actor.targets[seat] - sample.estimates[seat]
            if sample.trains_critic:
                _backprop_critic(actor, sample.players[seat], sample.players[seat + 1], error)
            actor.targets[seat] = sample.estimates[seat] + actor.gae_lambda * error


@kernel
def _backprop_policy(actor: Actor, sample: Sample, weight: float) -> None:
    parts = sample.parts
    table = _sum_trace(actor.policy, parts[0], parts[1])
    for_table = zeros()
    for part in range(1, 5):
        sign = 1 if part in (1, 4) else -1  # a move is worth its gain less its card; the other move counts against
        for_table += _backprop_move(actor, table, parts[part], parts[part + 1], sign * weight)
    _spread(actor.policy, actor.gradient, parts[0], parts[1], for_table)


@kernel
def _backprop_move(actor: Actor, signals: Lanes, start: int, end: int, weight: float) -> Lanes:
    """Back through `worth_of`. Returns the gradient of the summed signals."""
    policy = actor.policy
    effects = zeros()
    for place in range(start, end):
        segment = scaled(row_of(policy.rows, policy.trace_rows[place]), policy.trace_values[place])
        if FIRST_EFFECT <= policy.trace_rows[place] < HELD_CARD:
            effects += segment
        else:
            signals = signals + segment
    for_effects = where_positive(signals, scaled(signals, weight))
    for_signals = where_positive(signals, scaled(effects, weight))
    for place in range(start, end):
        is_effect = FIRST_EFFECT <= policy.trace_rows[place] < HELD_CARD
        _spread(policy, actor.gradient, place, place + 1, for_effects if is_effect else for_signals)
    return for_signals


@kernel
def _backprop_critic(actor: Actor, start: int, end: int, error: float) -> None:
    critic, gradient = actor.critic, actor.critic_gradient
    signals = _sum_trace(critic, start, end)
    set_row(gradient, STRENGTH, row_of(gradient, STRENGTH) + where_positive(signals, scaled(signals, error)))
    _spread(critic, gradient, start, end, where_positive(signals, scaled(row_of(critic.rows, STRENGTH), error)))


@kernel
def _sum_trace(policy: TracingState, start: int, end: int) -> Lanes:
    total = scaled(row_of(policy.rows, policy.trace_rows[start]), policy.trace_values[start])
    for place in range(start + 1, end):
        total += scaled(row_of(policy.rows, policy.trace_rows[place]), policy.trace_values[place])
    return total


@kernel
def _spread(policy: TracingState, gradient: Rows, start: int, end: int, lanes: Lanes) -> None:
    for place in range(start, end):
        row = policy.trace_rows[place]
        set_row(gradient, row, row_of(gradient, row) + scaled(lanes, policy.trace_values[place]))

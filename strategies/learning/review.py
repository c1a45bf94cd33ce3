"""After each game, marks the pupil's decisions and adds up the gradients."""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes, Rows, row_of, scaled, set_row, where_positive, zeros
from evobalance.sim.loop import MOVE_CAP, Seats, play_on
from evobalance.sim.state import Game
from evobalance.sim.table import start_game
from evobalance.strategies.layout import FIRST_EFFECT, HELD_CARD, STRENGTH
from evobalance.strategies.learning.pupil import Lesson, Pupil
from evobalance.strategies.mind import Tracer
from evobalance.strategies.odds import reward


@kernel
def practise(game: Game, seats: Seats, pupil: Pupil, seed: int, first: int, end: int) -> None:
    """The deciders move round the table from game to game."""
    for number in range(first, end):
        pupil.lesson_count = pupil.mind.traced = pupil.critic.traced = 0
        start_game(game, seed, number)
        if not play_on(game, seats, MOVE_CAP):
            return
        _review(game, pupil)
        for seat in range(game.player_count - 1, 0, -1):
            one, other = seats.deciders[seat], seats.deciders[seat - 1]
            one.code, one.data, other.code, other.data = other.code, other.data, one.code, one.data


@kernel
def _review(game: Game, pupil: Pupil) -> None:
    """Backwards through the game, with the lambda-return of each seat as its target."""
    for seat in range(game.player_count):
        pupil.targets[seat] = reward(game, seat)
    for index in range(pupil.lesson_count - 1, -1, -1):
        lesson = pupil.lessons[index]
        if lesson.weight > 0:
            advantage = pupil.targets[lesson.seat] - lesson.estimates[lesson.seat]
            _teach_bot(pupil, lesson, lesson.weight * (advantage + pupil.curiosity * lesson.surprise))
        for seat in range(game.player_count):
            error = pupil.targets[seat] - lesson.estimates[seat]
            if lesson.teaches_critic:
                _teach_critic(pupil, lesson.players[seat], lesson.players[seat + 1], error)
            pupil.targets[seat] = lesson.estimates[seat] + pupil.patience * error


@kernel
def _teach_bot(pupil: Pupil, lesson: Lesson, mark: float) -> None:
    parts = lesson.parts
    table = _sum_trace(pupil.mind, parts[0], parts[1])
    for_table = zeros()
    for part in range(1, 5):
        sign = 1 if part in (1, 4) else -1  # a move is worth its gain less its card; the other move counts against
        for_table += _teach_move(pupil, table, parts[part], parts[part + 1], sign * mark)
    _spread(pupil.mind, pupil.gradient, parts[0], parts[1], for_table)


@kernel
def _teach_move(pupil: Pupil, signals: Lanes, start: int, end: int, mark: float) -> Lanes:
    """Back through `worth_of`. Returns the gradient of the summed signals."""
    mind = pupil.mind
    effects = zeros()
    for place in range(start, end):
        term = scaled(row_of(mind.rows, mind.trace_rows[place]), mind.trace_values[place])
        if FIRST_EFFECT <= mind.trace_rows[place] < HELD_CARD:
            effects += term
        else:
            signals = signals + term
    for_effects = where_positive(signals, scaled(signals, mark))
    for_signals = where_positive(signals, scaled(effects, mark))
    for place in range(start, end):
        is_effect = FIRST_EFFECT <= mind.trace_rows[place] < HELD_CARD
        _spread(mind, pupil.gradient, place, place + 1, for_effects if is_effect else for_signals)
    return for_signals


@kernel
def _teach_critic(pupil: Pupil, start: int, end: int, error: float) -> None:
    critic, gradient = pupil.critic, pupil.critic_gradient
    signals = _sum_trace(critic, start, end)
    set_row(gradient, STRENGTH, row_of(gradient, STRENGTH) + where_positive(signals, scaled(signals, error)))
    _spread(critic, gradient, start, end, where_positive(signals, scaled(row_of(critic.rows, STRENGTH), error)))


@kernel
def _sum_trace(mind: Tracer, start: int, end: int) -> Lanes:
    total = scaled(row_of(mind.rows, mind.trace_rows[start]), mind.trace_values[start])
    for place in range(start + 1, end):
        total += scaled(row_of(mind.rows, mind.trace_rows[place]), mind.trace_values[place])
    return total


@kernel
def _spread(mind: Tracer, gradient: Rows, start: int, end: int, lanes: Lanes) -> None:
    for place in range(start, end):
        row = mind.trace_rows[place]
        set_row(gradient, row, row_of(gradient, row) + scaled(lanes, mind.trace_values[place]))

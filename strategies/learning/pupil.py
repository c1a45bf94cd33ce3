"""The pupil: a heuristic bot that picks its moves by lot, the better ones more often, and notes what it saw."""

from typing import Annotated

import numpy as np

from evobalance.config.limits import MAX_CARDS, MAX_LEGAL_MOVES, MAX_PLAYERS
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.lanes import Lanes, Rows, row_of
from evobalance.sim.jit.record import WIDTH, Record
from evobalance.sim.moves import action_of, card_of
from evobalance.sim.rng import fraction
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Game, Long
from evobalance.sim.vocabulary import DEVELOPMENT, PASS, PLAY_ANIMAL
from evobalance.strategies.chance import draw_bits
from evobalance.strategies.developing import judge_play
from evobalance.strategies.heuristic import judge_all, judged_move
from evobalance.strategies.judging_cards import judge_card, judge_new_animal, judge_stopping
from evobalance.strategies.judging_feeding import judge_feeding_move
from evobalance.strategies.layout import ROW_COUNT, STRENGTH
from evobalance.strategies.learning.critic import notice_player
from evobalance.strategies.mind import TRACE_SIZE, Number, Tracer
from evobalance.strategies.noticing import notice_table, worth_of
from evobalance.strategies.odds import decay

MAX_LESSONS = 4096  # of one game; later decisions are made, but teach nothing
SHARPNESS = 2.0  # a move worth one more is e^2 times as likely

_FAINT = 0.15  # a lesson that weighs less is kept by lot, at this weight
_CRITIC_SHARE = 0.25  # of the positions; neighbours teach it much the same
_TRACE_MARGIN = 8 * MAX_CARDS  # more than one decision can add


class Lesson(Record):
    """One decision. Its marks point into the traces."""

    seat: Long
    weight: Number  # 0 if the moves were not traced
    surprise: Number  # how much less likely the choice was than is usual here
    # Where five parts begin and end: the table; the chosen move and its card; another move and its card.
    parts: Annotated[list[int], np.int64, (6,)]
    teaches_critic: Flag
    players: Annotated[list[int], np.int64, (MAX_PLAYERS + 1,)]
    estimates: Annotated[list[float], np.float64, (MAX_PLAYERS,)]


class Pupil(Record):
    gradient: Annotated[Rows, np.float32, (ROW_COUNT, WIDTH)]
    critic_gradient: Annotated[Rows, np.float32, (ROW_COUNT, WIDTH)]
    mind: Annotated[Tracer, Tracer.DTYPE]
    critic: Annotated[Tracer, Tracer.DTYPE]
    curiosity: Number  # the reward for surprise, which keeps it trying other moves
    patience: Number  # lambda: the share of a decision's mark that waits for what comes later
    lesson_count: Long
    targets: Annotated[list[float], np.float64, (MAX_PLAYERS,)]
    lessons: Annotated[list[Lesson], Lesson.DTYPE, (MAX_LESSONS,)]
    odds: Annotated[list[float], np.float64, (MAX_LEGAL_MOVES,)]


@kernel
def choose_and_note(game: Game, pupil: Pupil) -> int:
    mind = pupil.mind
    if not judge_all(game, mind):
        return mind.moves[0]
    most = mind.worths[0]
    for index in range(mind.move_count):
        most = max(most, mind.worths[index])
    total = mean = 0.0
    for index in range(mind.move_count):
        pupil.odds[index] = decay(SHARPNESS * (most - mind.worths[index]))
        total += pupil.odds[index]
        mean += pupil.odds[index] * mind.worths[index]
    chosen = _draw(game, pupil, total)

    if pupil.lesson_count < MAX_LESSONS and max(mind.traced, pupil.critic.traced) + _TRACE_MARGIN < TRACE_SIZE:
        lesson = pupil.lessons[pupil.lesson_count]
        pupil.lesson_count += 1
        lesson.seat = game.to_move
        lesson.surprise = SHARPNESS * (mean / total - mind.worths[chosen])
        _note_estimates(game, pupil, lesson)
        _note_moves(game, pupil, lesson, chosen, total)
    return judged_move(game, mind, chosen)


@kernel
def _draw(game: Game, pupil: Pupil, total: float) -> int:
    left = fraction(draw_bits(game)) * total
    index = 0
    while index + 1 < pupil.mind.move_count and left >= pupil.odds[index]:
        left -= pupil.odds[index]
        index += 1
    return index


@kernel
def _note_moves(game: Game, pupil: Pupil, lesson: Lesson, chosen: int, total: float) -> None:
    """The gradient of log p(chosen) is (1 - p) times that of its worth less the mean of the others'.

    One other move, drawn by its chance, stands for that mean.
    """
    mind = pupil.mind
    rest = total - pupil.odds[chosen]
    lesson.weight = rest / total
    if lesson.weight < _FAINT:
        lesson.weight = _FAINT if fraction(draw_bits(game)) * _FAINT < lesson.weight else 0.0
    if lesson.weight > 0:
        pupil.odds[chosen] = 0.0
        other = _draw(game, pupil, rest)
        mind.tracing = True
        lesson.parts[0] = mind.traced
        table = notice_table(game, mind)
        lesson.parts[1] = mind.traced
        for part in (2, 4):
            move = judged_move(game, mind, chosen if part == 2 else other)
            _trace_move(game, mind, table, move)
            lesson.parts[part] = mind.traced
            if game.phase == DEVELOPMENT and action_of(move) != PASS:
                judge_card(game, mind, table, card_of(move))
            lesson.parts[part + 1] = mind.traced
        mind.tracing = False


@kernel
def _trace_move(game: Game, mind: Tracer, table: Lanes, move: int) -> None:
    mind.weighing += 1
    if game.phase != DEVELOPMENT:
        judge_feeding_move(game, mind, table, move)
    elif action_of(move) == PASS:
        judge_stopping(game, mind, table)
    elif action_of(move) == PLAY_ANIMAL:
        judge_new_animal(game, mind, table)
    else:
        judge_play(game, mind, table, move)


@kernel
def _note_estimates(game: Game, pupil: Pupil, lesson: Lesson) -> None:
    critic = pupil.critic
    critic.tracing = lesson.teaches_critic = fraction(draw_bits(game)) < _CRITIC_SHARE
    lesson.players[0] = critic.traced
    strongest = -np.inf
    for seat in range(game.player_count):
        lesson.estimates[seat] = worth_of(row_of(critic.rows, STRENGTH), notice_player(game, pupil.mind, critic, seat))
        lesson.players[seat + 1] = critic.traced
        strongest = max(strongest, lesson.estimates[seat])
    total = 0.0
    for seat in range(game.player_count):
        lesson.estimates[seat] = decay(strongest - lesson.estimates[seat])
        total += lesson.estimates[seat]
    for seat in range(game.player_count):
        lesson.estimates[seat] /= total

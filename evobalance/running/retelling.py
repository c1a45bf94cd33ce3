"""One game of a job, played a move at a time so that its story can be written."""

from typing import NamedTuple

from evobalance.running.pool import Stop
from evobalance.running.seating import seating
from evobalance.sim.loop import Seats, play_on, write_deciders
from evobalance.sim.table import new_game
from evobalance.sim.tally.counters import blank_tally
from evobalance.sim.tally.game import tally_game
from evobalance.stats.setting import Array
from evobalance.stats.tables.striking import Striking, record_sums, striking_games
from evobalance.stats.tables.sums import block_rows
from evobalance.store.job import Job
from evobalance.stories.board import Board
from evobalance.stories.recording import Recorder
from evobalance.stories.story import Json
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.network.judging import Chances


class Retold(NamedTuple):
    story: Json
    rows: dict[str, Array]  # as a run would store them
    records: list[Striking]  # this game's own


def retell(job: Job, number: int, stop: Stop, most_moves: int) -> Retold | None:
    """None if the game is longer than `most_moves`, or was stopped."""
    order = seating(job, number, 1)
    callbacks = [make_decider(bot, job.rules, job.players) for bot in job.bots]
    seats = Seats.new()
    write_deciders(seats.deciders, [callbacks[bot] for bot in order[0]])
    game = new_game(job.rules, job.players, stop)
    game.counting = True
    recorder = Recorder.of_new_game(Board(game, job.rules), job.seed, number)
    judge = Chances(job.rules, job.players)
    chances, is_over = [judge.of(game)], False
    while not is_over:
        is_over = play_on(game, seats, 1)
        if stop[0] or game.moves_made > most_moves:
            return None
        recorder.note_move()
        chances.append(judge.of(game))

    strategies = [job.names[bot] for bot in order[0]]
    story = recorder.story(game=number, seed=job.seed, strategies=strategies, chances=chances)
    tally = blank_tally(job.rules, job.players, 1, number)
    tally_game(game, tally, 0)
    return Retold(story, block_rows(job.setting, tally, order, number), striking_games(record_sums(tally, number)))

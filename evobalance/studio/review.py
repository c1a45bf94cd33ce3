"""The moves of a finished game that cost the person most, against what `master` would have done."""

import math
from typing import NamedTuple

import numpy as np

from evobalance.config.limits import MAX_CARD_KINDS
from evobalance.sim.loop import MOVE_CAP, Seats, play_on, write_deciders
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game
from evobalance.sim.step import apply_move
from evobalance.sim.table import copy_game, new_game
from evobalance.stories.story import Json
from evobalance.strategies.search.determinize import determinize
from evobalance.studio.match import Match, Record
from evobalance.studio.moves import move_json

FIRST_WORLDS, SECOND_WORLDS = 32, 320  # in which each pair of moves is played out: to choose, and then to measure
LOOKED_AT_TWICE, SHOWN = 6, 3


class _Choice(NamedTuple):
    position: Game
    moves: tuple[int, int]  # the person's, and master's
    about: Json


def costly_moves(record: Record) -> list[Json]:
    """`expert` plays both moves out, in worlds that the person could not tell apart. So hindsight has no part."""
    match, choices = Match(record), []
    for board, move in match.replay():
        better = match.masters_move()
        if board.notation.write(better) != board.notation.write(move):
            position = new_game(match.rules, match.players)
            copy_game(board.game, position)
            played, instead = (move_json(board, one)["words"] for one in (move, better))
            about = {"round": board.game.round, "step": match.steps + 1, "played": played, "instead": instead}
            choices.append(_Choice(position, (move, better), about))
    expert, seats, world = match.decider("expert"), Seats.new(), new_game(match.rules, match.players)
    write_deciders(seats.deciders, [expert] * match.players)
    unseen = np.zeros(MAX_CARD_KINDS, np.int16)

    def outcome(choice: _Choice, move: int, number: int) -> float:
        copy_game(choice.position, world)
        determinize(world, unseen, record.seed, number)  # type: ignore[arg-type]
        apply_move(world, move)
        play_on(world, seats, MOVE_CAP)
        return 100 * win_share(world, match.seat)

    def cost(choice: _Choice, worlds: range) -> tuple[float, float]:
        gaps = [
            outcome(choice, choice.moves[1], number) - outcome(choice, choice.moves[0], number) for number in worlds
        ]
        return float(np.mean(gaps)), 2 * float(np.std(gaps, ddof=1)) / math.sqrt(len(gaps))

    choices.sort(key=lambda choice: -cost(choice, range(FIRST_WORLDS))[0])
    costs = [(*cost(one, range(FIRST_WORLDS, FIRST_WORLDS + SECOND_WORLDS)), one) for one in choices[:LOOKED_AT_TWICE]]
    clear = [
        one.about | {"cost": round(mean), "margin": round(margin)} for mean, margin, one in costs if mean > margin + 1
    ]
    return sorted(clear, key=lambda found: -found["cost"])[:SHOWN]

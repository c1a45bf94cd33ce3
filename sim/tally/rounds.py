"""Tallying the course of a game: who led when, and when the cards were played."""

import numpy as np
from numpy.typing import NDArray

from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game, RoundStart
from evobalance.sim.tally.cards import was_played
from evobalance.sim.tally.counters import HAND_BANDS, LEAD_BANDS, SITUATION_ROUNDS, TIMING_ROUNDS, Counters
from evobalance.sim.vocabulary import NOBODY


@kernel
def _top_two(game: Game, start: RoundStart) -> tuple[int, int, int]:
    """The two highest scores, and the player who is alone in the lead, or NOBODY."""
    best = second = leader = 0
    for seat in range(0, game.player_count):  # from 0, so that seats are signed, like NOBODY
        score = start.scores[seat]
        leader = seat if score > best else leader
        second = max(second, min(best, score))
        best = max(best, score)
    return best, second, leader if best > second else NOBODY


@kernel
def tally_lead(game: Game, counts: Counters, wins: NDArray[np.float64]) -> None:
    """The lead stays with a player until another holds it alone. The final score is its last chance to change."""
    holder = leader = NOBODY
    changes = deficit = 0
    for number in range(2, game.round + 1):
        start = game.rounds[number]
        best, _, leader = _top_two(game, start)
        changes += (leader != NOBODY) & (holder != NOBODY) & (leader != holder)
        holder = holder if leader == NOBODY else leader
        for seat in range(game.player_count):
            deficit = max(deficit, (best - start.scores[seat]) * (wins[seat] > 0))
    counts["lead_changes"] = changes + (holder != NOBODY and not counts["tied"] and wins[holder] == 0)
    counts["deficit_overcome"] = deficit
    counts["late_leader"] = leader != NOBODY
    counts["late_upset"] = leader != NOBODY and wins[leader] == 0

    wiped_out = 0  # a bit for each seat
    for animal in head(game.animals, game.animal_count):
        if 0 < animal.died < game.round:
            wiped_out |= (game.rounds[animal.died + 1].animals[animal.owner] == 0) << animal.owner
    counts["wipe_out"] = wiped_out != 0
    for seat in range(game.player_count):
        counts["comeback"] += wins[seat] * (wiped_out >> seat & 1)


@kernel
def tally_timing(game: Game, counts: Counters, timing: Counters) -> None:
    late = plays = 0
    for animal in head(game.animals, game.animal_count):
        if was_played(game, animal.id):
            timing[min(game.round - animal.born, TIMING_ROUNDS - 1)]["plays"] += 1
            late, plays = late + (animal.born == game.round), plays + 1
    for piece in head(game.pieces, game.piece_count):
        if not piece.is_spare:
            timing[min(game.round - piece.played_in, TIMING_ROUNDS - 1)]["plays"] += 1
            late, plays = late + (piece.played_in == game.round), plays + 1
    counts["plays"] = plays
    counts["last_round_plays"] = late


@kernel
def tally_situations(game: Game, situations: Counters, timing: Counters, wins: NDArray[np.float64]) -> None:
    for number in range(1, game.round + 1):
        start, rounds_after = game.rounds[number], game.round - number
        best, second, leader = _top_two(game, start)
        stage = timing[min(rounds_after, TIMING_ROUNDS - 1)]
        stage["players"] += game.player_count
        if leader != NOBODY:
            stage["leaders"] += 1
            stage["leader_wins"] += wins[leader]
        for seat in range(game.player_count):
            stage["hand"] += start.hands[seat]
            stage["score"] += start.scores[seat]
            if rounds_after < SITUATION_ROUNDS:
                lead = start.scores[seat] - (second if seat == leader else best)
                situation = situations[rounds_after, _band(LEAD_BANDS, lead), _band(HAND_BANDS, start.hands[seat])]
                situation["players"] += 1
                situation["wins"] += wins[seat]


@kernel
def _band(starts: tuple[int, ...], value: int) -> int:
    band = 0
    for start in starts:
        band += value >= start
    return band

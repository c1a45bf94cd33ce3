"""Reading a finished game onto its block's tally."""

import numpy as np
from numpy.typing import NDArray

from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.scoring import win_share
from evobalance.sim.state import Game
from evobalance.sim.tally.animals import tally_animals, tally_builds, tally_giants
from evobalance.sim.tally.cards import (
    tally_card_plays,
    tally_draws,
    tally_hosts,
    tally_meetings,
    tally_trait_plays,
    tally_undrawn,
    tally_uses,
)
from evobalance.sim.tally.counters import Counters, Tally
from evobalance.sim.tally.rounds import tally_lead, tally_situations, tally_timing
from evobalance.sim.tally.sentences import tally_notes, tally_sentences


@kernel
def tally_game(game: Game, tally: Tally, row: int) -> None:
    """Call it for each row in turn, with games that were played with `counting` on."""
    batch, counts, wins = tally.batch[row], tally.games[row], tally.wins[row]
    for seat in range(game.player_count):
        tally.scores[row, seat] = game.players[seat].score
        wins[seat] = win_share(game, seat)

    _tally_result(game, counts, wins)
    tally_lead(game, counts, wins)
    tally_timing(game, counts, tally.timing[batch])
    tally_situations(game, tally.situations[batch], tally.timing[batch], wins)

    tally_draws(game, tally, row)
    tally_undrawn(game, tally.cards[batch])
    tally_trait_plays(game, tally.traits[batch], tally.played[row], wins)
    tally_card_plays(game, tally.cards[batch], tally.card_uses[batch], tally.players_of, wins)
    tally_hosts(game, tally.traits[batch], tally.given)
    if row + 1 == len(tally.batch) or tally.batch[row + 1] != batch:
        tally_uses(game, tally.traits[batch])
    if game.rules.has_abilities:
        tally_sentences(game, tally.capped[row])
    if row + 1 == len(tally.batch):
        tally_meetings(game, tally.meetings)
        tally_notes(game, tally.notes)

    tally_animals(game, counts)
    tally_giants(game, counts, tally.giants[batch], wins)
    if row < tally.build_games:
        tally_builds(game, tally.builds, tally.build_index, row, wins)


@kernel
def _tally_result(game: Game, counts: Counters, wins: NDArray[np.float64]) -> None:
    counts["games"] = 1
    counts["players"] = game.player_count
    counts["rounds"] = game.round
    counts["moves"] = game.moves_made

    best = second = total = 0
    for player in head(game.players, game.player_count):
        second = max(second, min(best, player.score))
        best = max(best, player.score)
        total += player.score
    counts["score"] = total
    counts["winning_score"] = best
    counts["margin"] = best - second
    counts["tied"] = best == second
    for seat in range(game.player_count):
        if 0 < wins[seat] < 1:
            counts["shared_win"] = 1

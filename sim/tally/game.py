"""Reading a finished game onto its block's tally sheet."""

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
from evobalance.sim.tally.rounds import tally_lead, tally_situations, tally_timing
from evobalance.sim.tally.sheet import Counters, Sheet


@kernel
def tally_game(game: Game, sheet: Sheet, row: int) -> None:
    """Call it for each row in turn, with games that were played with `counting` on."""
    batch, counts, wins = sheet.batch[row], sheet.games[row], sheet.wins[row]
    for seat in range(game.player_count):
        sheet.scores[row, seat] = game.players[seat].score
        wins[seat] = win_share(game, seat)

    _tally_result(game, counts, wins)
    tally_lead(game, counts, wins)
    tally_timing(game, counts, sheet.timing[batch])
    tally_situations(game, sheet.situations[batch], sheet.timing[batch], wins)

    tally_draws(game, sheet, row)
    tally_undrawn(game, sheet.cards[batch])
    tally_trait_plays(game, sheet.traits[batch], sheet.played[row], wins)
    tally_card_plays(game, sheet.cards[batch], sheet.card_uses[batch], sheet.players_of, wins)
    tally_hosts(game, sheet.traits[batch], sheet.given)
    if row + 1 == len(sheet.batch) or sheet.batch[row + 1] != batch:
        tally_uses(game, sheet.traits[batch])
    if row + 1 == len(sheet.batch):
        tally_meetings(game, sheet.meetings)

    tally_animals(game, counts)
    tally_giants(game, counts, sheet.giants[batch], wins)
    if row < sheet.build_games:
        tally_builds(game, sheet.builds, sheet.build_index, row, wins)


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

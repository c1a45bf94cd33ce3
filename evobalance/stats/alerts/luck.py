"""What the luck of the deal does to a player's lead: for pairs of traits, and for the chance of a very large lead.

A player's *surprise* of a trait is the copies that they drew, less those that they could expect at each draw. It is
pure chance, however well they were doing, so whatever goes with it is caused by it. Their *lead* is their score over
the mean of the others'.
"""

import numpy as np

from evobalance.sim.tally.counters import Tally
from evobalance.stats.alerts.examples import ranked
from evobalance.stats.setting import Array, Setting, Sums

BATCHES = 16  # of a block, for the errors
LEAD_STEP, LEAD_BANDS = 2, 64
LOWEST_LEAD = -40  # the first and last band hold all beyond them
_BEST_PLAYERS = 48  # of a block, among whom games are picked to show


def luck_sums(setting: Setting, tally: Tally, first_game: int) -> Sums:
    games, players = tally.scores.shape
    carries = setting.carries.astype(np.float32)
    surprise = (tally.surprise[0] + tally.surprise[1] + tally.surprise[2]).reshape(games * players, -1) @ carries
    scores = tally.scores.astype(np.float32)
    leads = (scores - (scores @ np.full(players, 1 / players, np.float32))[:, None]).ravel() * (players / (players - 1))
    covariance, played = surprise.T @ surprise, (tally.played.reshape(surprise.shape) > 0).astype(np.float32)
    sums = {
        "luck_covariance": covariance,
        "luck_together": played.T @ played,
        **_product_sums(surprise, covariance, scores.ravel() if players == 2 else leads, players),
        **_lead_sums(surprise, leads),
    }
    best = np.argsort(-leads, kind="stable")[:_BEST_PLAYERS]
    ranks, has = ranked(leads[best], first_game + best // players), played[best] > 0
    examples = (ranks[:, None, None] * (has[:, :, None] & has[:, None, :])).max(axis=0)
    return {name: values.astype(float) for name, values in sums.items()} | {"best_pair_games": examples}


def _product_sums(surprise: Array, covariance: Array, outcome: Array, players: int) -> Sums:
    """For the regression on the product of two surprises, once the surprises themselves are taken out.

    What one player draws the others do not, so their products are alike, and a lead shows only the part that differs.
    With two players no part does, so the outcome is then the player's own score.
    """
    rows, traits = surprise.shape
    outcome = outcome - outcome.mean()
    slopes = np.linalg.lstsq(covariance.astype(float), outcome @ surprise, rcond=1e-5)[0]
    weighted = surprise * (outcome - surprise @ slopes.astype(np.float32))[:, None]
    size = -(-rows // players // BATCHES) * players
    products = np.stack([weighted[at : at + size].T @ surprise[at : at + size] for at in range(0, rows, size)])
    squares = surprise * surprise
    spread = squares.T @ squares - covariance**2 / rows
    if players > 2:
        seated = surprise.reshape(-1, players, traits)
        shared = seated[:, 0] * seated[:, 1]
        spread = spread - players * (shared.T @ shared) + (seated[:, 0].T @ seated[:, 0]) ** 2 * players**2 / rows
    return {
        "luck_products": np.stack([products.sum(axis=0), (products**2).sum(axis=0)]),
        "luck_batches": np.array(len(products)),
        "luck_spread": spread,
    }


def _lead_sums(surprise: Array, leads: Array) -> Sums:
    bands = np.clip((leads - LOWEST_LEAD) // LEAD_STEP, 0, LEAD_BANDS - 1).astype(np.intp)
    is_in = np.zeros((len(leads), LEAD_BANDS), np.float32)
    is_in[np.arange(len(leads)), bands] = 1
    return {"luck_leads": np.bincount(bands, minlength=LEAD_BANDS), "luck_lead_surprise": is_in.T @ surprise}

"""Least squares on what each player held, with terms for seat and strategy and errors clustered by game.

One pass is enough: the coefficients need only X'X and X'y, and the errors take residuals from each block's own fit.
"""

from dataclasses import dataclass

import numpy as np

from evobalance.stats.inference.buckets import influences
from evobalance.stats.inference.estimate import FEWEST_TO_TRUST, Estimate, estimate, root, unknown
from evobalance.stats.setting import Array, Setting, Sums, games_in

ROWS_A_TERM = 10  # a block with fewer is too small to fit a model of its own
_SINGULAR = 1e-9  # of the largest eigenvalue


class Design:
    """The regressors of one block: a column for each card, which `hold` fills, then seats and strategies."""

    def __init__(self, setting: Setting, seating: Array) -> None:
        games, players = seating.shape
        self.cards = len(setting.rules.cards)
        self.matrix = np.empty((games, players, self.cards + players + len(setting.strategies) - 1))
        self.matrix[:, :, self.cards : self.cards + players] = np.eye(players)
        self.matrix[:, :, self.cards + players :] = seating[:, :, None] == np.arange(1, len(setting.strategies))
        self.rows = self.matrix.reshape(games * players, -1)
        # Outcomes add up to a constant in each game, so one player's is no news.
        self.free_rows = games * (players - 1)

    def hold(self, cards: Array) -> None:
        """Take [game, seat, card] as the cards' columns."""
        self.matrix[:, :, : self.cards] = cards
        self.gram = self.rows.T @ self.rows

    def residuals(self, outcome: Array) -> tuple[Array, Array]:
        """X'y, and [game, seat] residuals of an outcome whose mean is zero in each game.

        A small block leaves the cards, or every term, out of its fit. That errs towards wider intervals.
        """
        moments = outcome.ravel() @ self.rows
        for first in (0, self.cards):
            terms = len(moments) - first
            if self.free_rows >= ROWS_A_TERM * terms:
                fit = np.zeros_like(moments)
                fit[first:] = _inverse(self.gram[first:, first:]) @ moments[first:]
                left = outcome - (self.rows @ fit).reshape(outcome.shape)
                return moments, left * np.sqrt(self.free_rows / (self.free_rows - terms))
        return moments, outcome

    def sums(self, name: str, outcome: Array, buckets: Array | None = None) -> Sums:
        moments, residuals = self.residuals(outcome)
        scores = np.einsum("gpk,gp->gk", self.matrix, residuals)
        upper = np.triu_indices(len(moments))
        sums = {f"{name}_xx": self.gram[upper], f"{name}_xy": moments, f"{name}_scores": (scores.T @ scores)[upper]}
        if buckets is not None:
            sums[f"{name}_buckets"] = buckets @ scores
        return sums


@dataclass(frozen=True)
class Effects:
    """Each card's effect in pp, against the copy-weighted mean."""

    estimate: Estimate
    covariance: Array
    influences: Array  # [bucket, card]; unknown if no buckets were kept


def card_effects(setting: Setting, sums: Sums, name: str) -> Effects:
    games, cards, terms = games_in(sums), len(setting.rules.cards), len(sums[f"{name}_xy"])
    gram, scores = _symmetric(sums[f"{name}_xx"], terms), _symmetric(sums[f"{name}_scores"], terms)
    contrasts = np.zeros((cards, terms))
    contrasts[:, :cards] = 100 * (np.eye(cards) - setting.card_shares)
    solver = contrasts @ _inverse(gram)
    no_influences = np.full((len(sums["bucket_games"]), cards), np.nan)

    enough = games >= FEWEST_TO_TRUST and games * (setting.players - 1) >= terms + FEWEST_TO_TRUST
    if cards == 1 or not enough or not np.allclose(solver @ gram, contrasts, atol=1e-2):
        return Effects(unknown(cards), np.full((cards, cards), np.nan), no_influences)

    # One more game of even odds, so that a run of nothing but ties does not pass for certainty.
    covariance = solver @ (scores + gram / (4 * games)) @ solver.T
    found = estimate(solver @ sums[f"{name}_xy"], root(np.diag(covariance)), games - 1)
    if f"{name}_buckets" not in sums:
        return Effects(found, covariance, no_influences)
    return Effects(
        found, covariance, games * influences(sums[f"{name}_buckets"], sums["bucket_games"][:, None]) @ solver.T
    )


def _inverse(gram: Array) -> Array:
    """The cards' columns add up to a constant, so there is no plain inverse. Contrasts do not depend on the choice."""
    values, vectors = np.linalg.eigh(gram)
    kept = values > _SINGULAR * values[-1]
    return np.asarray((vectors[:, kept] / values[kept]) @ vectors[:, kept].T)


def _symmetric(upper: Array, size: int) -> Array:
    matrix = np.zeros((size, size))
    matrix[np.triu_indices(size)] = upper
    return np.asarray(matrix + np.triu(matrix, 1).T)

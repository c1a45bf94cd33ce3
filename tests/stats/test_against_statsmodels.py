"""The one-pass estimates against ordinary regressions on every row, with errors clustered by game."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from planted_games import NO_STOP, error_of, job_of, rules_with, tables_of
from scipy import linalg, stats

from evobalance.running.worker import play_block
from evobalance.sim.vocabulary import LAST_DEAL, MIDDLE
from evobalance.stats.inference.estimate import critical_value
from evobalance.stats.tables.run import run_tables
from evobalance.stats.tables.sums import block_sums, fold
from evobalance.store.job import blocks

GAMES = 6000


class Played:
    """A job's tables, and all the rows behind them. `rescore` may change each tally's scores first."""

    def __init__(self, job, block_games=2000, rescore=None):
        played = [play_block(job, block, NO_STOP) for block in blocks(0, GAMES, block_games)]
        sums = {}
        for batch, tally in played:
            if rescore:
                rescore(tally)
            sums = fold(sums, block_sums(job.setting, tally, batch.seating, batch.first))
        self.setting, self.tables = job.setting, run_tables(job.setting, sums)
        self.tallies = [tally for _, tally in played]
        self.game = np.arange(GAMES).repeat(job.players)
        self.seat = np.tile(np.arange(job.players), GAMES)
        self.strategy = np.concatenate([batch.seating for batch, _ in played]).ravel()
        self.wins = 100 * self.rows(lambda tally: tally.wins)[:, 0]

    def rows(self, part):
        return np.concatenate([part(tally) for tally in self.tallies]).reshape(len(self.game), -1).astype(float)

    def regress(self, outcome, columns, basis):
        """The coefficients of `columns`, held to the span of `basis`, and their errors."""
        controls = [np.eye(self.setting.players)[self.seat], np.eye(len(self.setting.strategies))[self.strategy, 1:]]
        fit = sm.OLS(outcome, np.hstack([columns @ basis, *controls]))
        fit = fit.fit(cov_type="cluster", cov_kwds={"groups": self.game})
        free = basis.shape[1]
        return basis @ fit.params[:free], np.sqrt(np.diag(basis @ fit.cov_params()[:free, :free] @ basis.T))

    def mean(self, values, chosen):
        fit = sm.OLS(values[chosen], np.ones(chosen.sum()))
        fit = fit.fit(cov_type="cluster", cov_kwds={"groups": self.game[chosen]})
        return fit.params[0], fit.bse[0]


@pytest.fixture(
    scope="module", params=[(4, ("random", "random", "random", "generalist")), (2, ("random",))], ids=["four", "two"]
)
def played(request):
    players, bots = request.param
    return Played(job_of(rules_with({"gem": 3}, {"gem": {"points": 6}}), players=players, bots=bots))


HELD = {
    "opening_effect": lambda tally: tally.opening,
    "draw_effect": lambda tally: tally.surprise.sum(axis=0),
    "draw_effect_middle": lambda tally: tally.surprise[MIDDLE],
    "draw_effect_last": lambda tally: tally.surprise[LAST_DEAL],
}


@pytest.mark.parametrize("name", HELD)
def test_card_effects(played, name):
    held = played.rows(HELD[name])
    value, error = played.regress(played.wins, held, linalg.null_space(played.setting.card_copies[None, :]))
    cards = played.tables["cards"]
    np.testing.assert_allclose(cards[name], value, atol=1e-4)
    np.testing.assert_allclose(error_of(cards, name), error, rtol=0.02)


def test_win_rates(played):
    has_played = played.rows(lambda tally: tally.played) > 0
    seats = played.seat[:, None] == np.arange(played.setting.players)
    strategies = played.strategy[:, None] == np.arange(len(played.setting.strategies))
    for table, column, groups, leeway in (
        ("seats", "win_rate", seats, 0.01),
        ("strategies", "win_rate", strategies, 0.01),
        ("traits", "win_rate_when_played", has_played, 0.06),  # from batches of games
    ):
        common = groups.sum(axis=0) > 500
        value, error = np.transpose([played.mean(played.wins, chosen) for chosen in groups.T[common]])
        np.testing.assert_allclose(played.tables[table][column][common], value, atol=1e-5)
        np.testing.assert_allclose(error_of(played.tables[table], column)[common], error, rtol=leeway, atol=1e-5)


def test_blocks_too_small_for_a_fit_of_their_own_err_towards_wide():
    job = job_of(rules_with({"gem": 3}, {"gem": {"points": 6}}))
    large, small = (Played(job, block_games).tables["cards"] for block_games in (2000, 50))
    np.testing.assert_allclose(small.draw_effect, large.draw_effect, atol=1e-5)
    assert (error_of(small, "draw_effect") / error_of(large, "draw_effect")).between(0.99, 1.1).all()


@pytest.mark.parametrize("hand_size", [6, [4, 6, 8]], ids=["equal hands", "hands by seat"])
def test_pairs_find_a_planted_synergy_and_agree_with_the_full_regression(hand_size):
    deck = {"running": 12, "piracy": 8, "mimicry": 20, "grazing": 10, "swimming": 15, "poisonous": 9}
    rules = rules_with(deck, alone=True, game={"hand_size": hand_size})
    names = [card.name for card in rules.cards]
    running, piracy, mimicry = (names.index(name) for name in ("running", "piracy", "mimicry"))

    def rescore(tally):
        held = tally.opening
        tally.scores[:] += held[:, :, running] * held[:, :, piracy] + 3 * held[:, :, mimicry]

    played = Played(job_of(rules), block_games=500, rescore=rescore)  # many batches, to steady our errors
    held, scores = played.rows(lambda tally: tally.opening), played.rows(lambda tally: tally.scores).reshape(GAMES, -1)
    first, second = np.triu_indices(len(names))
    products = np.where(first == second, held[:, first] * (held[:, first] - 1) / 2, held[:, first] * held[:, second])

    # A copy of each card gains nothing, on average, from a partner.
    copies, partners = played.setting.card_copies, np.zeros((len(names), len(first)))
    partners[first, np.arange(len(first))] = copies[second] - (first == second)
    partners[second, np.arange(len(first))] = copies[first] - (first == second)
    basis = linalg.block_diag(linalg.null_space(partners), linalg.null_space(copies[None, :]))
    value, error = played.regress((scores - scores.mean(axis=1)[:, None]).ravel(), np.hstack([products, held]), basis)

    pairs = played.tables["pairs"].set_index(["card", "other"])
    assert set(pairs.index[0]) == {"running", "piracy"}
    assert pairs.verdict.iloc[0] == "better together"
    pairs = pairs.loc[pd.MultiIndex.from_arrays([np.array(names)[first], np.array(names)[second]])]
    # Not equal: statsmodels takes X'X from the hands that happened to be dealt, and we from the deck.
    assert np.sqrt(np.mean(((pairs.synergy - value[: len(first)]) / error[: len(first)]) ** 2)) < 0.5
    if hand_size == 6:  # with unequal hands ours is less efficient, and the next test checks its errors
        assert (error_of(pairs, "synergy") / error[: len(first)]).mean() == pytest.approx(1, abs=0.05)


@pytest.mark.slow
def test_with_hands_by_seat_the_errors_of_pairs_are_their_spread_between_seeds():
    deck = {"running": 12, "piracy": 8, "mimicry": 20, "grazing": 10, "swimming": 15, "poisonous": 9}
    rules = rules_with(deck, alone=True, game={"hand_size": [4, 6, 8]})
    runs = [tables_of(job_of(rules, seed=seed), 2000)["pairs"].sort_values(["card", "other"]) for seed in range(40)]
    errors, spread = (
        np.mean([error_of(run, "synergy") for run in runs], 0),
        np.std([run.synergy for run in runs], 0, ddof=1),
    )
    assert (errors / spread).mean() == pytest.approx(1, abs=0.08)


def test_single_cards_however_strong_make_no_pairs():
    def rescore(tally):
        noise = np.random.default_rng(int(tally.scores.sum())).integers(0, 10, tally.scores.shape)
        tally.scores[:] = noise + tally.opening @ np.arange(tally.opening.shape[2])

    pairs = Played(job_of(), rescore=rescore).tables["pairs"]
    assert len(pairs) == 210
    assert set(pairs.verdict) == {"unclear"}
    assert 0.9 < ((pairs.synergy_low < 0) & (pairs.synergy_high > 0)).mean() < 0.99


@pytest.mark.parametrize(
    ("degrees_of_freedom", "risk"), [(4, 0.05), (4, 0.05 / 600), (31, 0.05), (29, 0.05 / 465), (10**6, 0.05 / 20)]
)
def test_critical_values(degrees_of_freedom, risk):
    assert critical_value(degrees_of_freedom, risk) == pytest.approx(
        stats.t.isf(risk / 2, degrees_of_freedom), rel=1e-7
    )

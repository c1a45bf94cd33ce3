import numpy as np
import pytest
from planted_games import job_of, tables_of

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.heuristic.kernel_rows import take_gradient, write_rows
from evobalance.strategies.heuristic.matrix import matrix_of
from evobalance.strategies.network.weighing import Network
from evobalance.strategies.training import soap
from evobalance.strategies.training.lessons import lesson_in

RULES = load_rules("default")


@pytest.fixture(scope="module")
def tuning():
    return evobalance.tune(strategies="generalist", games="20k", progress=False)


@pytest.mark.slow
def test_a_short_tuning_clearly_beats_its_start(tuning):
    gain = tuning.tables["gain"].set_index("opponent").loc["generalist"]
    assert gain.before_low < 25 < gain.before_high
    assert gain.after_low > 40
    assert tuning.tables["learning"].win_rate.iloc[-1] > tuning.tables["learning"].win_rate_high.iloc[0]


@pytest.mark.slow
def test_the_file_is_the_bot_that_was_measured(tuning):
    file = tuning.files["strategy.toml"]
    bot = load_strategy(file, RULES, 4)
    assert bot.is_tuned_for(RULES, 4)
    assert bot.weights == tuning.tables["weights"].set_index("weight").after.to_dict()
    assert tables_of(job_of(bots=[file, *["generalist"] * 3], seed=5), 800)["strategies"].win_rate["tuned"] > 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "strange", "games"), [("classic", {"food.2": 20}, 12_000), ("expert", {"game.animal_points": 0}, 36_000)]
)
def test_a_bot_that_suits_the_rules_stays_as_it_was_and_one_that_does_not_learns(name, strange, games):
    def has_learnt(games=12_000, **options):
        result = evobalance.tune(strategies=name, games=games, players=2, seed=1, progress=False, **options)
        return load_strategy(result.files["strategy.toml"], RULES, 2).network != load_strategy(name, RULES, 2).network

    assert not has_learnt()
    assert has_learnt(games, set=strange)


@pytest.mark.slow
def test_tuning_learns_a_planted_trait():
    """Its nine points look like a gift, but it needs more food than an animal usually gets."""
    planted = {"deck.giant": 8, "traits.giant.points": 9, "traits.giant.extra_food": 3, "traits.giant.forages": 2}
    result = evobalance.tune(set=planted, games="40k", progress=False)
    rules, bot = load_rules("default", planted), result.files["strategy.toml"]
    wins = tables_of(job_of(rules, bots=[bot, *["expert"] * 3], seed=5), 8000)["strategies"]
    assert wins.win_rate_low["tuned"] > 27
    before, after = (
        tables_of(job_of(rules, bots=[one], seed=5), 2000)["traits"].loc["giant"] for one in ("expert", bot)
    )
    assert after.last_round_rate_low > before.last_round_rate_high  # it then has to be fed only once


@pytest.mark.slow
@pytest.mark.parametrize("name", ["swarm", "expert"])
def test_tuning_depends_on_the_seed_and_not_on_the_threads(name):
    def tuned(**options):
        result = evobalance.tune(strategies=name, against="swarm", players=2, games=1500, progress=False, **options)
        return result.files["strategy.toml"].read_text(encoding="utf-8")

    assert tuned(jobs=1) == tuned(jobs=3) != tuned(seed=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategies": "random"}, "no weights to tune"),
        ({"strategies": "search"}, "no weights to tune"),
        ({"strategies": "master"}, "no weights to tune"),
        ({"strategies": ["expert", "rival"]}, "use --against"),
        ({"against": "exprt"}, 'Did you mean "expert"'),
        ({"precision": 1}, "no --precision"),
    ],
)
def test_what_cannot_be_tuned_is_refused(options, message):
    with pytest.raises(evobalance.InputError, match=message):
        evobalance.tune(**options)


def test_the_gradient_goes_back_through_the_rows_of_traits_and_cards():
    rng, rows = np.random.default_rng(0), Network.new().rows
    step, by_row = (
        rng.normal(size=like.shape).astype(np.float32)
        for like in (matrix_of(load_strategy("swarm", RULES, 4), RULES), rows)
    )
    step[..., 0] = by_row[:, 0] = 0  # the unit of the named weights has a constant in it
    write_rows(rows, step, RULES)
    wanted = (rows * by_row).sum(dtype=float)
    assert (take_gradient(by_row, RULES) * step).sum(dtype=float) == pytest.approx(wanted, rel=1e-3)
    assert not take_gradient(by_row, RULES).any()


@pytest.mark.parametrize(
    ("changes", "players", "traits", "is_general"),
    [
        ({}, 4, (), False),
        ({}, 7, (), False),
        ({"deck.swimming": 6, "traits.piracy.label": "Theft"}, 3, (), False),
        ({"deck.gem": 4, "traits.gem.points": 3, "traits.running.escape_on": 5}, 4, ("gem", "running"), False),
        ({"game.hand_limit": 5}, 4, (), True),
        ({"food.2": 9}, 4, (), False),
    ],
)
def test_a_bot_relearns_only_what_is_new_at_its_table(changes, players, traits, is_general):
    assert lesson_in(load_rules("default", changes), players) == (traits, is_general)


def test_turning_axes_fit_overlapping_signals_better_than_fixed_ones(monkeypatch):
    def distance_left():
        rng = np.random.default_rng(0)
        axes = np.linalg.qr(rng.normal(size=(8, 8)))[0]
        overlap, truth = axes @ np.diag(np.logspace(0, 1.5, 8)) @ axes.T, rng.normal(size=(8, 4))
        weights, optimiser = np.zeros((8, 4)), soap.Soap(8, 4)
        for step in range(600):
            signals = rng.normal(size=(16, 8)) @ overlap
            errors = signals @ (truth - weights) + 3 * rng.normal(size=(16, 4))
            weights += 0.05 * (1 - step / 600) * optimiser.direction(signals.T @ errors)
        return np.linalg.norm(weights - truth)

    turning = distance_left()
    monkeypatch.setattr(soap.Soap, "_turn_axes", lambda self: None)
    assert turning < 0.7 * distance_left()

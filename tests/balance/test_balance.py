"""`balance`, from Python and from the command line."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

import evobalance
from evobalance.cli.main import cli
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments import balance as experiment
from evobalance.strategies.files.loading import load_strategy

NO_CARDS = {f"deck.{card.name}": 0 for card in load_rules("default").cards}
GEM = NO_CARDS | {"traits.gem.points": 6, "deck.gem": 8, "deck.running": 20, "deck.fat_tissue": 20, "food.4": 12}
QUIET = {"progress": False, "no_report": True}


@pytest.fixture(scope="module")
def with_rival():
    return evobalance.balance(set=GEM, games=300, **QUIET)


def test_both_bots_find_a_planted_trait(with_rival):
    for name, key in (("cards", "card"), ("traits", "trait")):
        table = with_rival.tables[name].set_index(key)
        assert list(table.loc["gem", ["verdict", "rival_verdict", "finding"]]) == ["strong"] * 3
        assert "players" not in table
    traits = with_rival.tables["traits"]
    assert not traits.worth.equals(traits.rival_worth)
    assert traits.excess_worth.fillna(0) @ traits.copies == pytest.approx(0, abs=1e-3)
    assert list(with_rival.tables["agreement"]["of"]) == ["cards", "traits"]


def test_its_plain_games_are_those_of_a_run(with_rival):
    run = evobalance.simulate(set=GEM, games=300, **QUIET)
    pd.testing.assert_frame_equal(with_rival.games, run.games)
    pd.testing.assert_series_equal(with_rival.tables["cards"].draw_effect, run.tables["cards"].draw_effect)


def test_other_bots_get_no_second_opinion():
    tables = evobalance.balance(strategies=["random", "swarm"], games=100, **QUIET).tables
    assert set(tables["cards"].rival_verdict) == {""}
    assert tables["traits"].finding.equals(tables["traits"].verdict)
    assert list(tables["strategies"].strategy) == ["random", "swarm"]


@pytest.mark.slow
def test_a_grid_from_the_command_line(tmp_path):
    grid = ["--players", "3, 2,3", "--each-strategy", "random", "--each-strategy", "swarm"]
    rest = ["--games", "40", "--out", str(tmp_path / "grid"), "--json", "--no-report"]
    done = CliRunner().invoke(cli, ["balance", *grid, *rest])
    assert done.exit_code == 0, done.output
    assert json.loads(done.stdout)["kind"] == "balance"
    tables = evobalance.load(tmp_path / "grid").tables
    for name, rows in (("cards", 20), ("traits", 19)):
        cells = tables[name].groupby(["players", "strategy"], sort=False)
        assert list(cells.size().items()) == [((size, bot), rows) for size in (3, 2) for bot in ("random", "swarm")]
    assert len(tables["grid"]) == 39


def test_precision_narrows_cards_and_traits_alike_whatever_the_threads():
    deck = NO_CARDS | {"deck.running": 4, "deck.piracy": 16}
    asked = {"set": deck, "strategies": "random", "players": 2, "precision": 0.4, **QUIET}
    one, three = (evobalance.balance(jobs=jobs, **asked) for jobs in (1, 3))
    widths = []
    for name, judged in (("cards", "draw_effect"), ("traits", "excess_worth")):
        table = one.tables[name]
        widths.append((table[f"{judged}_high"] - table[judged]).max())
        pd.testing.assert_frame_equal(table, three.tables[name])
    assert 0.4 / 1.15 < max(widths) <= 0.4  # each look adds a quarter more games


@pytest.mark.slow
def test_extending_ends_as_an_unbroken_run_does(tmp_path):
    asked = {"strategies": "random", "players": 2, **QUIET}
    evobalance.balance(games=1100, out=tmp_path / "result", **asked)
    resumed = evobalance.balance(games=1300, out=tmp_path / "result", resume=True, **asked)
    for name, table in evobalance.balance(games=1300, **asked).tables.items():
        pd.testing.assert_frame_equal(resumed.tables[name], table)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"players": "2,9"}, "from 2 to 8, not 9"),
        ({"players": "2-4"}, "not '2-4'"),
        ({"players": []}, "--players is empty"),
        ({"players": [4, 2], "strategies": ["random"] * 3}, "do not fit a table of 2"),
        ({"strategies": "swarm", "each_strategy": ["random"]}, "not both"),
        ({"each_strategy": ["swram"]}, "swarm"),
    ],
)
def test_bad_input_is_refused_before_any_folder_is_made(keywords, message, tmp_path):
    with pytest.raises(evobalance.InputError, match=message):
        evobalance.balance(**keywords, out=tmp_path / "result")
    assert not (tmp_path / "result").exists()


def test_the_default_size_is_shared_between_the_arms():
    rules = load_rules("default")
    bot = load_strategy("random", rules, 4)
    alone, with_rival = (experiment.plan(rules, {4: [(bot,)]}, rivals) for rivals in ({}, {4: bot}))
    assert experiment.default_games(alone) == pytest.approx(2 * experiment.default_games(with_rival), rel=0.1)
    assert 3e6 / 20 < experiment.default_games(alone) < 3e6 / 5


@pytest.mark.slow
def test_master_can_give_the_second_opinion_on_the_cards(tmp_path):
    result = evobalance.balance(set=GEM, second_opinion="master", players=2, games=60, progress=False)
    assert result.tables["agreement"][["of", "rival"]].to_numpy().tolist() == [["cards", "master"]]
    assert result.tables["cards"].rival_draw_effect.notna().all()
    assert result.tables["traits"].finding.equals(result.tables["traits"].verdict)
    page = result.report(tmp_path).read_text(encoding="utf-8")
    assert "For master" in page and "For rival" not in page
    assert "--second-opinion master" in page

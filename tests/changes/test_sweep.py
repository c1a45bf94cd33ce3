import tomllib
from dataclasses import replace

import pytest
from changed_rules import QUICK, changes_of, chosen_of, headline, rules_file, sound_page
from report_pages import report_of, said

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.kinds import kind_of
from evobalance.reports.kinds.sweep import grids_of

KEY = "traits.running.points"


@pytest.fixture(scope="module")
def points():
    return evobalance.sweep({KEY: [30, 1, 0]}, games=3000, tolerance=3, **QUICK)


def test_it_says_at_which_values_the_card_is_fair(points):
    rows = points.tables["changes"].query("metric == 'draw_effect:running'")
    assert dict(zip(rows[KEY], rows["verdict"], strict=True)) == {"0": "fair", "1": "fair", "30": "strong"}
    best = chosen_of(points)[-1]
    assert headline(points) == f"Running is fair at points = {best}"
    lead = kind_of(report_of(points)).page(report_of(points)).lead
    assert lead.x[lead.proposed] == int(best)
    assert said(report_of(points))["Card"].startswith("Running is fair at points = 0 and 1;")
    assert "too strong at points = 30" in sound_page(report_of(points))


def test_the_best_setting_is_reported_from_fresh_seeds_alone(points):
    best = chosen_of(points)
    assert load_rules(points.files["rules.toml"]) == load_rules("default", [best])
    assert best != f"{KEY}=30"
    on_first_seeds = evobalance.simulate(set=[best], games=3000, **QUICK).tables["game"].set_index("metric")
    assert changes_of(points, best).loc["score", "value"] != on_first_seeds.loc["score", "value"]
    assert changes_of(points, best).loc["score", "baseline"] != changes_of(points, f"{KEY}=30").loc["score", "baseline"]


def test_at_another_tolerance_the_proposal_follows_the_verdicts_and_the_file_is_told_as_it_is(points):
    told = said(points._contents(tolerance=0.01))
    assert told["No proposal"].endswith("written for a tolerance of ±3 pp, and holds this change all the same.")


def test_the_deck_s_size_is_told_only_of_the_proposal():
    result = evobalance.sweep({"deck.running": [0, 4]}, games=300, tolerance=50, **QUICK)
    assert chosen_of(result) == "deck.running=4"
    assert "Deck" not in said(report_of(result))


def test_an_unfinished_sweep_speaks_only_of_what_it_has(points):
    report = report_of(points, planned_games=10**6)
    assert said(report)["Best"].count("rules.toml holds") == 0
    played = report.tables["changes"].query(f"variant == '{KEY}=30'")
    report = replace(report, tables={**report.tables, "changes": played})
    assert kind_of(report).page(report).title == "Running is too strong at points = 30"


@pytest.mark.slow
def test_a_grid_is_a_heat_map_and_says_first_how_long_it_takes(capsys):
    result = evobalance.sweep([f"{KEY}=1..2", "deck.Running=0,4"], games=50, strategies="random")
    assert "4 settings: the work of about" in capsys.readouterr().err
    assert result.tables["changes"]["variant"].unique().tolist() == [
        f"{KEY}={points}, deck.running={copies}" for points in (1, 2) for copies in (0, 4)
    ]
    assert "Copies of Running Running’s points 0 4" in sound_page(report_of(result))


@pytest.mark.slow
def test_settings_of_a_grid_are_named_together():
    [grid] = grids_of(report_of(evobalance.sweep(["traits.carnivorous.points=0..3", "food.4=5,9"], games=1, **QUICK)))
    assert grid.named(grid.variants[::2]) == "points = 0 to 3 with food = 5"
    assert grid.named(grid.variants[:3]) == "points = 0 with food = 5 and 9, and at points = 1 with food = 5"
    assert grid.named(grid.variants[:3], most=1) == "3 of 8 settings"
    assert said(grid.report)["Cards"] == "None of the six changed cards is shown to be fair at any setting."


@pytest.mark.slow
def test_a_rule_of_no_card_is_judged_by_imbalance():
    result = evobalance.sweep(["game.animal_points=2,99", "food.2=3,4"], set={KEY: 40}, games=2000, **QUICK)
    assert headline(result) == "The cards are more even at animal points = 99 with food = 3"
    written = tomllib.loads(result.files["rules.toml"].read_text())
    assert (written["game"], "food" in written) == ({"animal_points": 99}, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vary", "games", "why"),
    [
        ("food.2=3,4,5", 200, "none changes a game with 4 players"),
        (f"{KEY}=0,2", 8, "too few games"),
        (f"{KEY}=0,2", 200, "more games would settle that"),
        ("food.4=2d6, 9", 200, "none is shown to be fair, or clearly better"),
    ],
)
def test_a_setting_that_the_games_do_not_bear_out_is_not_proposed(vary, games, why):
    result = evobalance.sweep(vary, games=games, **QUICK)
    assert tomllib.loads(result.files["rules.toml"].read_text()) == {"extends": "default"}
    assert why in said(report_of(result))["No proposal"]
    assert kind_of(report_of(result)).page(report_of(result)).lead.proposed is None


@pytest.mark.slow
def test_imbalance_decides_if_every_setting_removes_the_changed_card():
    """Animals of 99 points drown the planted card."""
    vary = {"deck.running": [0], "game.animal_points": [2, 99]}
    result = evobalance.sweep(vary, set={"traits.piracy.points": 40}, games=1000, **QUICK)
    assert chosen_of(result) == "deck.running=0, game.animal_points=99"


def test_a_copy_follows_its_original_and_the_written_file_keeps_set(tmp_path):
    source = rules_file(tmp_path, "twin.toml", '[deck]\ntwin = 4\n[traits.twin]\nlike = "running"')
    keywords = {"rules": source, "set": {"game.hand_size": 5}, "out": tmp_path / "deep" / "result"}
    result = evobalance.sweep({KEY: [3]}, games=300, tolerance=50, **keywords, **QUICK)
    written = load_rules(result.files["rules.toml"])
    assert [trait.points for trait in written.traits if trait.name in ("running", "twin")] == [3, 3]
    assert written.hand_size == 5

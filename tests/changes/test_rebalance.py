import tomllib
from functools import partial
from pathlib import Path

import pytest
from changed_rules import QUICK, changes_of, chosen_of, headline, sound_page
from report_pages import report_of, said, with_cells
from result_checks import assert_same_tables

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.changes import screening
from evobalance.experiments.changes.proposals import number_at
from evobalance.experiments.changes.rebalance import default_factors
from evobalance.running import runner
from evobalance.stats.changes.forecast import Reading
from evobalance.store.saved import open_saved

RUNNING, PIRACY, MIMICRY = (f"traits.{trait}.points" for trait in ("running", "piracy", "mimicry"))


@pytest.mark.slow
def test_it_finds_a_planted_trait_and_brings_it_down(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from verdicts import repair

    outcome = repair(tmp_path, games=3000, **QUICK)
    assert outcome.points <= 4
    assert outcome.removed >= 0.75


def finalists_when(monkeypatch, truth, allow, **keywords):
    """What the search picks, if its readings are `truth(value_of_key)` with no noise."""

    def read(comparison, name, decks, given, games, aim, common):
        return [[Reading(games, {aim: truth(partial(number_at, rules))}, {}, {})] for rules in decks]

    monkeypatch.setattr(screening, "_read", read)
    result = evobalance.rebalance(allow, minimize="margin", games=1, **keywords, **QUICK)
    return result.tables["changes"]["variant"].unique().tolist(), result.tables["races"]


@pytest.mark.slow
@pytest.mark.parametrize("best", [0, 2, 13, 37, 62, 99])
def test_a_wide_range_is_walked_to_its_best_value_in_few_tries(monkeypatch, best):
    found, races = finalists_when(monkeypatch, lambda at: 1 + abs(at(RUNNING) - best), {RUNNING: (0, 99)})
    assert found[0] == f"{RUNNING}={best}"
    assert races["changes"].nunique() <= 17


@pytest.mark.slow
def test_a_change_or_a_step_that_gains_little_is_not_made(monkeypatch):
    def truth(at):
        return 10 - 3 * min(at(RUNNING) - 1, 2) - 0.001 * at(RUNNING) - (at(PIRACY) == 0) - 0.01 * at(MIMICRY)

    allow = dict.fromkeys([RUNNING, PIRACY, MIMICRY], range(11))
    found, _ = finalists_when(monkeypatch, truth, allow)
    assert found[:2] == [f"{RUNNING}=3, {PIRACY}=0", f"{RUNNING}=3"]
    assert not any(MIMICRY in label for label in found[:2])
    found, _ = finalists_when(monkeypatch, truth, allow, max_changes=1)
    assert [label.count("=") for label in found] == [1, 1, 1]


def test_by_default_points_and_extra_food_move_one_step():
    factors = {factor.key: factor.values for factor in default_factors(load_rules("default", ["deck.piracy=0"]))}
    assert len(factors) == 2 * 18
    assert (factors["traits.parasite.points"], factors["traits.parasite.extra_food"]) == (("2", "4"), ("1", "3"))
    assert factors["traits.running.extra_food"] == ("1",)


@pytest.mark.slow
def test_it_says_so_when_nothing_beats_the_original():
    result = evobalance.rebalance("game.animal_points=2..4", minimize="Score", games=300, **QUICK)
    assert headline(result) == "Nothing beat the original"
    assert tomllib.loads(result.files["rules.toml"].read_text()) == {"extends": "default"}
    assert "no allowed change clearly lowered score" in sound_page(report_of(result))


@pytest.fixture(scope="module")
def shorter(tmp_path_factory):
    out = tmp_path_factory.mktemp("shorter") / "result"
    return evobalance.rebalance(
        {"game.extra_draw": (1, 3)}, minimize="rounds", games=200, no_tune=True, out=out, no_report=True, progress=False
    )


def test_another_aim_gives_a_file_of_only_the_changes(shorter):
    assert tomllib.loads(shorter.files["rules.toml"].read_text()) == {"extends": "default", "game": {"extra_draw": 3}}
    assert changes_of(shorter, chosen_of(shorter)).loc["rounds", "change_verdict"] == "lower"
    assert headline(shorter).startswith("One change lowers rounds by")
    seeds = {name.partition("-")[0]: arm.job.seed for name, arm in open_saved(shorter.folder).arms.items()}
    assert len(set(seeds.values())) == len(seeds) == 3


def test_an_unfinished_result_does_not_point_to_a_file_that_is_not_there(shorter):
    assert "holds the proposal" in said(report_of(shorter))["Use it"]
    assert "--resume" in said(report_of(shorter, planned_games=10**6))["Use it"]


def test_a_report_at_another_tolerance_says_what_the_file_really_holds(shorter):
    report = with_cells(report_of(shorter, tolerance=2), "changes", "metric", {"rounds": {"change_verdict": "unclear"}})
    assert (
        said(report)["Next"] == "rules.toml was written for a tolerance of ±1 pp, and holds this change all the same."
    )


def test_it_says_whether_rival_agrees(shorter):
    report = report_of(shorter)
    assert "rival, agrees" in sound_page(report)
    for verdict, stance in (("unclear", "does not confirm it"), ("higher", "disagrees")):
        assert stance in said(with_cells(report, "rival", "metric", {"rounds": {"change_verdict": verdict}}))["Rival"]


@pytest.mark.parametrize("blocks_left", [9, 1])
@pytest.mark.slow
def test_an_interrupted_search_resumes_to_the_same_result(tmp_path, monkeypatch, blocks_left):
    keywords = {"allow": {RUNNING: (0, 3), PIRACY: (0, 1)}, "max_changes": 2, "games": 60, "jobs": 1, **QUICK}
    played, play, limit = [], runner.play, None

    def counting(job, block, stop):
        if limit is not None and len(played) >= limit:
            raise KeyboardInterrupt
        played.append(block)
        return play(job, block, stop)

    for module in (runner, screening):
        monkeypatch.setattr(module, "play", counting)
    unbroken = evobalance.rebalance(**keywords)
    whole, limit = len(played), len(played) - blocks_left
    played.clear()
    monkeypatch.setenv("EVOBALANCE_BASELINES", str(tmp_path / "other baselines"))
    with pytest.raises(KeyboardInterrupt):
        evobalance.rebalance(**keywords, out=tmp_path / "result")
    try:
        assert "Unfinished" in sound_page(report_of(evobalance.load(tmp_path / "result")))
    except evobalance.InputError as error:
        assert "--resume" in str(error)
    limit = None
    resumed = evobalance.rebalance(**keywords, out=tmp_path / "result", resume=True)
    assert_same_tables(resumed, unbroken)
    assert resumed.files["rules.toml"].read_text() == unbroken.files["rules.toml"].read_text()
    assert len(played) < whole + 4  # no more than the broken round is played again


@pytest.mark.slow
def test_a_card_that_no_price_mends_gets_a_new_sentence():
    text = "When this card is played, score 6 points."
    deck = {f"deck.{card.name}": 0 for card in load_rules("default").cards}
    deck |= {"deck.running": 24, "deck.windfall": 6, "traits.windfall.text": text}
    result = evobalance.rebalance(set=deck, max_changes=1, games=2000, **QUICK)
    proposal = tomllib.loads(result.files["rules.toml"].read_text(encoding="utf-8"))["traits"]["windfall"]["text"]
    assert proposal != text
    assert proposal.removesuffix(".") in " ".join(said(report_of(result)).values())

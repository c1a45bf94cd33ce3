import json
import shlex
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from changed_rules import QUICK, changes_of, headline, rules_file, sound_page
from planted_games import job_of
from report_pages import report_of, said, with_cells
from result_checks import assert_same_tables, invoke

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.changes import side_by_side
from evobalance.experiments.changes.touched import touched_cards, touched_traits
from evobalance.running.seating import barred_traits
from evobalance.stats.tables.game import METRICS
from evobalance.store.saved import open_saved
from evobalance.strategies.files.loading import load_strategy

GOLD = '[deck]\ngold = 4\n[traits.gold]\nlabel = "<script>Gold</script>"\npoints = 12'


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gold")
    variant = rules_file(folder, "gold.toml", GOLD)
    return evobalance.compare("default", variant, games=6000, out=folder / "result", **QUICK)


def test_a_planted_trait_is_strong_and_unbalances_the_game(gold):
    rows = changes_of(gold)
    assert set(METRICS) < set(rows.index)
    assert rows.loc[["worth:gold", "draw_effect:gold"], "verdict"].tolist() == ["strong", "strong"]
    assert rows.loc[["worth:gold", "draw_effect:gold"], ["baseline", "change"]].isna().all(axis=None)
    assert rows.loc[["imbalance", "score"], "change_verdict"].tolist() == ["higher", "higher"]
    known = rows.dropna(subset="change")
    assert known["change"].tolist() == pytest.approx((known["value"] - known["baseline"]).tolist(), abs=1e-5)


def test_only_the_changed_traits_are_barred(gold):
    jobs = [arm.job for arm in open_saved(gold.folder).arms.values()]
    assert [(job.bars, job.random_bar) for job in jobs] == [((), False), (("gold",), True)]


def test_the_page_gives_the_change_the_verdict_and_the_deck_s_size(gold):
    text = sound_page(report_of(gold))
    assert headline(gold) == "<script>Gold</script> is too strong"
    assert "new trait: <script>Gold</script>" in text
    assert "from 84 to 88 cards" in text


def test_the_page_says_when_play_collapses_into_the_last_round(gold):
    def with_rate(before, after, verdict):
        cells = {"baseline": before, "value": after, "change": after - before, "change_verdict": verdict}
        cells |= {"baseline_low": before - 1, "value_low": after - 1}
        return said(with_cells(report_of(gold), "changes", "metric", {"last_round_play_rate": cells}))

    assert with_rate(45, 90, "higher")["Last round"].startswith("Play collapses into the last round: 90% of")
    assert "Last round" not in with_rate(45, 90, "unclear") | with_rate(20, 40, "higher")


@pytest.mark.slow
def test_rules_compared_with_themselves_change_by_exactly_nothing(tmp_path):
    """A new label makes other rules, which are tuned and played on their own."""
    relabelled = rules_file(tmp_path, "label.toml", '[traits.running]\nlabel = "Sprinting"')
    small = {"players": 2, "set": {"game.hand_size": 5}, "games": 320, "tune_games": 576, "progress": False}
    result = evobalance.compare("default", "default", relabelled, **small)
    table = result.tables["changes"]
    assert table["variant"].nunique() == 2
    assert (table[["change", "change_low", "change_high"]] == 0).all(axis=None)
    assert set(table["change_verdict"]) == {"same"}
    assert table["tuning_noise"].max() > 0
    assert len({arm.job.bots[0].digest for arm in result._saved.arms.values()}) >= 8


@pytest.mark.slow
def test_a_trait_on_no_card_changes_no_game(tmp_path):
    unused = rules_file(tmp_path, "unused.toml", '[traits.aardvark]\nlike = "running"\nprotected_unless = "grazing"')
    for bot in ("expert", "generalist"):
        usual, same = (
            evobalance.simulate(rules=r, strategies=bot, games=200, progress=False) for r in ("default", unused)
        )
        pd.testing.assert_frame_equal(same.games[usual.games.columns], usual.games)
    jobs = [job_of(load_rules(rules), bars=("piracy",), random_bar=True) for rules in ("default", unused)]
    assert (barred_traits(jobs[0], 0, 200) == barred_traits(jobs[1], 0, 200)).all()
    assert load_strategy("expert", jobs[1].rules, 4).is_tuned_for(load_rules(unused, ["traits.running.label=Fast"]), 4)


@pytest.fixture
def tunings(monkeypatch):
    """Stands in for tuning: the start comes back, but for the second tuning, which plays at random."""
    calls = []

    def practised(runner, label, bot, table, lesson, games, seeds, **_):
        calls.extend((table[0], bot, games, seed) for seed in seeds)
        odd = load_strategy("random", *table)
        return [bot, replace(odd, name=bot.name), *[bot] * 6] if len(calls) == 8 else [bot] * len(seeds)

    monkeypatch.setattr(side_by_side, "practised", practised)
    return calls


@pytest.mark.slow
def test_every_rule_set_is_tuned_alike_and_one_odd_tuning_is_no_change(tunings, tmp_path):
    relabelled = rules_file(tmp_path, "label.toml", '[traits.running]\nlabel = "Sprinting"')
    result = evobalance.compare("default", relabelled, games=1600, tune_games=77, seed=5, progress=False)
    rules, starts, efforts, seeds = zip(*tunings, strict=True)
    assert rules == (load_rules("default"),) * 8 + (load_rules(relabelled),) * 8
    assert len(set(starts)) == 1
    assert set(efforts) == {77}
    assert seeds[:8] == seeds[8:] and len({*seeds, 5}) == 9
    assert "eight times for each rule set, for 77 games each" in said(report_of(result))["Tuning"]

    score = changes_of(result).loc["score"]
    assert score["change"] > 0.8  # twenty times what the games' luck allows
    assert score["change_low"] < 0
    assert set(changes_of(result)["change_verdict"]) <= {"unclear", "same"}
    seats = result.tables["seats"]
    width = (seats.score_high - seats.score_low).groupby(seats.variant == "default").mean()
    assert width[True] > 3 * width[False]


@pytest.mark.slow
def test_the_same_game_under_another_name_is_no_change_though_the_tunings_drift(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from verdicts import null_checks

    checks = null_checks(tmp_path, 3, players=2, strategies="generalist", games=1600, tune_games=900)
    assert [check.holds for check in checks] == [True] * 3, checks


@pytest.mark.slow  # it compiles the practice of named weights
def test_a_tuning_that_is_short_is_owned_up_to():
    result = evobalance.compare("default", "summary", players=2, strategies="generalist", games=40, progress=False)
    assert "for 10 games each, which is short" in said(report_of(result))["Tuning"]


def test_a_large_change_leads_and_is_never_called_no_clear_change(gold):
    def moved(before, after, verdict):
        change = after - before
        ends = {"change_low": change - 1, "change_high": change + 1}
        return {"baseline": before, "value": after, "change": change, "change_verdict": verdict, **ends}

    cells = {"winning_score": moved(21, 73, "unclear"), "tie_rate": moved(9, 1, "lower")}
    report = with_cells(report_of(gold), "changes", "metric", cells, **moved(10, 10, "unclear"))
    assert said(report)["The game"] == (
        "Winning score up from 21.0 to 73.0 points (large but uncertain); ties down from 9.0% to 1.0%."
    )
    assert "+52.0 points +51.0 to +53.0 ○ large but uncertain" in sound_page(report)


@pytest.mark.slow
def test_each_table_size_is_the_comparison_that_it_would_be_alone():
    both = evobalance.compare("default", "publisher", players="3,2", games=100, **QUICK)
    for name, table in both.tables.items():
        may_lack_rows = name in ("alerts", "goals", "deck_size")
        assert set(table.players) <= {3, 2} if may_lack_rows else table.players.unique().tolist() == [3, 2], name
    alone = evobalance.compare("default", "publisher", players=2, games=100, **QUICK).tables
    assert "players" not in alone["changes"]
    pd.testing.assert_frame_equal(
        both.tables["cards"].query("players == 2").iloc[:, 1:].reset_index(drop=True), alone["cards"]
    )
    assert "3 players, before 3 players, after 2 players, before 2 players, after" in sound_page(report_of(both))


def test_a_summary_of_several_variants_goes_by_the_cards(gold):
    """The trait stays above average while its card turns weak, and another card moves."""
    moves = {"change_verdict": "lower", "reason": "", "more_games": float("nan"), "baseline_verdict": "strong"}
    cells = {
        "draw_effect:gold": moves | {"baseline": 3.2, "value": -1.9, "change": -5.1, "verdict": "weak"},
        "draw_effect:tail_loss": moves | {"baseline": 3.6, "value": 2.3, "change": -1.3, "verdict": "strong"},
    }
    report = with_cells(report_of(gold), "changes", "metric", cells, change_verdict="unclear")
    [(label, rules)], table = report.details["variants"].items(), report.tables["changes"]
    report = replace(
        report,
        tables={**report.tables, "changes": pd.concat([table, table.assign(variant="other")])},
        details={**report.details, "variants": {label: rules, "other": rules}},
    )
    told = said(report)["Variant 1"]
    assert "Gold</script> falls from +3.20 to −1.90 pp of win chance for each copy drawn, and is now too weak." in told
    assert "Tail loss falls from +3.60 to +2.30 pp, and is still too strong." in told


def test_without_tuning_the_page_says_so(tunings):
    result = evobalance.compare("default", "summary", games=40, no_tune=True, progress=False)
    assert tunings == []
    assert changes_of(result)["tuning_noise"].isna().all()
    assert "not tuned again (--no-tune)" in said(report_of(result))["Not tuned"]


@pytest.mark.parametrize(
    ("changes", "traits", "cards"),
    [
        (["traits.running.escape_on=5"], {"running"}, {"running"}),
        (["traits.running.label=Fast", "food.4=9"], set(), set()),
        (["deck.swimming=6"], set(), {"swimming"}),
        (["deck.piracy=0"], {"piracy"}, {"piracy"}),
        (["traits.parasite.points=1"], {"parasite"}, {"parasite/carnivorous", "parasite/fat_tissue"}),
        (["switches.mimicry_once_per_round=false"], {"mimicry"}, {"mimicry"}),
    ],
)
def test_what_a_change_is_about(changes, traits, cards):
    old, new = load_rules("default"), load_rules("default", changes)
    assert (touched_traits(old, [new]), touched_cards(old, [new])) == (traits, cards)


def test_points_that_follow_extra_food_are_listed_as_changed(tmp_path):
    milder = rules_file(tmp_path, "milder.toml", "[traits.parasite]\nextra_food = 1")
    told = said(report_of(evobalance.compare("default", milder, games=1, **QUICK)))["Changed"]
    assert told == "From default to milder.toml: Parasite’s extra food 2 → 1, and so its points 3 → 2."


@pytest.mark.slow
def test_set_changes_every_arm():
    result = evobalance.compare(["default", "publisher"], set={"deck.swimming": 0}, games=40, **QUICK)
    assert result.tables["differences"]["key"].tolist() == ["switches.carnivores_take_red"]
    assert "swimming" not in set(result.tables["cards"]["card"])


@pytest.mark.slow
def test_precision_holds_for_the_changes_too():
    """At the first look each arm's own cards are already within ±0.4, and their changes only within ±0.6."""
    rows = changes_of(evobalance.compare("default", "summary", players=2, precision=0.5, **QUICK))
    cards = rows[rows.index.str.startswith("draw_effect:")]
    assert 0.4 < (cards["change_high"] - cards["change"]).max() <= 0.5


@pytest.mark.parametrize("games", [1, 40])
def test_a_tiny_comparison_is_honest(tmp_path, games):
    gone = rules_file(tmp_path, "gone.toml", "[deck]\npiracy = 0\n[traits.running]\npoints = 2")
    result = evobalance.compare("default", gone, *["summary"] * (games > 1), games=games, **QUICK)
    assert set(result.tables["changes"]["verdict"]) == {"", "unclear"}
    assert "Piracy leaves the deck" in sound_page(report_of(result))


@pytest.mark.slow
def test_the_printed_command_extends_the_result_to_what_a_longer_one_would_be(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = evobalance.compare("default", "publisher", games=50, out="result", **QUICK)
    command = shlex.split(report_of(first).command)[1:]
    answer = invoke(*command, "--games", 120, "--out", "result", "--resume", "--json")
    assert json.loads(answer.stdout)["games"] == 240
    assert_same_tables(evobalance.load("result"), evobalance.compare("default", "publisher", games=120, **QUICK))
    assert {"variant", "metric", "baseline", "value", "change", "verdict"} < set(
        pd.read_csv("result/tables/changes.csv")
    )

import json
import shlex
from dataclasses import replace

import pandas as pd
import pytest
from changed_rules import QUICK, changes_of, headline, rules_file, sound_page
from report_pages import report_of, said, with_cells
from result_checks import assert_same_tables, invoke

import evobalance
from evobalance.config.load import load_rules
from evobalance.experiments.changes import trial
from evobalance.experiments.changes.touched import touched_cards, touched_traits
from evobalance.running.record import open_record
from evobalance.stats.game import METRICS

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
    jobs = [arm.job for arm in open_record(gold.folder).arms.values()]
    assert [(job.bars, job.random_bar) for job in jobs] == [((), False), (("gold",), True)]


def test_the_page_gives_the_change_the_verdict_and_the_deck_s_size(gold):
    text = sound_page(report_of(gold))
    assert headline(gold) == "<script>Gold</script> is too strong"
    assert "new trait: <script>Gold</script>" in text
    assert "from 84 to 88 cards" in text


def test_the_page_says_when_play_collapses_into_the_last_round(gold):
    def with_rate(before, after, verdict):
        cells = {"baseline": before, "value": after, "change": after - before, "change_verdict": verdict}
        return said(with_cells(report_of(gold), "changes", "metric", {"last_round_play_rate": cells}))

    assert with_rate(45, 90, "higher")["Last round"].startswith("Play collapses into the last round: 90% of")
    assert "Last round" not in with_rate(45, 90, "unclear") | with_rate(20, 40, "higher")


def test_rules_compared_with_themselves_change_by_exactly_nothing(tmp_path):
    """A new label makes other rules, which are tuned and played on their own."""
    relabelled = rules_file(tmp_path, "label.toml", '[traits.running]\nlabel = "Sprinting"')
    small = {"players": 2, "strategies": "generalist", "games": 300, "tune_games": 7000, "progress": False}
    result = evobalance.compare("default", "default", relabelled, **small)
    table = result.tables["changes"]
    assert table["variant"].nunique() == 2
    assert (table[["change", "change_low", "change_high"]] == 0).all(axis=None)
    assert set(table["change_verdict"]) == {"same"}
    assert table["tuning_noise"].max() > 0


@pytest.fixture
def tunings(monkeypatch):
    """Stands in for tuning: the first seed gives the start again, and any other a bot that plays differently."""
    calls = []

    def tuned(lab, label, start, rules, players, games, seed):
        calls.append((rules, start, games, seed))
        return start if seed == calls[0][-1] else replace(start, kind="random")

    monkeypatch.setattr(trial, "tuned", tuned)
    return calls


def test_every_arm_is_tuned_alike_and_the_baseline_once_more(tunings):
    result = evobalance.compare("default", "publisher", games=200, tune_games=77, seed=5, progress=False)
    default, publisher = load_rules("default"), load_rules("publisher")
    rules, starts, efforts, seeds = zip(*tunings, strict=True)
    assert rules == (default, default, publisher)
    assert starts[0] == starts[1] == starts[2]
    assert efforts == (77, 77, 77)
    assert seeds[0] == seeds[2] != seeds[1]
    assert 5 not in seeds

    at_random = evobalance.simulate(games=200, seed=5, **QUICK).tables["game"].set_index("metric")["value"]
    score = changes_of(result).loc["score"]
    assert score["tuning_noise"] == pytest.approx(abs(at_random["score"] - score["baseline"]), abs=1e-5)
    assert "for 77 games" in said(report_of(result))["Tuning"]


def test_a_tuning_too_short_to_change_the_bots_is_owned_up_to():
    result = evobalance.compare("default", "summary", players=2, strategies="generalist", games=40, progress=False)
    assert "too few to change how they play" in said(report_of(result))["Tuning"]
    noise_yet_to_play = with_cells(report_of(result), "changes", "metric", {}, tuning_noise=float("nan"))
    assert "too few" not in said(noise_yet_to_play)["Tuning"]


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


def test_set_changes_every_arm():
    result = evobalance.compare(["default", "publisher"], set={"deck.swimming": 0}, games=40, **QUICK)
    assert result.tables["differences"]["key"].tolist() == ["switches.carnivores_take_red"]
    assert "swimming" not in set(result.tables["cards"]["card"])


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

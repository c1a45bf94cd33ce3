"""`try`, on cards whose verdict is known. `random` bots are quick, and points count for them as for any."""

import json

import pytest
from changed_rules import QUICK, headline, sound_page
from report_pages import report_of, said, with_cells
from result_checks import assert_same_tables, invoke
from sample_results import unpacked

import evobalance
from evobalance.config.card_text.trait_text import words_of
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.changes import estimates, try_card
from evobalance.strategies.files.loading import load_strategy

BLANK = "This card has no ability of its own."
JACKPOT = "When this card is played, score two points."
TWO_CARDS = ["--set", "traits.running.points=2", "--set", "traits.piracy.points=2"]
ROUGH = {"games": 3000, "tolerance": 3, **QUICK}


def trial_of(result):
    return result.tables["trial"].iloc[0]


def written(result, file="rules.toml", name="new_card"):
    rules = load_rules(result.files[file])
    [trait] = [trait for trait in rules.traits if trait.name == name]
    return trait.points, trait.extra_food, words_of(trait, rules)


@pytest.fixture(scope="module")
def progress():
    return []


@pytest.fixture(scope="module")
def jackpot(progress):
    options = ROUGH | {"progress": lambda task, share, _: progress.append((task, share))}
    return evobalance.try_card(text=JACKPOT, name="Crest <b>", **options)


def test_the_progress_leaves_room_for_the_fixes(jackpot, progress):
    tasks, shares = zip(*progress, strict=True)
    assert shares[tasks.index("Screening, round 1")] < 0.5
    assert max(shares[:-1]) < 0.99
    assert progress[-1] == ("Writing the report", 1)


def test_a_strong_card_gets_different_fixes_that_are_each_nearer_to_even(jackpot):
    row, fixes = trial_of(jackpot), jackpot.tables["fixes"]
    assert row["verdict"] == "strong"
    assert fixes["rank"].tolist() == list(range(1, len(fixes) + 1)) and fixes["kind"].nunique() > 1
    assert (fixes["draw_effect"].abs() < row["draw_effect"] - 1).all()
    assert (row["offer_points"], row["offer_draw_effect"]) == tuple(fixes.loc[0, ["points", "draw_effect"]])
    assert "When this card is played, score one point." in set(fixes["text"])


def test_each_file_holds_the_version_that_the_table_says(jackpot):
    fixes = jackpot.tables["fixes"]
    for fix in fixes.itertuples():
        assert written(jackpot, fix.file, "crest_b") == (fix.points, fix.extra_food, fix.text)
        given = next(iter(report_of(jackpot).details["variants"].values()))
        assert load_rules(given, json.loads(fix.set)) == load_rules(jackpot.files[fix.file])
    assert load_rules(jackpot.files["rules.toml"]) == load_rules(jackpot.files[fixes["file"][0]])


def test_the_first_screen_has_the_verdict_the_fixes_and_the_use(jackpot):
    found, page = said(report_of(jackpot)), sound_page(report_of(jackpot))
    assert headline(jackpot).startswith("Crest <b> is too strong")
    assert " It is then " in found["Fix 1"]
    assert found["Files"].startswith("rules.toml holds fix 1.")
    assert found["Use"].startswith("The bots play Crest <b> from ")
    assert "Crest <b>" in page
    assert "above average" not in page  # the word for a trait


def test_the_method_counts_the_games_that_were_played(jackpot):
    report = report_of(jackpot)
    assert sum(report.details["games"].values()) == report.games
    assert f"Crest <b> first 4 {trial_of(jackpot)['games']:,}" in sound_page(report)


def test_a_report_at_another_tolerance_offers_by_its_verdicts_and_says_what_the_file_holds(jackpot):
    report = jackpot._contents(tolerance=30)
    assert report.tables["fixes"].empty and report.tables["trial"]["offer_points"].isna().all()
    change = jackpot.tables["fixes"]["change"][0]
    assert said(report)["Files"].endswith(f"for a tolerance of ±3 pp, and holds a fix of Crest <b> ({change}).")


def test_a_card_with_no_fix_is_told_what_was_tried(jackpot):
    report = with_cells(report_of(jackpot), "fixes", "card", {"crest_b": {"card": "another"}})
    assert "versions were tried, with other numbers in its text, " in said(report)["No fix"]


def test_a_version_that_is_fair_but_no_nearer_is_named_and_not_offered(jackpot):
    report = with_cells(report_of(jackpot), "fixes", "card", {"crest_b": {"card": "another"}})
    report = with_cells(report, "trial", "card", {"crest_b": {"fair_version": "worth 0 points"}})
    assert "One of them (worth 0 points) measured fair, but was not shown" in said(report)["No fix"]


def test_a_fair_card_gets_no_offer_and_an_ability_that_is_never_used_is_named():
    text = "When this animal dies, if you have at least 60 animals, draw a card."
    result = evobalance.try_card(text=text, games=1000, tolerance=8, **QUICK)
    assert tuple(trial_of(result)[["verdict", "is_unused", "fair_points", "games"]]) == ("fair", True, 1, 1000)
    assert result.tables["fixes"].empty and result.tables["races"].empty
    assert "next to never use the ability of New card" in said(report_of(result))["Use"]
    assert written(result) == (1, 0, text)


def test_a_card_plays_on_until_it_is_settled_and_is_seen_to_sharpen(monkeypatch):
    monkeypatch.setattr(try_card, "TRY_GAMES", 200)
    seen = []
    result = evobalance.try_card(text=BLANK, games=200, tolerance=2.5, on_estimate=seen.append, **QUICK)
    row, games = trial_of(result), [found[0].games for found in seen]
    assert row["verdict"] == "fair" or row["reason"] == "borderline"
    assert games[:4] == [200, 200, 300, 450] and games[-1] == row["games"] < 8000
    assert (seen[-1][0].effect, seen[-1][0].high) == pytest.approx(
        (row["draw_effect"], row["draw_effect_high"]), abs=1e-6
    )
    assert result.tables["cards"].set_index("card")["draw_effect_high"]["new_card"] == row["draw_effect_high"]


def test_a_changed_card_plays_on_with_the_baseline_until_its_change_is_known(monkeypatch):
    monkeypatch.setattr(try_card, "TRY_GAMES", 200)
    changes = {"traits.running.escape_on": 3, "deck.running": 6}  # so that the deals have little in common
    result = evobalance.try_card("default", set=changes, games=200, tolerance=3, **QUICK)
    row = result.tables["changes"].set_index("metric").loc["draw_effect:running"]
    assert row["change_high"] - row["change"] <= 0.6 * 3
    assert row["baseline_high"] - row["baseline"] < 1.8  # 200 games leave 2.3


def test_an_effort_that_is_cut_short_may_end_not_settled_with_every_card_and_size_in_one_table():
    changes = {f"traits.{name}.points": 2 for name in ("running", "piracy", "mimicry", "swimming")}
    result = evobalance.try_card("default", set=changes, players="2,4", games=100, **QUICK)
    assert result.tables["trial"]["games"].max() == 150
    lines = [" ".join(line.split()) for line in str(result).splitlines()]
    assert "Verdicts Card 2 players 4 players" in lines
    assert all(any(line.startswith(f"{name} not settled") for line in lines) for name in ("Running", "Mimicry"))
    assert "more games would settle it" in said(report_of(result))["Verdicts"]


def test_allow_says_what_may_move_instead():
    changes, allow = {"traits.new_card.points": 20}, {"traits.new_card.points": (0, 20)}
    result = evobalance.try_card(text=BLANK, set=changes, allow=allow, games=2000, tolerance=3, **QUICK)
    assert written(result)[0] < 6
    assert set(result.tables["races"]["kind"]) == {"allowed"}


def test_a_design_that_only_takes_a_card_out_can_be_tried():
    result = evobalance.try_card("default", set={"deck.piracy": 0}, games=100, **QUICK)
    assert result.tables["trial"].empty
    assert headline(result) == "The game without Piracy"
    assert "from 84 to 80 cards" in sound_page(report_of(result))


def test_a_rough_estimate_sharpens_and_ends_by_itself(monkeypatch):
    monkeypatch.setattr(estimates, "LIVE_GAMES", (200, 800))
    rules = load_rules("default", ["traits.running.points=20"])
    [first], [last] = estimates.rough_estimates(rules, ["running"], 4, [load_strategy("random", rules, 4)])
    assert (first.games, last.games, last.verdict) == (200, 800, "strong")
    assert last.high - last.low < 0.7 * (first.high - first.low)


def test_the_offer_of_a_stored_try_of_format_2_is_its_first_fix(tmp_path):
    result = evobalance.load(unpacked("try-format-2", tmp_path))
    decision = result._saved.steps["decision"]
    assert len(result.tables["fixes"]) == decision["proposed"]
    assert "Running" in sound_page(report_of(result))


@pytest.mark.slow
def test_several_cards_are_mended_in_the_same_games_and_a_spreadsheet_gets_its_copy(tmp_path):
    sheet = tmp_path / "mine.csv"
    new = "name,copies,points,text\nGold,4,7,\nDud,4,1,\nGem,4,7,\n".replace(",\n", f",{BLANK}\n")
    sheet.write_text(new + "".join(f"{card.name},{card.copies},,\n" for card in load_rules("default").cards))
    result = evobalance.try_card(sheet, games=8000, tolerance=2, **QUICK)
    fixes = result.tables["fixes"].query("rank == 1").set_index("card")
    assert {"gold", "gem"} <= set(fixes.index)
    assert len(set(result.tables["fixes"]["variant"])) <= 3
    assert load_rules(result.files["design.csv"]) == load_rules(result.files["rules.toml"])


@pytest.mark.slow
def test_the_bots_learn_the_card_and_a_known_baseline_changes_nothing():
    options = {"text": "When this animal dies, draw 2 cards.", "games": 400, "tune_games": 384, "no_report": True}
    shares = []
    first = evobalance.try_card(**options, jobs=1, progress=lambda task, share, seconds: shares.append((task, share)))
    assert any("expert for new_card" in task for task, _ in shares)
    assert not any("baseline" in task for task, _ in shares)
    assert shares[-1][1] > 0.9
    assert_same_tables(evobalance.try_card(**options, jobs=2, progress=False), first)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([], "Give a card to try"),
        (["When this animal dies, draw 2 cards."], "put --text before it"),
        (["--text", " "], "--text is empty"),
        (["--text", "When this animal dies, drwa 2 cards."], "When this animal dies, draw 2 cards."),
        (["--text", BLANK, "--copies", "0"], "--copies"),
        (["--text", BLANK, "--allow", "traits.new_card.points=1..1"], "nothing to change"),
        (["default", *TWO_CARDS, "--allow", "food.4=5,6"], "no key of a card that is tried"),
        (["default", "--name", "x"], "go with --text"),
        (["default", "--set", "game.hand_size=5"], "evobalance compare"),
    ],
)
def test_a_mistake_is_answered_with_its_remedy(words, advice, tmp_path):
    done = invoke("try", *words, "--out", tmp_path / "result")
    assert done.exit_code == 2
    assert advice in done.stderr
    assert not (tmp_path / "result").exists()

"""`evobalance replay`, and the stories that a result stores."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from random_rules import seeded, tables
from result_checks import invoke, simulate

import evobalance
from evobalance.cases.writing import case_text
from evobalance.experiments.stories import stored_stories, striking_stories
from evobalance.reports.replay.stepper import replay_page
from evobalance.running import retelling
from evobalance.store.job import Job
from evobalance.store.saved import open_saved
from evobalance.stories import recording
from evobalance.strategies.files.loading import load_strategy

PASSED = "1 passed, 0 failed\n"
PLUG_IN = """from evobalance import strategy

@strategy(compiled=False)
def mine(view, moves, rng):
    return {choice}
"""


@pytest.mark.parametrize("game", [0, 13, 59])
def test_the_story_is_that_of_the_stored_game_and_its_case_passes(result, game):
    answer = invoke("replay", result.folder, game, "--case", "game.toml")
    rows = result.games[result.games["game"] == game]
    assert re.findall(r"^Player \d \((\w+)\)", answer.stdout, re.MULTILINE) == rows["strategy"].tolist()
    assert len(re.findall(r"^Round \d+:", answer.stdout, re.MULTILINE)) == rows["rounds"].iloc[0]
    assert [int(score) for score in re.findall(r"has (\d+)", answer.stdout.splitlines()[-2])] == rows["score"].tolist()

    [case] = tomllib.loads(Path("game.toml").read_text(encoding="utf-8"))["case"]
    assert sum(isinstance(step, str) for step in case["steps"]) == rows["moves"].iloc[0]
    assert [case["steps"][-1][f"P{seat}"]["score"] for seat in rows["seat"]] == rows["score"].tolist()
    assert case["steps"][-1]["winners"] == rows["seat"][rows["win"] > 0].tolist()
    assert "deck" in case["rules"]
    assert [path.name for path in Path().glob("game*")] == ["game.toml"]
    assert invoke("check", "game.toml").stdout == PASSED


@pytest.mark.parametrize(
    ("rules", "changes", "named"),
    [
        ("publisher", [], {"rules": "publisher"}),
        ("default", ["switches.mimicry_once_per_round=false"], {"switches": {"mimicry_once_per_round": False}}),
    ],
)
def test_a_case_names_a_preset_and_its_switches_and_needs_no_other_file(rules, changes, named):
    simulate(games=1, players=8, rules=rules, set=changes, out="result")
    invoke("replay", "result", 0, "--case", "game.toml")
    assert tomllib.loads(Path("game.toml").read_text())["case"][0].items() >= named.items()
    assert [path.name for path in Path().glob("*.toml")] == ["game.toml"]
    assert invoke("check", "game.toml").stdout == PASSED


@pytest.mark.slow
@seeded(12)
@given(tables())
def test_a_game_of_any_rules_can_be_told_and_passes_as_a_case(table):
    rules, players = table
    job = Job(rules, players, (load_strategy("random", rules, players),), 0)
    story = json.loads(json.dumps(retelling.retell(job, 0, np.zeros(1, np.uint8), 50_000).story))
    assert re.search(r"wins? with|share the win", replay_page(story, "rules"))
    Path("game.toml").write_text(case_text(story, rules), encoding="utf-8")
    assert invoke("check", "game.toml").stdout == PASSED


def test_a_plug_in_must_be_named_again_and_is_refused_once_it_plays_another_game():
    Path("bots.py").write_text(PLUG_IN.format(choice="0"))
    simulate(games=3, players=2, strategies=["bots.py:mine", "random"], out="result")
    unnamed = invoke("replay", "result", 1)
    assert unnamed.exit_code == 2 and "--strategy FILE.py:mine" in unnamed.stderr
    assert invoke("replay", "result", 1, "--strategy", "bots.py:mine").exit_code == 0

    Path("bots.py").write_text(PLUG_IN.format(choice="len(moves) - 1"))
    answer = invoke("replay", "result", 1, "--strategy", "bots.py:mine", "--html", "a.html", "--case", "a.toml")
    assert (answer.exit_code, answer.stdout) == (1, "")
    assert "differs from the stored result" in answer.stderr and "mine has changed" in answer.stderr
    assert not list(Path().glob("a.*"))


def test_the_replay_of_a_comparison_speaks_of_no_option_that_was_not_given():
    evobalance.compare("default", "publisher", games=60, strategies="random", out="result", no_report=True)
    answers = [invoke("replay", "result", game) for game in (0, 30)]
    assert [answer.exit_code for answer in answers] == [0, 0]
    assert not any("sums-only" in answer.output for answer in answers)


@pytest.mark.slow
@pytest.mark.parametrize("sums_only", [False, True])
def test_a_version_that_plays_another_game_says_so(sums_only, monkeypatch):
    simulate(games=60, out="result", sums_only=sums_only)
    told = set(stored_stories(open_saved(Path("result")))[1])
    games = [min(told), min(set(range(60)) - told)]
    answers = [invoke("replay", "result", game) for game in games]
    assert ["--sums-only" in answer.stderr for answer in answers] == [False, sums_only]

    manifest = Path("result/run.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": "0.0.9"}))
    start_game = recording.start_game
    monkeypatch.setattr(recording, "start_game", lambda game, seed, number: start_game(game, seed + 1, number))
    stored, other = (invoke("replay", "result", game) for game in games)
    assert (stored.stdout, other.exit_code, other.stdout) == (answers[0].stdout, 1, "")
    assert "played by evobalance 0.0.9" in other.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["result", 60], "Its games are 0 to 59"),
        (["result", "--", -1], "Its games are 0 to 59"),
        (["nowhere", 0], "not a result"),
        (["result", 0, "--strategy", "swarm"], 'no strategy called "swarm" played here'),
        (["result", 0, "--html", "result"], "is a folder"),
        (["result", 0, "--case", "no/game.toml"], "there is no folder no"),
        (["result", 0, "--html", "same", "--case", "same"], "is needed for --html"),
        (["result", 0, "--html", "result/run.json"], "something other than an earlier replay"),
        (["result", 0, "--html", "x" * 300], "cannot write"),
    ],
)
def test_bad_input(result, words, message):
    shutil.copytree(result.folder, "result")
    answer = invoke("replay", *words)
    assert (answer.exit_code, answer.stdout) == (2, "")
    assert message in answer.stderr


def test_it_replaces_its_own_files_and_none_of_the_users(result):
    own = {"cases.toml": '[[case]]\nname = "mine"', "page.html": "<p>Mine"}
    for name, text in own.items():
        Path(name).write_text(text)
    for game in (0, 1):
        assert invoke("replay", result.folder, game, "--case", "game.toml", "--html", "game.html").exit_code == 0
    [case] = tomllib.loads(Path("game.toml").read_text())["case"]
    assert case["name"][:6] == "game 1"
    for words in (("--case", "cases.toml"), ("--html", "page.html")):
        assert invoke("replay", result.folder, 0, *words).exit_code == 2
    assert {name: Path(name).read_text() for name in own} == own


def test_the_stored_stories_show_the_records_and_follow_an_extension():
    for games in (2, 200):
        result = simulate(games=games, out="result", resume=True)
        found = {striking.reason: (striking, story) for striking, story in striking_stories(open_saved(result.folder))}
        assert [striking.game for striking, _ in found.values()] == result.tables["striking"]["game"].tolist()
        striking, story = found["highest_score"]
        scores = [step["changes"].get("players", {}) for step in story["steps"]]
        final = {seat: player["score"] for changes in scores for seat, player in changes.items()}
        assert max(final.values()) == striking.value == result.games["score"].max()


def test_a_balance_stores_stories_and_replays_its_games_without_bars():
    evobalance.balance(games=8, players=2, strategies=["swarm"], out="result", no_report=True)
    assert striking_stories(open_saved(Path("result")))
    assert [invoke("replay", "result", game).exit_code for game in range(3)] == [0, 0, 0]

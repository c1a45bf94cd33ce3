import json
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from result_checks import invoke, simulate, stored_bytes

import evobalance
from evobalance.api.options import game_count
from evobalance.cli.main import COMMANDS
from evobalance.config.rulesets.load import load_rules

SMALL = ("run", "--games", 40, "--strategy", "random")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_run_stores_a_result_and_report_writes_it_again_without_numba():
    answer = invoke(*SMALL, "--title", "[bold]First[/x]", "--set", "traits.running.label==1+1")
    [folder] = Path("runs").iterdir()
    assert answer.exit_code == 0
    assert str(folder / "report.html") in answer.stdout
    assert "[bold]First[/x]" in (folder / "report.html").read_text()
    assert list(folder.glob("figures/*.png"))
    assert "'=1+1" in pd.read_csv(folder / "tables/traits.csv")["label"].tolist()
    cards = pd.read_csv(folder / "tables/cards.csv")
    assert cards["opening_effect"].tolist() == pytest.approx(
        evobalance.load(folder).tables["cards"]["opening_effect"].tolist(), abs=1e-3, nan_ok=True
    )

    output, modules = in_new_process(["report", str(folder), "--json", "--note", "Second thoughts"])
    assert json.loads(output)["games"] == 40
    assert "numba" not in modules
    assert all(text in (folder / "report.html").read_text() for text in ("First", "Second thoughts"))


def test_no_report_stores_the_games_only_and_json_is_all_of_the_output():
    summary = json.loads(invoke(*SMALL, "--no-report", "--json", "--out", "a").stdout)
    assert (summary["games"], summary["report"]) == (40, None)
    assert {path.name for path in Path("a").glob("[!.]*")} == {"run.json", "games", "sums", "steps"}


def test_the_stored_command_plays_the_same_games():
    changes = {"deck.swimming": 2, "switches.carnivores_take_red": True, "traits.running.label": "It's 快"}
    simulate(games=10, players=3, set=changes, seed=2**63 - 1, out="first")
    _, *words = shlex.split(json.loads(Path("first/run.json").read_text())["command"])
    assert invoke(*words, "--no-report", "--out", "second").exit_code == 0
    assert stored_bytes(Path("first")) == stored_bytes(Path("second"))


def test_rules_prints_a_file_to_start_from():
    Path("mine.toml").write_text(invoke("rules", "publisher", "--set", "deck.swimming=6").stdout)
    assert load_rules("mine.toml") == load_rules("publisher", ["deck.swimming=6"])


def test_rules_warns_of_table_sizes_that_cannot_play():
    answer = invoke("rules", "--set", "game.hand_size=25")
    assert answer.exit_code == 0
    assert [f"played by {players}" in answer.stderr for players in (3, 4, 6, 7)] == [False, True, False, True]


def test_strategies_lists_one_a_line():
    names = [line.split()[0] for line in invoke("strategies").stdout.splitlines()]
    assert {"random", "generalist", "expert"} <= set(names)
    assert len(names) == len(set(names))


@pytest.mark.parametrize("text", ["100000", "100_000", "100k", "100K", "0.1M", "1e5", "100,000", " 100 000", 1e5])
def test_every_way_to_write_a_number_of_games(text):
    assert game_count(text) == 100_000


@pytest.mark.parametrize(
    ("words", "message"),
    [
        *((("--games", games), "--games must") for games in ("0", "-5", "1.5", "1,5", "many", "1e99", "nan", "")),
        (("--players", 9), "from 2 to 8"),
        (("--seed", -1), "--seed must"),
        (("--jobs", 0), "--jobs must"),
        (("--precision", 0), "--precision must"),
        (("--tolerance", "nan"), "--tolerance must"),
        (("--games", 5, "--precision", 1), "not both"),
        (("--resume",), "--resume needs --out"),
        (("--out", ""), "--out is empty"),
        (("--strategy", "predater"), "predator"),
        (("--rules", "publiser"), "publisher"),
        (("--set", "deck.swiming=3"), "swimming"),
        (("--players", 2, *("--strategy", "random") * 3), "3 strategies do not fit"),
        (("--gmaes", 5), "--games"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(words, message):
    answer = invoke("run", *words)
    assert (answer.exit_code, answer.stdout) == (2, "")
    assert message in answer.stderr
    assert not list(Path().iterdir())


def test_an_out_that_cannot_be_a_folder_is_refused():
    Path("file").touch()
    assert [invoke(*SMALL, "--out", out).exit_code for out in ("file", "file/below", "x" * 300)] == [2, 2, 2]
    assert [invoke("report", out).exit_code for out in ("file", "nowhere", ".", "x" * 300)] == [2, 2, 2, 2]


def test_a_folder_may_begin_with_a_tilde_that_names_no_home():
    assert invoke(*SMALL, "--no-report", "--out", "~old-runs").exit_code == 0
    assert evobalance.load("~old-runs").finished


@pytest.mark.parametrize(("typed", "meant"), [("gmaes", "games"), ("strategy", "strategies")])
def test_a_misspelt_keyword_gets_the_nearest(typed, meant):
    with pytest.raises(TypeError, match=f'"{meant}"'):
        evobalance.simulate(**{typed: 5})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tune --strategy swarm --strategy predator --games 1", "starts from one strategy"),
        ("tournament swarm --strategy swarm", "named more than once"),
        ("balance --players 9", "from 2 to 8"),
    ],
)
def test_the_shared_options_reach_the_experiments(words, message):
    assert message in invoke(*words.split()).stderr


def test_help_is_light_and_nothing_compiles_before_the_first_game():
    _, modules = in_new_process(["--help"], *([command.name, "--help"] for command in COMMANDS))
    assert not {"numba", "pandas", "matplotlib"} & modules
    _, modules = in_new_process(["rules"], ["strategies"], ["run", "--games", "0"], ["run", "--strategy", "nobody"])
    assert "numba" not in modules


def test_all_that_is_public_exists_and_says_what_it_is():
    assert all(getattr(evobalance, name).__doc__ for name in evobalance.__all__)


def in_new_process(*commands):
    """The output of the commands, and the modules that they imported."""
    program = f"""
import contextlib, sys
from evobalance.cli.main import cli
for words in {commands!r}:
    with contextlib.suppress(SystemExit):
        cli(words)
print(*sys.modules)
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    *lines, modules = output.splitlines()
    return "\n".join(lines), set(modules.split())

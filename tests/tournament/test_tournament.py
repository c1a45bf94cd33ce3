"""The tournament, on real games."""

import json

import pandas as pd
import pytest
from report_pages import RAW_BLANK, PageText, said
from result_checks import assert_same_tables, invoke, simulate

import evobalance
from evobalance import InputError
from evobalance.running import runner
from evobalance.store import job

FIELD = ["swarm", "random", "predator"]


def tournament(strategies=FIELD, **keywords):
    return evobalance.tournament(strategies, **{"games": 120, "no_report": True} | keywords)


def share(result, one, other):
    return result.tables["pairings"].set_index(["strategy", "opponent"]).loc[one, other]


@pytest.mark.parametrize("players", [2, 3, 4, pytest.param(7, marks=pytest.mark.slow)])
def test_a_pairing_is_the_games_that_run_plays_on_that_seed(players):
    lineups = [["predator", "swarm"], ["swarm", "predator"]][: 1 + players % 2]
    games = pd.concat(simulate(games=42, seed=3, players=players, strategies=lineup).games for lineup in lineups)
    result = tournament(["swarm", "predator"], games=42, seed=3, players=players)
    mine = games[games["strategy"] == "swarm"]
    assert share(result, "swarm", "predator")["win_share"] == pytest.approx(
        100 * mine["win"].sum() / games["win"].sum()
    )
    row = result.tables["strategies"].set_index("strategy").loc["swarm"]
    assert (row["win_rate"], row["score"]) == pytest.approx((100 * mine["win"].mean(), mine["score"].mean()))
    if 42 % players == 0:
        assert set(mine.groupby("seat").size()) == {42 * len(lineups) // 2}


def test_at_an_odd_table_a_twin_is_exactly_even(tmp_path):
    (tmp_path / "twin.toml").write_text('extends = "swarm"')
    found = share(tournament(["swarm", tmp_path / "twin.toml"], players=3), "twin", "swarm")
    assert (found["win_share"], found["verdict"], found["games"]) == (pytest.approx(50), "even", 240)


def test_the_order_typed_changes_nothing_and_random_comes_last():
    result = tournament()
    assert_same_tables(tournament(FIELD[::-1]), result)
    assert list(result.tables["strategies"]["strategy"])[-1] == "random"
    assert said(result._contents())["Weakest"] == "random loses to every other strategy."


def test_precision_plays_until_every_pairing_is_narrow_enough(monkeypatch):
    monkeypatch.setattr(job, "BLOCK_GAMES", 500)
    rows = tournament(["swarm", "patient"], games=None, precision=1.9, players=2).tables["pairings"]
    assert (rows["win_share_high"] - rows["win_share"]).max() <= 1.9
    assert 2000 <= rows["games"][0] < 6000


def test_an_interrupted_tournament_has_a_page_and_resumes(tmp_path, monkeypatch):
    play = runner.play

    def until_the_last_pairing(job, block, stop):
        if "predator" not in job.names:
            raise KeyboardInterrupt
        return play(job, block, stop)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(runner, "play", until_the_last_pairing)
        tournament(out=tmp_path)
    unfinished = evobalance.load(tmp_path)
    assert unfinished.tables["strategies"]["rating"].isna().all()
    assert share(unfinished, "swarm", "random")["verdict"] == "unclear"
    text = PageText(unfinished.report().read_text(encoding="utf-8")).text
    assert "Unfinished" in text
    assert not RAW_BLANK.search(text)
    assert_same_tables(tournament(out=tmp_path, resume=True), tournament())


def test_the_command_writes_its_page_and_keeps_names_as_text(tmp_path):
    (tmp_path / "odd.toml").write_text('extends = "swarm"\nname = "=<script>$x$[red]"')
    ending = invoke("tournament", tmp_path / "odd.toml", "random", "--games", 1, "--out", tmp_path / "out", "--json")
    summary = json.loads(ending.stdout)
    assert [row["verdict"] for row in summary["tables"]["pairings"]] == ["unclear"] * 2
    assert summary["findings"][0]["topic"] == "Unclear"
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "=<script>$x$[red]" in PageText(page).text
    assert "<script>$x$" not in page
    assert not RAW_BLANK.search(PageText(page).text)
    assert (tmp_path / "out" / "figures" / "win_matrix.png").exists()


@pytest.mark.parametrize(
    ("field", "told"),
    [(["swarm"], "takes 2 to 24"), (["swarm"] * 25, "not 25"), (["swarm", "Swarm"], "more than once")],
)
def test_a_field_that_makes_no_tournament_is_refused(field, told):
    with pytest.raises(InputError, match=told):
        tournament(field)

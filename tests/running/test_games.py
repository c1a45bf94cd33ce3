import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from result_checks import assert_same_result, assert_same_tables, simulate

import evobalance
from evobalance.api.inputs import load_bots
from evobalance.config.rulesets.load import load_rules
from evobalance.running import precision, runner, worker
from evobalance.running.pool import TASKS_PER_WORKER
from evobalance.store import job


def test_the_rows_are_those_of_whole_games(tmp_path):
    result = simulate(games=30, players=3, out=tmp_path)
    rows = pd.read_parquet(tmp_path / "games")
    pd.testing.assert_frame_equal(rows, result.games)
    assert list(rows.columns[:7]) == ["game", "seat", "strategy", "score", "win", "rounds", "moves"]
    assert rows["game"].tolist() == sorted(list(range(30)) * 3)
    assert rows["seat"].tolist() == [1, 2, 3] * 30
    assert rows["strategy"].value_counts().to_dict() == {"random": 60, "swarm": 30}
    assert np.allclose(rows.groupby("game")["win"].sum(), 1)
    assert (rows["score"] == rows.groupby("game")["score"].transform("max"))[rows["win"] > 0].all()
    assert set(rows.filter(like="opening:").sum(axis=1)) == {6}
    assert rows.filter(like="played:").shape[1] == 19


def test_the_strategy_column_names_the_bot_that_played():
    rates = simulate(games=200, strategies=["random", "generalist", "random", "random"]).games.groupby("strategy")[
        "win"
    ]
    assert rates.mean()["generalist"] > 0.6


def test_a_game_depends_on_the_seed_but_not_on_threads_blocks_or_the_number_of_games(monkeypatch):
    expected = simulate(games=50, jobs=1).games
    monkeypatch.setattr(job, "BLOCK_GAMES", 7)
    pd.testing.assert_frame_equal(simulate(games=61, jobs=5).games[:200], expected)
    assert not simulate(games=50, seed=1).games.equals(expected)


def test_the_tables_do_not_depend_on_the_threads(small_blocks):
    assert_same_result(simulate(games=130, jobs=5), simulate(games=130, jobs=1))


def test_no_block_is_kept_in_memory_once_it_is_stored(monkeypatch):
    monkeypatch.setattr(job, "BLOCK_GAMES", 2)
    blocks, most_alive, play = [], [], runner.play

    def watching(*arguments):
        played = play(*arguments)
        blocks.append(weakref.ref(played.sums["bucket_games"]))
        most_alive.append(sum(block() is not None for block in blocks))
        return played

    monkeypatch.setattr(runner, "play", watching)
    simulate(games=80, jobs=1)
    assert len(blocks) == 40
    assert max(most_alive) <= TASKS_PER_WORKER + 2


def test_sums_only_gives_the_same_tables_and_no_rows(tmp_path):
    result = simulate(games=50, sums_only=True, out=tmp_path)
    assert_same_tables(result, simulate(games=50))
    assert not (tmp_path / "games").exists()
    with pytest.raises(evobalance.InputError, match="--sums-only"):
        _ = result.games


def test_a_result_without_a_folder_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    result = simulate(games=5)
    assert (len(result.games), result.folder, len(list(tmp_path.iterdir()))) == (20, None, 1)
    del result
    gc.collect()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["random", "generalist", "expert"])
def test_skipping_the_games_that_a_bar_cannot_change_changes_nothing(name, monkeypatch):
    rules = load_rules("default")
    bars = tuple(trait.name for trait in rules.traits)
    barred = job.Job(rules, 4, load_bots(name, rules, 4), 3, bars=bars, random_bar=True)
    stop = np.zeros(1, np.uint8)
    quick, tally = worker.Worker(barred, stop).play(range(60))
    monkeypatch.setattr(worker, "_bar_always_matters", lambda job: True)
    thorough, _ = worker.Worker(barred, stop).play(range(60))
    assert (quick.barred_wins == thorough.barred_wins).all()
    assert (quick.barred_wins != tally.wins[np.arange(60), quick.barred_seats][:, None]).any()
    _, unbarred = worker.Worker(job.Job(rules, 4, barred.strategies, 3), stop).play(range(60))
    assert (tally.scores == unbarred.scores).all()


class TestPrecision:
    @pytest.fixture(autouse=True)
    def few_games(self, monkeypatch):
        monkeypatch.setattr(job, "BLOCK_GAMES", 250)

    @staticmethod
    def widest(result):
        cards = result.tables["cards"]
        return ((cards["draw_effect_high"] - cards["draw_effect_low"]) / 2).max()

    def test_it_stops_at_the_first_look_that_is_narrow_enough(self):
        target = self.widest(simulate(games=2500, strategies="random")) * 0.99
        result = simulate(precision=target, strategies="random", jobs=3)
        assert len(result.games) == 3000 * 4
        assert self.widest(result) <= target

    def test_a_finished_result_can_be_made_more_precise(self, tmp_path, played):
        target = self.widest(simulate(precision=50, strategies="random", out=tmp_path)) * 0.85
        resumed = simulate(precision=target, strategies="random", out=tmp_path, resume=True)
        assert sum(map(len, played)) * 4 == len(resumed.games) > 2000 * 4
        assert_same_result(resumed, simulate(precision=target, strategies="random"))

    def test_it_says_when_it_stops_at_its_cap(self, monkeypatch, capsys):
        for module in (precision, runner):
            monkeypatch.setattr(module, "MOST_GAMES", 2250)
        assert len(simulate(precision=0.001, strategies="random").games) == 2250 * 4
        assert "Stopped at the cap of 2,250 games" in capsys.readouterr().err

import errno
import json
import os
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from result_checks import assert_same_result, invoke, simulate, stored_bytes

import evobalance
from evobalance import InputError, WorkError
from evobalance.running import runner
from evobalance.store.folder import claim

pytestmark = pytest.mark.usefixtures("small_blocks")
GAMES = 70


@pytest.fixture
def unbroken(tmp_path, small_blocks):
    simulate(games=GAMES, out=tmp_path / "unbroken")
    return tmp_path / "unbroken"


@pytest.fixture
def copy(unbroken):
    return shutil.copytree(unbroken, unbroken.with_name("copy"))


def resume(folder, **keywords):
    return simulate(out=folder, resume=True, **{"games": GAMES} | keywords)


def games_in(blocks):
    return sorted(game for block in blocks for game in block)


@pytest.mark.parametrize("earlier", [0, 30], ids=["a new run", "an extension"])
@pytest.mark.slow
def test_a_kill_between_any_two_changes_to_the_folder_loses_nothing(earlier, unbroken, tmp_path, monkeypatch, played):
    folder, moments, replace = tmp_path / "run", [], os.replace
    if earlier:
        simulate(games=earlier, out=folder)

    def copy_and_replace(source, target):
        if Path(target).is_relative_to(folder):
            moments.append(shutil.copytree(folder, tmp_path / f"moment-{len(moments)}"))
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", copy_and_replace)
        resume(folder)
    assert len(moments) > 12
    for moment in [*moments, folder]:
        saved = (
            json.loads((moment / "run.json").read_text())["progress"]["games"] if (moment / "run.json").exists() else 0
        )
        played.clear()
        assert resume(moment).finished
        assert stored_bytes(moment) == stored_bytes(unbroken)
        assert not list(moment.rglob("*.draft"))
        assert all(block.stop > saved for block in played)


@pytest.mark.slow
@pytest.mark.parametrize("room", range(0, 16, 2))
def test_a_full_disk_gives_a_message_and_loses_nothing(room, unbroken, tmp_path, monkeypatch):
    folder, files, real_open = tmp_path / "run", [], Path.open

    def open_until_full(path, mode="r", *rest, **keywords):
        if mode == "wb" and path.is_relative_to(folder):
            files.append(path)
            if len(files) > room:
                real_open(path, mode).close()
                raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *rest, **keywords)

    with monkeypatch.context() as patch, pytest.raises(WorkError, match=r"Cannot write .*No space left"):
        patch.setattr(Path, "open", open_until_full)
        resume(folder)
    resume(folder)
    assert stored_bytes(folder) == stored_bytes(unbroken)


def test_an_interrupted_result_says_what_it_covers_and_plays_only_the_rest(unbroken, tmp_path, monkeypatch, played):
    folder = tmp_path / "run"
    caught = interrupt(folder, monkeypatch, 40, games=GAMES)
    assert f"--games 70 --seed 0 --out {folder} --resume" in caught.value.__notes__[0]
    unfinished = evobalance.load(folder)
    assert not unfinished.finished
    assert "40 of" in str(unfinished)
    pd.testing.assert_frame_equal(pd.read_parquet(folder / "games"), evobalance.load(unbroken).games[:160])

    played.clear()
    assert_same_result(resume(folder, games=None), evobalance.load(unbroken))
    assert games_in(played) == list(range(40, GAMES))


@pytest.mark.parametrize("games", [GAMES, 30, None])
def test_a_finished_result_is_left_as_it_is(games, unbroken, played):
    def state():
        return {path: path.stat().st_mtime_ns for path in unbroken.rglob("[!.]*.*")}

    before = state()
    played.clear()
    assert len(resume(unbroken, games=games).games) == GAMES * 4
    assert (state(), played) == (before, [])


def command_of(folder):
    return json.loads((folder / "run.json").read_text())["command"]


def assert_its_command_reproduces(folder):
    again = folder.with_name("again")
    assert invoke(*shlex.split(command_of(folder))[1:], "--no-report", "--jobs", 1, "--out", again).exit_code == 0
    assert stored_bytes(folder) == stored_bytes(again)


def interrupt(folder, monkeypatch, at, **keywords):
    play = runner.play

    def interrupted(job, block, stop):
        if block.start >= at:
            raise KeyboardInterrupt
        return play(job, block, stop)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as caught:
        patch.setattr(runner, "play", interrupted)
        simulate(out=folder, **keywords)
    return caught


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "killed_at", "then", "stored"),
    [
        ({"games": 200}, 60, {"games": 30}, "--games 60"),
        ({"games": 200}, 60, {"games": 70}, "--games 70"),
        ({"games": 2000}, 60, {"precision": 100}, "--precision 100"),
        ({"games": 2000}, 120, {"precision": 100}, "--games 120"),
        ({"precision": 0.1}, 120, {"precision": 100}, "--games 120"),
        ({"precision": 0.1}, 120, {"games": 30}, "--games 120"),
        ({"precision": 90}, None, {"games": 30}, "--games 80"),
        ({"precision": 90}, None, {"precision": 100}, "--precision 90"),
        ({"games": 110}, None, {"precision": 100}, "--games 120"),
    ],
)
def test_after_a_change_of_size_the_stored_command_reproduces_the_result(
    first, killed_at, then, stored, tmp_path, monkeypatch
):
    monkeypatch.setattr("evobalance.running.precision.FEWEST_GAMES", 80)
    folder = tmp_path / "run"
    if killed_at:
        interrupt(folder, monkeypatch, killed_at, **first)
    else:
        simulate(out=folder, **first)
    assert simulate(out=folder, resume=True, **then).finished
    assert stored in command_of(folder)
    assert_its_command_reproduces(folder)


def test_games_that_a_kill_kept_out_of_the_manifest_count_too(tmp_path, monkeypatch):
    folder = tmp_path / "run"
    interrupt(folder, monkeypatch, 20, games=200)
    behind = (folder / "run.json").read_bytes()
    interrupt(folder, monkeypatch, 60, resume=True)
    (folder / "run.json").write_bytes(behind)
    resume(folder, games=30)
    assert "--games 60" in command_of(folder)


def test_extending_leaves_the_users_copy_of_a_part(unbroken):
    copy = shutil.copy(
        unbroken / "games/part-000000000000.parquet", unbroken / "games/part-000000000000 - Copy.parquet"
    )
    resume(unbroken, games=80)
    assert copy.exists()


def test_a_page_written_during_a_run_does_not_pass_for_the_final_one(tmp_path, monkeypatch):
    play = runner.play

    def with_a_report(job, block, stop):
        (tmp_path / "report.html").write_text("so far")
        return play(job, block, stop)

    monkeypatch.setattr(runner, "play", with_a_report)
    resume(tmp_path)
    assert not (tmp_path / "report.html").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 5}, "seed: 0 → 5"),
        ({"players": 3}, "players: 4 → 3"),
        ({"strategies": ["random", "predator"]}, "strategies: random, swarm → random, predator"),
        ({"set": ["traits.parasite.extra_food=1"]}, "traits.parasite.extra_food: 2 → 1"),
        ({"rules": "publisher"}, "switches."),
        ({"sums_only": True}, "--sums-only: False → True"),
        ({"resume": False}, "already holds a result"),
    ],
)
def test_another_run_is_refused_by_what_differs(change, message, unbroken):
    before = stored_bytes(unbroken), (unbroken / "run.json").read_bytes()
    with pytest.raises(InputError, match=message):
        simulate(**{"games": 100, "out": unbroken, "resume": True} | change)
    assert (stored_bytes(unbroken), (unbroken / "run.json").read_bytes()) == before


def test_an_edited_strategy_file_is_refused(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('extends = "swarm"')
    simulate(games=5, strategies=file, out=tmp_path / "run")
    file.write_text('extends = "predator"')
    with pytest.raises(InputError, match="strategy mine: its weights or its code have changed"):
        resume(tmp_path / "run", strategies=file)


def test_a_folder_in_use_is_refused(unbroken):
    with claim(unbroken, resume=True), pytest.raises(InputError, match="in use"):
        resume(unbroken)


@pytest.mark.parametrize("name", ["thesis.txt", "run.json"])
@pytest.mark.parametrize("resuming", [False, True])
def test_a_folder_that_holds_something_else_is_refused_and_left_alone(name, resuming, tmp_path):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match=name):
        simulate(games=5, out=tmp_path, resume=resuming)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


DAMAGES = [Path.unlink, flip_a_bit, lambda path: path.write_bytes(path.read_bytes()[:100])]


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGES)
def test_damaged_parts_are_named_and_played_again(damage, unbroken, copy, played, capsys):
    _, second, _, last = sorted((copy / "games").iterdir())
    damage(second)
    damage(last)
    result = evobalance.load(copy)
    for use in (lambda: result.games, result.report):
        with pytest.raises(InputError, match=rf"{second.name} is (missing|damaged).*{last.name}.*\n.*--resume"):
            use()
    played.clear()
    resume(copy)
    assert second.name in capsys.readouterr().err
    assert games_in(played) == [*range(20, 40), *range(60, 70)]
    assert stored_bytes(copy) == stored_bytes(unbroken)


@pytest.mark.parametrize("damage", DAMAGES)
def test_damaged_sums_are_named_and_played_again(damage, unbroken, copy):
    [sums] = (copy / "sums").iterdir()
    damage(sums)
    with pytest.raises(InputError, match=sums.name):
        evobalance.load(copy)
    resume(copy)
    assert stored_bytes(copy) == stored_bytes(unbroken)


def test_a_run_that_fails_at_once_leaves_its_folder_free(tmp_path, monkeypatch):
    def broken(job, block, stop):
        raise WorkError("planted")

    monkeypatch.setattr(runner, "play", broken)
    with pytest.raises(WorkError, match="planted"):
        simulate(games=5, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()

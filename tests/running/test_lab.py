"""An experiment of two arms, the second of which depends on a step."""

import gc

import pytest
from result_checks import stored_bytes

from evobalance import InputError
from evobalance.api.experiment import run_experiment
from evobalance.api.inputs import load_bots
from evobalance.config.rulesets.load import load_rules
from evobalance.store.job import Job, fresh_seed
from evobalance.store.saved import Setup, open_saved

pytestmark = pytest.mark.usefixtures("small_blocks")


def experiment(folder, games, computed, fail=False, settings=None):
    rules = load_rules("default")
    bots = load_bots("random", rules, 4)

    def choose():
        computed.append(games)
        return {"seed": (fresh_seed(games, "choice"),)}

    def play(runner):
        runner.play("first/α", Job(rules, 4, bots, runner.seed))
        [seed] = runner.step("choice", choose, inputs={"games": runner.games})["seed"]
        if fail:
            raise KeyboardInterrupt
        runner.play(f"second, after {runner.games}", Job(rules, 4, bots, seed), games=25)
        runner.write("choice.txt", str(seed))

    setup = Setup("run", {"default": rules}, (4,), bots, settings or {})
    options = {"games": games, "out": folder, "resume": folder is not None, "no_report": True}
    return run_experiment(setup, play, options, default_games=1, flags={})


def test_resuming_skips_stored_arms_and_steps(tmp_path, played):
    computed = []
    with pytest.raises(KeyboardInterrupt):
        experiment(tmp_path, 40, computed, fail=True)
    result = experiment(tmp_path, 40, computed)
    assert (computed, sum(map(len, played))) == ([40], 65)
    assert result.files["choice.txt"].read_text() == str(fresh_seed(40, "choice"))
    assert {name: arm.games for name, arm in open_saved(tmp_path).arms.items()} == {
        "first/α": 40,
        "second, after 40": 25,
    }


def test_two_steps_of_one_name_are_both_kept(tmp_path):
    rules, computed = load_rules("default"), []
    setup = Setup("run", {"default": rules}, (4,), load_bots("random", rules, 4))

    def play(runner):
        for number in (1, 2, 1):
            assert runner.step("square", lambda n=number: computed.append(n) or n * n, number) == number * number
        runner.play("arm", Job(rules, 4, setup.strategies, runner.seed))

    for _ in range(2):
        run_experiment(setup, play, {"out": tmp_path, "resume": True, "no_report": True}, default_games=4, flags={})
    assert computed == [1, 2]


def test_extending_works_out_again_what_depended_on_the_size(tmp_path):
    computed = []
    experiment(tmp_path / "extended", 30, computed)
    extended = experiment(tmp_path / "extended", 50, computed)
    unbroken = experiment(tmp_path / "unbroken", 50, [])
    assert computed == [30, 50]
    assert stored_bytes(tmp_path / "extended") == stored_bytes(tmp_path / "unbroken")
    assert extended.files["choice.txt"].read_text() == unbroken.files["choice.txt"].read_text()


def test_a_file_that_was_edited_is_never_lost(tmp_path):
    file = experiment(tmp_path, 30, []).files["choice.txt"]
    file.write_text("my edit")
    experiment(tmp_path, 30, [])
    assert file.read_text() == "my edit"
    for games in (40, 50):
        experiment(tmp_path, games, [])
    assert {path.name: path.read_text() for path in tmp_path.glob("*.txt")} == {
        "choice-earlier.txt": "my edit",
        "choice-earlier-2.txt": str(fresh_seed(40, "choice")),
        "choice.txt": str(fresh_seed(50, "choice")),
    }


def test_the_file_of_a_result_without_a_folder_outlives_the_object():
    file = experiment(None, 30, []).files["choice.txt"]
    gc.collect()
    assert file.read_text() == str(fresh_seed(30, "choice"))


def test_a_damaged_step_is_named_and_worked_out_again(tmp_path):
    computed = []
    experiment(tmp_path, 20, computed)
    [step] = (tmp_path / "steps").iterdir()
    step.write_text(step.read_text().replace('"seed": [', '"seed": [1'))
    with pytest.raises(InputError, match=f"{step.name} is damaged"):
        open_saved(tmp_path)
    assert experiment(tmp_path, 20, computed).finished
    assert computed == [20, 20]


def test_other_settings_are_refused(tmp_path):
    experiment(tmp_path, 20, [], settings={"no_tune": False})
    with pytest.raises(InputError, match="no_tune: False → True"):
        experiment(tmp_path, 20, [], settings={"no_tune": True})

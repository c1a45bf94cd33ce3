"""Results and strategies as earlier versions really wrote them. The expected numbers are what those versions showed."""

import json
import re
import tomllib

import numpy as np
import pytest
from result_checks import invoke, stored_bytes
from sample_results import small_command, unpacked

import evobalance
from evobalance import InputError
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments import replay
from evobalance.experiments.stories import stored_stories
from evobalance.reports.replay.text import story_lines
from evobalance.running import retelling
from evobalance.store.saved import open_saved
from evobalance.stories.story import unfold
from evobalance.strategies.files.keys import flattened
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.heuristic.matrix import matrix_of
from evobalance.strategies.heuristic.policy.layout import POLICY

RULES = load_rules("default")
ROWS = POLICY.named_rows()


def assert_takes_effect(bot, weights, judgement):
    matrix = matrix_of(bot, RULES)
    assert len(weights) > 100 and len(judgement) > 100
    for name, weight in weights.items():
        assert (matrix[:, ROWS[name], 0] == np.float32(weight)).all()
    for name, units in judgement.items():
        assert (matrix[:, ROWS[name], 1:16] == np.float32(units)).all()


def test_every_weight_of_a_strategy_in_a_result_takes_effect(tmp_path):
    saved = open_saved(unpacked("run-expert-format-1", tmp_path))
    [written] = json.loads((tmp_path / "run.json").read_bytes())["strategies"]
    for bot in (*saved.setup.strategies, *saved.row_arm.job.bots):
        assert_takes_effect(bot, written["weights"], written["judgement"])
        assert bot.is_tuned_for(RULES, 4)


def test_every_weight_of_a_strategy_file_takes_effect_and_is_written_again_unrounded(tmp_path):
    file = unpacked("tune-format-1", tmp_path) / "strategy.toml"
    written = tomllib.loads(file.read_text(encoding="utf-8"))
    judgement = dict(flattened(written.pop("judgement")))
    weights = {name: value for name, value in flattened(written) if "." in name}
    (tmp_path / "again.toml").write_text(strategy_text(load_strategy(file, RULES, 4)), encoding="utf-8")
    for name in ("strategy.toml", "again.toml"):
        assert_takes_effect(load_strategy(tmp_path / name, RULES, 4), weights, judgement)


def test_a_strategy_file_of_format_2_is_read_as_written(tmp_path):
    file = unpacked("tune-format-2", tmp_path) / "strategy.toml"
    written, bot = tomllib.loads(file.read_text(encoding="utf-8")), load_strategy(file, RULES, 4)
    assert bot.network == written.pop("network", {})
    assert bot.weights == {name: value for name, value in flattened(written) if "." in name}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cards.in_hnd = [1.0]", 'mine.toml: judgement.cards.in_hnd: unknown key. Did you mean "cards.in_hand"'),
        ("cards.in_hand = [true]", "mine.toml: judgement.cards.in_hand: must be a list of up to 15 numbers"),
    ],
)
def test_a_mistake_in_an_old_table_is_named_as_it_was_typed(line, message, tmp_path):
    (tmp_path / "mine.toml").write_text(f'extends = "swarm"\n[judgement]\n{line}\n')
    with pytest.raises(InputError, match=message):
        load_strategy(tmp_path / "mine.toml", RULES, 4)


@pytest.mark.parametrize(("kind", "caveats"), [("balance", 1), ("compare", 2)])
def test_numbers_of_an_old_method_say_so(kind, caveats, tmp_path):
    old, new = (unpacked(f"{kind}-format-{number}", tmp_path / str(number)) for number in (1, 2))
    assert "come from an old method" in str(evobalance.load(old))
    assert [len(open_saved(folder).caveats) for folder in (old, new)] == [caveats, 0]


def test_a_comparison_keeps_its_games_its_drift_and_worths_whose_bars_fell_on_an_unused_trait(tmp_path):
    result = evobalance.load(unpacked("compare-drift-format-1", tmp_path))
    assert str(result).startswith("1,200 games")
    changes, traits = result.tables["changes"].set_index("metric"), result.tables["traits"].set_index("trait")
    assert changes.loc["margin", ["change", "tuning_noise"]].tolist() == pytest.approx([0.5275, 0.0875])
    assert changes.change_verdict[["rounds", "tie_rate"]].tolist() == ["higher", "unclear"]
    assert traits.excess_worth["running"].tolist() == pytest.approx([2.963235, 2.161765])


def test_a_stored_story_is_what_would_be_recorded_today(tmp_path):
    arm, stories = stored_stories(open_saved(unpacked("run-format-1", tmp_path)))
    assert len(stories) == 3
    for game, story in stories.items():
        today = json.loads(json.dumps(retelling.retell(arm.job, game, np.zeros(1, np.uint8), 5000).story))
        assert [table for *_, table in unfold(story)] == [table for *_, table in unfold(today)]
        assert [sorted(parts, key=str) for parts in story["scores"]] == [
            sorted(parts, key=str) for parts in today["scores"]
        ]
        assert story["texts"] == today["texts"]
        assert sum("starves" in line for line in story_lines(story)) == sum(
            "starves" in line for line in story_lines(today)
        )


@pytest.mark.parametrize("name", ["run-expert-format-1", "run-unused-trait-format-1", "run-format-2"])
def test_a_game_that_this_version_plays_alike_is_replayed(name, tmp_path):
    folder = unpacked(name, tmp_path)
    assert [invoke("replay", folder, game).exit_code for game in (8, 47)] == [0, 0]


@pytest.mark.parametrize("name", ["run-master-format-2", "compare-format-2"])
def test_a_game_that_cannot_be_vouched_for_is_refused_and_the_stored_ones_are_offered(name, tmp_path):
    stories = stored_stories(open_saved(unpacked(name, tmp_path)))[1]
    answer = invoke("replay", tmp_path, min(set(range(20)) - set(stories)))
    assert (answer.exit_code, answer.stdout) == (1, "")
    assert "was played by evobalance 0.2.0 and not stored" in answer.stderr
    assert f"Replay one of the stored games: {', '.join(map(str, stories))}." in answer.stderr
    for game, story in stories.items():
        assert "\n".join(story_lines(story)) in invoke("replay", tmp_path, game).stdout


def test_only_the_games_in_which_a_bot_now_moves_otherwise_are_refused(tmp_path, monkeypatch):
    """In game 15, the stored bot attacked an animal of its own where it now feeds it."""
    folder = unpacked("run-expert-format-1", tmp_path)
    assert re.search("J attacks Player .'s R", invoke("replay", folder, 15).stdout)
    monkeypatch.setattr(replay, "stored_stories", lambda saved: (saved.row_arm, {}))
    assert [invoke("replay", folder, game).exit_code for game in (14, 15)] == [0, 1]


def test_other_moves_that_leave_a_row_as_it_was_cast_doubt_on_every_row(tmp_path, monkeypatch):
    folder = unpacked("run-expert-format-1", tmp_path)
    monkeypatch.setattr(replay, "_row_differences", lambda *arguments: [])
    assert [invoke("replay", folder, game).exit_code for game in (15, 47)] == [0, 1]


@pytest.mark.parametrize("number", [1, 2])
def test_a_result_of_another_version_is_not_resumed_and_loses_nothing(number, tmp_path):
    before = stored_bytes(unpacked(f"run-format-{number}", tmp_path))
    answer = invoke(*small_command("run"), "--games", 60, "--resume", "--out", tmp_path)
    assert answer.exit_code == 2 and f"evobalance 0.{number}.0 began it" in answer.stderr
    assert stored_bytes(tmp_path) == before

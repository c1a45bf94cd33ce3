"""One bot against three: floors that the full measurement in benchmarks/strength.py clears with room to spare."""

from dataclasses import replace

import pytest
from planted_games import job_of, tables_of
from sample_results import unpacked

from evobalance.config.rulesets.load import load_rules
from evobalance.store.saved import open_saved
from evobalance.strategies.files.built_in import STYLES
from evobalance.strategies.files.loading import load_strategy


def wins(one, three, games, rules=None):
    return tables_of(job_of(rules, bots=[one, three, three, three]), games)["strategies"].win_rate[one]


@pytest.mark.parametrize(("bot", "least"), [("generalist", 75), *((style, 50) for style in STYLES[1:]), ("expert", 85)])
def test_every_bot_beats_random(bot, least):
    assert wins(bot, "random", 1000) >= least


@pytest.mark.parametrize("style", STYLES)
def test_expert_beats_every_style_from_either_side(style):
    assert wins("expert", style, 300) >= 35
    assert wins(style, "expert", 300) <= 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "games", "least"), [("expert", 6000, 29.5), ("rival", 6000, 28.0), ("master", 1500, 34.0)]
)
def test_the_tuned_bots_beat_a_smaller_network(bot, games, least, tmp_path):
    """That of a stored sample, which never changes."""
    [small] = open_saved(unpacked("run-expert-format-1", tmp_path)).setup.strategies
    assert wins(bot, replace(small, name="small"), games) > least


@pytest.mark.parametrize("bot", ["expert", "rival", "classic"])
@pytest.mark.parametrize("preset", ["default", "publisher", "time_to_fly", "gift_cards"])
def test_a_bot_ships_for_each_table(bot, preset):
    rules = load_rules(preset)
    assert all(load_strategy(bot, rules, players).is_tuned_for(rules, players) for players in range(2, 7))


def test_at_another_table_a_bot_says_what_it_was_tuned_for():
    rules = load_rules("publisher", ["game.hand_limit=5"])
    expert = load_strategy("expert", rules, 7)
    assert not expert.is_tuned_for(rules, 7)
    assert expert.tuned_for.startswith("every table size under the presets")
    assert load_strategy("classic", rules, 7).tuned_for.startswith("4 to 6 players under publisher")

"""The expansion presets: their decks, their mix, and that the cases leave none of their rules out."""

import re
from pathlib import Path

import pytest
from case_boards import ROOT

from evobalance.cases.reading import read_case_file
from evobalance.config.rulesets.load import check_table, load_preset, load_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError

MANUAL = (ROOT / "docs/expansions.md").read_text(encoding="utf-8")
MIX, ON_TOP = re.findall(r"```toml\nextends = (.*?)```", MANUAL, re.DOTALL)
NAMES = [case["name"] for file in (Path(__file__).parent / "cases").glob("*.toml") for case in read_case_file(file)]
ADDED = {
    "time_to_fly": {
        "anglerfish": 4,
        "ink_cloud": 4,
        "shell": 4,
        "trematode/cooperation": 4,
        "trematode/communication": 2,
        "trematode/fat_tissue": 2,
        "flight/carnivorous": 2,
        "flight/specialization_a": 2,
        "flight/specialization_b": 2,
        "intellect/fat_tissue": 2,
        "intellect/specialization_a": 2,
        "ambush/specialization_b": 2,
        "ambush/swimming": 2,
        "metamorphosis/carnivorous": 2,
        "metamorphosis/specialization_a": 2,
        "viviparous/specialization_b": 2,
        "viviparous/swimming": 2,
    },
    "gift_cards": {
        "r_strategy": 6,
        "homeothermy/swimming": 3,
        "homeothermy/fat_tissue": 3,
        "shy/swimming": 3,
        "shy/carnivorous": 3,
    },
}
MINE = """extends = "default"
game.hand_size = 4
deck.piracy = 0
deck.spines = 2
traits.spines.poisons = true
traits.running.escape_on = 6
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds mine.toml and its complete form, whole.toml."""
    folder = tmp_path_factory.mktemp("designer")
    (folder / "mine.toml").write_text(MINE)
    (folder / "whole.toml").write_text(rules_text(load_rules(folder / "mine.toml")), encoding="utf-8")
    return folder


@pytest.fixture
def extending(folder, monkeypatch):
    """The rules of top.toml in that folder, which extends this."""
    monkeypatch.chdir(folder)

    def extending(parents):
        Path("top.toml").write_text(f"extends = {parents}")
        return load_rules("top.toml")

    return extending


def deck_of(rules):
    return {frozenset(card.name.split("/")): card.copies for card in rules.cards}


def added_by(preset):
    return {frozenset(name.split("/")): copies for name, copies in ADDED[preset].items()}


def cards_by_table(rules):
    return [rules.cards_used(players) for players in range(2, 9)]


def test_every_numbered_rule_and_ruling_has_a_case():
    rules = dict(re.findall(r"^- \*\*(9\.\d+)\*\*(.*?)(?=^- \*\*|^#|\Z)", MANUAL, re.MULTILINE | re.DOTALL))
    assert list(rules) == [f"9.{number}" for number in range(1, 23)]
    del rules["9.1"]  # a case starts after the deal, so decks and seats are tested below
    assert rules.keys() == {name.split()[0] for name in NAMES if name.startswith("9.")}
    rulings = {number for number, words in rules.items() if "**Ruling" in words}
    assert rulings == {name.split()[0] for name in NAMES if name.startswith("9.") and " ruling: " in name}


@pytest.mark.parametrize("preset", ADDED)
def test_a_preset_is_the_publishers_game_with_its_cards_added(preset):
    rules, base = load_preset(preset), load_preset("publisher")
    assert deck_of(rules) == deck_of(base) | added_by(preset)
    assert (rules.switches, rules.food) == (base.switches, base.food)
    assert set(base.traits) < set(rules.traits)


def test_one_deck_seats_six_in_time_to_fly_and_four_with_the_gift_cards():
    assert cards_by_table(load_preset("time_to_fly")) == [126, 126, 126, 126, 126, 252, 252]
    assert cards_by_table(load_preset("gift_cards")) == [102, 102, 102, 204, 204, 204, 204]


def test_the_manuals_mix_seats_six_with_one_deck(extending):
    mix = extending(MIX)
    assert deck_of(mix) == deck_of(load_preset("time_to_fly")) | added_by("gift_cards")
    assert cards_by_table(mix) == [144, 144, 144, 144, 144, 288, 288]
    for players in range(2, 9):
        check_table(mix, players)


@pytest.mark.parametrize("preset", ADDED)
@pytest.mark.parametrize("file", ["mine.toml", "whole.toml"])
def test_a_preset_goes_on_top_of_a_designers_file(extending, file, preset):
    rules, mine = extending(f'["{file}", "{preset}"]'), load_rules(file)
    assert deck_of(rules) == deck_of(mine) | added_by(preset)
    assert {trait for trait in mine.traits if trait.name in mine.printed} < set(rules.traits)
    assert rules.hand_size == 4
    assert rules.switches.carnivores_take_red == (file == "mine.toml")  # the complete file sets it


def test_the_manuals_expansion_on_top_of_a_file(extending):
    assert deck_of(extending(ON_TOP)) == deck_of(load_rules("mine.toml")) | added_by("time_to_fly")


@pytest.mark.parametrize(
    "parents",
    [
        '["own.toml", "time_to_fly"]',
        '["time_to_fly", "own.toml"]',
        '["over_own.toml", "time_to_fly"]',
        '["own.toml", "over_preset.toml"]',
        '["publisher", "over_own.toml", "over_preset.toml", "default"]',
    ],
)
def test_what_a_users_file_sets_beats_a_preset_in_any_order(extending, parents):
    own = "switches.carnivores_take_red = false\ngame.decks.5 = 2\ndeck.shell = 0\ntraits.trematode.points = 1"
    own += "\ntraits.flight.protected_when = 'fed'"
    Path("own.toml").write_text(f"extends = 'default'\n{own}")
    Path("over_own.toml").write_text("extends = 'own.toml'")
    Path("over_preset.toml").write_text("extends = 'time_to_fly'")
    rules = extending(parents)
    assert rules == extending(f"'time_to_fly'\n{own}")
    assert (rules.switches.carnivores_take_red, rules.decks_for(5), rules.decks_for(6)) == (False, 2, 1)


def test_a_complete_file_beats_a_preset_in_any_order(extending):
    assert extending('["gift_cards", "whole.toml"]') == extending('["whole.toml", "gift_cards"]')


def test_a_deck_list_is_the_whole_deck_unless_an_expansion_is_named_after_it(extending):
    Path("list.csv").write_text("card,copies\nswimming,30\nshell,1")
    listed = {frozenset(["swimming"]): 30, frozenset(["shell"]): 1}
    assert deck_of(extending('["time_to_fly", "list.csv"]')) == listed
    assert deck_of(extending('["list.csv", "time_to_fly"]')) == added_by("time_to_fly") | listed


def test_a_file_that_is_named_twice_is_laid_once(extending):
    assert extending('["mine.toml", "default", "mine.toml", "default"]') == load_rules("mine.toml")


@pytest.mark.parametrize(
    ("parents", "said"),
    [
        ("[]", ["must be a preset or a file in quotes, or a list of them"]),
        ('["publisher", 3]', ["or a list of them, not 3."]),
        ('[["publisher"]]', ["must be a preset or a file in quotes"]),
        ('["plants", "gift_card"]', ['no preset or file "plants"', 'Did you mean "gift_cards"?']),
        ('["publisher", "top.toml"]', ["a loop of extends: top.toml -> top.toml."]),
        ('["mine.toml", "whole.toml"]', ["whole.toml extends nothing, so it must come first."]),
    ],
)
def test_a_bad_list_is_refused_with_its_place_and_each_mistake(extending, parents, said):
    with pytest.raises(InputError) as caught:
        extending(parents)
    assert [words for words in ["top.toml: extends: ", *said] if words not in str(caught.value)] == []

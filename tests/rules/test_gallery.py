"""The cards of examples/gallery do what their texts say."""

import tomllib

import pytest
from case_boards import ROOT

from evobalance.cases.checking import check_case
from evobalance.cases.reading import RulesShelf, read_case_file
from evobalance.config.rulesets.load import check_table, load_rules

FOLDER = ROOT / "examples/gallery"
SIZES = {"first_cards": 12, "ideas": 24, "printed_style": 10}
SIZES |= {"counters_and_time": 18, "players_and_choices": 23, "moving_cards": 13, "turns_and_dice": 27}
SIZES |= {"gains_and_endings": 13}
CASES = {name: read_case_file(FOLDER / f"{name}_cases.toml") for name in (*SIZES, "game_text")}
SHELF = RulesShelf(FOLDER)


@pytest.mark.parametrize("case", [case for cases in CASES.values() for case in cases], ids=lambda case: case["name"])
def test_case(case):
    assert isinstance(case["steps"][-1], dict), "a case must end by expecting something"
    assert check_case(case, SHELF)[0] == ""


def test_no_file_is_left_out():
    assert {file.stem.removesuffix("_cases") for file in FOLDER.glob("*.toml")} == CASES.keys()


@pytest.mark.parametrize("name", SIZES)
def test_every_trait_has_a_text_four_copies_and_a_case(name):
    file = FOLDER / f"{name}.toml"
    written = tomllib.loads(file.read_text(encoding="utf-8"))
    traits = written["traits"]
    assert len(traits) == SIZES[name]
    assert all("text" in keys for keys in traits.values())
    assert written["deck"] == dict.fromkeys(traits, 4)
    assert {case["name"].partition(":")[0] for case in CASES[name] if case.get("rules") == file.name} == traits.keys()
    check_table(load_rules(file), 8)

"""The project's own cases, and that they leave no rule or key out."""

import re
import tomllib
from pathlib import Path

import pytest
from case_boards import EXPANSION, ROOT

from evobalance.cases.checking import check_case
from evobalance.cases.reading import RulesShelf, read_case_file
from evobalance.config import schema

FOLDER = Path(__file__).parent / "cases"
CASES = [case for file in sorted(FOLDER.glob("*.toml")) for case in read_case_file(file)]
SHELF = RulesShelf(FOLDER)
SUBJECTS = {re.split("[ :]", case["name"])[0] for case in CASES}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    assert isinstance(case["steps"][-1], dict), "a case must end by expecting something"
    assert check_case(case, SHELF)[0] == ""


def test_every_numbered_rule_and_ruling_has_a_case():
    text = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    rules = dict(re.findall(r"^- \*\*(\d\.\d+)\*\*(.*?)(?=^- \*\*|^#)", text, re.MULTILINE | re.DOTALL))
    assert len(rules) == 30
    assert rules.keys() - SUBJECTS == {"2.1", "2.3"}  # the shuffle is in test_chance.py; the view is a plug-in's
    rulings = {number for number, words in rules.items() if "**Ruling" in words}
    ruled = {case["name"].split()[0] for case in CASES if " ruling: " in case["name"]}
    assert rulings == {number for number in ruled if not number.startswith("9.")}  # those are in test_expansions.py


def test_every_key_switch_and_expansion_trait_has_a_case():
    keys = {*schema.TRAIT_KEYS, *schema.SECTIONS["game"], *schema.SECTIONS["switches"], "food", "deck", "extends"}
    keys -= {*schema.NUMBER_KEYS[1:]}  # one rule serves all nine
    assert keys - SUBJECTS == {"hand_size", "decks", "cards_in_play"}  # a case starts after the deal
    names = [case["name"].lower().replace(" ", "_") for case in CASES]
    for trait in tomllib.loads(EXPANSION.read_text(encoding="utf-8"))["traits"]:
        assert any(name.startswith(f"{trait}:") for name in names)

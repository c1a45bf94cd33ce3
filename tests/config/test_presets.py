import subprocess
import sys
from collections import Counter
from dataclasses import astuple
from pathlib import Path

import pytest

from evobalance.config.names import find_card, find_trait
from evobalance.config.rules import Switches
from evobalance.config.rulesets.difference import differences
from evobalance.config.rulesets.load import PRESETS, check_table, load_rules, preset_name

DEFAULT = load_rules("default")


def test_the_deck_is_the_printed_one():
    assert (sum(card.copies for card in DEFAULT.cards), len(DEFAULT.cards), len(DEFAULT.traits)) == (84, 20, 19)
    faces = Counter(trait for card in DEFAULT.cards for trait in card.traits * card.copies)
    assert {trait: copies for trait, copies in faces.items() if copies != 4} == {
        **{"carnivorous": 24, "fat_tissue": 28},
        **dict.fromkeys(["swimming", "high_body_weight", "parasite", "cooperation"], 8),
    }


def test_only_traits_that_cost_food_score_more():
    unusual = {trait.name: (trait.extra_food, trait.points) for trait in DEFAULT.traits if trait.points != 1}
    assert unusual == {"carnivorous": (1, 2), "high_body_weight": (1, 2), "parasite": (2, 3)}


def test_food_by_table_size():
    assert [astuple(dice) for dice in DEFAULT.food] == [(1, 2), (2, 0), (2, 2), (3, 2), (3, 4), (4, 2), (4, 4)]


@pytest.mark.parametrize(
    ("name", "switches"),
    [
        ("summary", (False, False, True, True)),
        ("default", (False, True, False, True)),
        ("publisher", (True, True, False, True)),
    ],
)
def test_presets_differ_in_their_switches_alone(name, switches):
    rules = load_rules(name)
    assert rules.switches == Switches(*switches, food_before_development=False)
    assert all(difference.key.startswith("switches.") for difference in differences(DEFAULT, rules))
    assert preset_name(rules) == name


def test_changed_rules_are_no_preset():
    assert preset_name(load_rules("default", ["deck.swimming=7"])) is None


@pytest.mark.parametrize("source", [*PRESETS, Path(__file__).parents[2] / "examples/expansion.toml"])
def test_shipped_rules_seat_every_table_without_a_warning(source, caplog):
    rules = load_rules(source)
    for players in range(2, 9):
        check_table(rules, players)
    assert not caplog.records


def test_cards_and_traits_are_found_however_they_are_typed(refusal):
    assert DEFAULT.cards[find_card(DEFAULT, " Fat Tissue / GRAZING")].name == "grazing/fat_tissue"
    assert DEFAULT.traits[find_trait(DEFAULT, "High-Body weight")].name == "high_body_weight"
    assert refusal(find_trait, DEFAULT, "swiming") == 'unknown trait "swiming". Did you mean "swimming"?'


def test_rules_load_without_the_heavy_libraries():
    script = "import sys, evobalance.config.rulesets.toml_writer as w; w.read_draft('default'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "pandas", "openpyxl"} & set(modules)

"""The manual's examples are valid, and it leaves no key out."""

import re
from pathlib import Path

import pytest

from evobalance.config import schema
from evobalance.config.rulesets.load import load_rules

MANUAL = (Path(__file__).parents[2] / "docs/rules-files.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^\| `([\w.]+)` \|.*\| `(.* = .*)` \|$", MANUAL, re.MULTILINE))


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("text", blocks("toml"), ids=lambda text: text.splitlines()[-1][:12])
def test_whole_files(save, text):
    assert load_rules(save("example.toml", text)) != load_rules("default")


@pytest.mark.parametrize("key", [key for key in schema.TRAIT_KEYS if key not in schema.NUMBER_KEYS[1:]])
def test_each_trait_key_has_an_example_that_changes_the_trait(variant, key):
    plain = "deck.new = 1\n[traits.new]\n" + ("forages = 1\n" if key in ("forages_alone", "number_1") else "")
    assert variant(plain + EXAMPLES[key]) != variant(plain)


@pytest.mark.parametrize(
    "key",
    [
        "switches",
        "food",
        "switches.food_before_development",
        "switches.owner_orders_tokens",
        "deck",
        "traits",
        *(f"game.{k}" for k in schema.SECTIONS["game"]),
    ],
)
def test_each_other_key_has_an_example_that_changes_the_rules(variant, key):
    assert variant(EXAMPLES[key]) != load_rules("default")


def test_the_list_of_mistakes_is_real(variant, refusal):
    assert refusal(variant, "food.4 = '2d8'\ntraits.running.escape = 3\ndeck.swiming = 2") == blocks("text")[0].strip()

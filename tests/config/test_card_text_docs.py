"""The manual of card text is up to date, and its examples work."""

import re
import runpy
from pathlib import Path

import pytest

from evobalance.config.card_text.parts import EFFECTS, TRIGGERS
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text
from evobalance.config.rulesets.load import load_rules

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "card-text.md").read_text(encoding="utf-8")
NAMES = names_of(load_rules("default"))


def rows_under(head):
    table = PAGE.partition(f"| {head} |")[2].partition("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def test_the_tables_are_up_to_date():
    script = runpy.run_path(str(DOCS / "refresh_card_text.py"))
    assert sorted(script["TABLE"].findall(PAGE)) == sorted(script["TABLES"])
    assert script["refreshed"](PAGE) == PAGE, "run python docs/refresh_card_text.py"


@pytest.mark.parametrize("number", TRIGGERS)
def test_the_example_of_a_trigger_has_that_trigger(number):
    assert read_text(TRIGGERS[number].example, NAMES)[-1].trigger == number


@pytest.mark.parametrize("number", EFFECTS)
def test_the_example_of_an_effect_has_that_effect(number):
    assert number in [step.kind for step in read_text(EFFECTS[number].example, NAMES)[-1].steps]


def test_the_idioms_are_read_as_the_page_says():
    rows = rows_under("you write")
    assert len(rows) == 9
    for typed, printed in rows:
        assert [sentence_of(ability, NAMES.by_label) for ability in read_text(typed, NAMES)] == [printed]


def test_the_first_sentences_work():
    (ability,) = read_text(" ".join(rows_under("limit")[0]), NAMES)
    assert all((ability.period, ability.trigger, ability.condition, ability.is_optional, ability.cost))
    assert [bool(read_text(row[-1], NAMES)[0].trigger) for row in rows_under("kind")] == [True, True, False]


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))
def test_the_files_add_an_ability(save, text):
    assert any(trait.abilities for trait in load_rules(save("example.toml", text)).traits_and_game)

"""The workbook that `evobalance rules --xlsx` writes."""

import re
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from evobalance.cli.main import cli
from evobalance.config.rulesets.load import PRESETS, load_rules
from evobalance.config.rulesets.toml_writer import rules_text

EXPANSION = (Path(__file__).parents[2] / "examples/expansion.toml").as_posix()
OWN = """
extends = "default"
deck = { "spines/running" = 4, amphibious = 2, idea = 0, swimming = 0 }

[traits]
spines = { label = "=1+1", text = "When this animal is eaten, draw 2 cards. This card cannot be dropped.", points = 0 }
amphibious = { like = "swimming", hunts_only = false, counts_as = ["swimming", "running"], label = "Шипы, 刺" }
idea = { label = "007" }
running = { label = "Spines", text = "This animal can be attacked only by a carnivore with spines." }
parasite = { played_on = "own", extra_food = 0 }
scavenger = { excludes = false }
fat_tissue = { stackable = false }
cooperation = { link = false }
"""


def rules(*arguments):
    return CliRunner().invoke(cli, ["rules", *arguments])


def read_back(save, answer):
    """By the lines that the command gave."""
    return load_rules(save("play.toml", "\n".join(re.findall(r'\w+ = "[^"]*"', answer.stdout))))


@pytest.mark.parametrize("source", [*PRESETS, EXPANSION, "own.toml"], ids=lambda source: Path(source).stem)
def test_it_reads_back_as_the_same_rules(save, source, caplog):
    save("own.toml", OWN)
    assert read_back(save, rules(source, "--xlsx", "design.xlsx")) == load_rules(source)
    assert all("share the label" in message for message in caplog.messages)


@pytest.mark.parametrize("source", [EXPANSION, "own.toml"], ids=lambda source: Path(source).stem)
def test_it_needs_only_the_default_beneath_it(save, source):
    save("own.toml", OWN)
    rules(source, "--xlsx", "my design.xlsx")
    assert rules("my design.xlsx").stdout == rules_text(load_rules(source), in_words=True)


def test_it_holds_changes_of_the_traits_and_warns_of_the_others(save):
    changes = ["traits.trematode.droppable=true", "traits.trematode.link=false", "deck.shy/fat_tissue=0"]
    answer = rules(EXPANSION, "--xlsx", "a.xlsx", *(f"--set={change}" for change in changes))
    assert read_back(save, answer) == load_rules(EXPANSION, changes)
    assert not answer.stderr
    assert "holds no switches, game or food" in rules("--xlsx", "b.xlsx", "--set", "game.refill=3").stderr


def test_an_edited_sentence_changes_the_trait(save):
    answer = rules("--xlsx", "design.xlsx")
    book = openpyxl.load_workbook("design.xlsx")
    [text] = [row[2] for row in book["Traits"].rows if row[0].value == "piracy"]
    text.value = text.value.replace("1 token", "2 tokens")
    book.save("design.xlsx")
    assert read_back(save, answer) == load_rules("default", ["traits.piracy.steals=2"])


def test_text_is_wrapped_and_never_a_formula(save):
    rules(save("own.toml", OWN), "--xlsx", "design.xlsx")
    sheet = openpyxl.load_workbook("design.xlsx")["Traits"]
    [label] = [cell for cell in sheet["B"] if cell.value == "=1+1"]
    assert (label.data_type, label.quotePrefix) == ("s", True)
    assert all(cell.alignment.wrap_text for cell in sheet["C"])
    assert sheet.column_dimensions["C"].width > 3 * sheet.column_dimensions["D"].width


def test_a_file_is_replaced_only_by_force(save):
    path = Path(save("design.xlsx", "a week of work"))
    answer = rules("--xlsx", "design.xlsx")
    assert (answer.exit_code, path.read_text()) == (2, "a week of work")
    assert "--force" in answer.stderr
    assert read_back(save, rules("--xlsx", "design.xlsx", "--force")) == load_rules("default")


@pytest.mark.parametrize(
    ("path", "message"),
    [("mine.toml", "must end in .xlsx"), ("mine.toml/a.xlsx", "Cannot write"), ("folder.xlsx", "Cannot write")],
)
def test_a_bad_path_gets_one_line_and_leaves_nothing(save, path, message):
    save("mine.toml", "kept")
    save("folder.xlsx/inner", "kept")
    answer = rules("--xlsx", path, "--force")
    assert answer.exit_code == 2
    [line] = answer.stderr.splitlines()
    assert message in line
    assert [file.read_text() for file in Path().rglob("*") if file.is_file()] == ["kept", "kept"]

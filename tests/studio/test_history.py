"""Undo and Redo, and cards that are put back as printed."""

from pathlib import Path

import pytest

from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text

LEGACY = {"kind": "card", "label": "Legacy", "text": "When this animal dies, draw 2 cards.", "copies": "3"}
RUNNING = {"kind": "card", "card": "running", "trait": "running"}
FILE = Path("design.toml")


def test_undo_and_redo_give_back_every_byte_across_restarts(start):
    FILE.write_text('# Märta\nextends = "default"\n', encoding="utf-16")
    versions = [FILE.read_bytes()]
    for edit in (LEGACY, {"kind": "rule", "key": "game.rounds", "value": "5"}, {"kind": "remove", "card": "legacy"}):
        history = start().save(**edit)["history"]
        versions.append(FILE.read_bytes())
    assert [step["what"] for step in history["steps"][1:]] == [
        "Added Legacy",
        "Set “Most rounds” to 5",
        "Removed Legacy",
    ]
    for version in versions[-2::-1]:
        start().undo()
        assert FILE.read_bytes() == version
    for version in versions[1:]:
        history = start().redo()["history"]
        assert FILE.read_bytes() == version
    assert history["redo"] is None


def test_what_was_typed_in_the_file_is_a_step_and_no_version_is_dropped(start):
    studio = start()
    studio.save(**LEGACY)
    saved = FILE.read_text()
    FILE.write_text(typed := saved + "# mine\n[[")
    assert not studio.undo()["error"]
    assert FILE.read_text() == saved
    history = studio.save(**RUNNING, points="4")["history"]
    assert (history["redo"], history["steps"][2]["what"]) == (None, "Changed the file outside the studio")
    studio.go_to(2)
    assert FILE.read_text() == typed
    assert studio.undo()["traits"]["running"]["points"] == 4
    studio.go_to(99, 400)


def test_an_undo_from_a_page_that_shows_an_older_file_does_nothing(start):
    studio = start()
    seen = studio.save(**LEGACY)["version"]
    studio.save(**RUNNING, points="4")
    studio.post("restore", 409, version=seen, step=0)
    assert studio.card("legacy")


@pytest.mark.parametrize("is_complete", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        {"kind": "remove", "card": "running"},
        RUNNING | {"label": "Dash"},
        RUNNING | {"text": LEGACY["text"], "extra_food": "2", "copies": "9"},
    ],
)
def test_a_base_card_is_put_back_as_printed(start, edit, is_complete):
    FILE.write_text(text := rules_text(load_rules("default")) if is_complete else 'extends = "default"\n')
    studio = start()
    assert not studio.card("running")["can_be_put_back"]
    studio.save(**edit)
    assert studio.card("running")["can_be_put_back"]
    studio.save(kind="put_back", card="running")
    assert load_rules(FILE) == load_rules("default")
    assert is_complete or FILE.read_text() == text

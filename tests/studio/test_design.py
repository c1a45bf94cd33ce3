"""Editing a rules file through the studio."""

from pathlib import Path

import pytest
from result_checks import wait_until

from evobalance.config.load import load_rules

LEGACY = "When this animal dies, draw 2 cards."
NEW = {"kind": "card", "label": "Legacy", "text": LEGACY, "points": "2", "copies": "3"}
MINE = """# Märta's deck
extends = "publisher"  # the box

[Traits.Running]
# It felt weak.
points = 2  # was 1
"""


def test_a_new_card_makes_an_ordinary_rules_file_and_removing_it_leaves_no_trace(start):
    studio = start("publisher")
    first = studio.save(**NEW)["cards"][0]
    assert (first["name"], first["state"]) == ("legacy", "new")
    changes = {"deck.legacy": 3, "traits.legacy.text": LEGACY, "traits.legacy.points": 2}
    assert load_rules("publisher-design.toml") == load_rules("publisher", changes)
    studio.save(kind="remove", card="legacy")
    assert load_rules("publisher-design.toml") == load_rules("publisher")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_saving_keeps_comments_spelling_and_line_ends(start, encoding, newline):
    Path("mine.toml").write_text(MINE, encoding=encoding, newline=newline)
    start("mine.toml").save(kind="card", card="running", trait="running", points="3")
    assert Path("mine.toml").read_bytes().decode() == MINE.replace("points = 2", "points = 3").replace("\n", newline)


@pytest.mark.parametrize(
    "text",
    [
        "traits.running.points = 2\ndeck.running = 5",
        "traits = { running = { points = 2 } }\ndeck = { running = 5 }",
        "[traits.running]\npoints = 2\n[deck]\nrunning = 5\n[traits.piracy]\npoints = 1",
    ],
)
def test_a_card_joins_a_file_however_its_tables_are_written(start, text):
    Path("mine.toml").write_text(f'extends = "default"\n{text}')
    changes = {"deck.legacy": 3, "traits.legacy.text": LEGACY, "traits.legacy.points": 2, "game.hand_limit": 7}
    expected, studio = load_rules("mine.toml", changes), start("mine.toml")
    studio.save(**NEW)
    studio.save(kind="rule", key="game.hand_limit", value="7")
    assert load_rules("mine.toml") == expected


def test_an_edit_made_outside_is_never_overwritten(start):
    Path("mine.toml").write_text(MINE, encoding="utf-8")
    studio = start("mine.toml")
    seen = studio.get("cards")["version"]
    Path("mine.toml").write_text(MINE + "# later\n", encoding="utf-8")
    assert "changed outside" in studio.save(409, seen, **NEW)["error"]
    assert Path("mine.toml").read_text(encoding="utf-8") == MINE + "# later\n"
    Path("mine.toml").write_text("[[")
    assert "mine.toml" in studio.get("cards")["error"]
    studio.save(400, **NEW)
    assert Path("mine.toml").read_text() == "[["


@pytest.mark.parametrize(
    "mistake", [{"text": "When it rains."}, {"points": "-1"}, {"label": " "}, {"label": "Running"}]
)
def test_a_card_with_a_mistake_is_not_saved(start, mistake):
    assert start().save(400, **NEW | mistake)["error"]
    assert not Path("design.toml").exists()


def test_house_rules_are_set_and_taken_back(start):
    studio = start()
    for rule in studio.get("cards")["house_rules"]:
        if "is_on" in rule:
            value = rule.get("values", ["false", "true"])[not rule["is_on"]]
            after = studio.save(kind="rule", key=rule["key"], value=value)["house_rules"]
            assert rule | {"is_on": not rule["is_on"]} in after
            studio.save(kind="rule", key=rule["key"], value="")
    assert load_rules("design.toml") == load_rules("default")


def read(studio, text):
    return studio.post("read", edit=NEW | {"text": text}, text=text, caret=len(text))


def test_typing_is_helped_corrected_and_read_back(start):
    studio = start()
    assert {"dies", "starves"} <= set(read(studio, "When this animal ")["words"])
    assert read(studio, "When this animal dies, dra")["words"] == ["draw"]
    wrong = f"{LEGACY}  When this  animal starves, drwa a card."
    mistake = read(studio, wrong)["mistake"]
    assert wrong[mistake["start"] : mistake["end"]] == "drwa"
    assert read(studio, "whenever this animal dies, draw two cards")["understood"] == f"{LEGACY} Scores 2."


def test_every_card_of_the_gallery_can_be_added(start):
    studio = start()
    assert len(gallery := studio.get("gallery")) > 40
    assert [card for card in gallery if read(studio, card["text"])["mistake"]] == []


def test_what_is_typed_outlasts_a_restart(start):
    start().post("draft", editor={"values": {"text": "When th"}})
    assert start().get("cards")["draft"] == {"values": {"text": "When th"}}


def test_a_try_needs_a_changed_card_and_can_be_stopped(start):
    studio = start()
    assert "nothing to try" in studio.post("try", 400)["error"]
    studio.save(**NEW)
    assert studio.post("try", effort="thorough")["tries"]["running"]
    assert "is running" in studio.post("try", 400)["error"]
    studio.post("stop")
    wait_until(lambda: not studio.get("status")["tries"]["running"])
    assert studio.get("status")["tries"] == {"running": None, "failure": "The try was stopped.", "done": []}

"""Editing a rules file through the studio."""

import re
from pathlib import Path

import pytest
from result_checks import wait_until

from evobalance.config.rulesets.load import load_rules
from evobalance.studio.design_file import DesignFile

LEGACY = "When this animal dies, draw 2 cards."
NEW = {"kind": "card", "label": "Legacy", "text": LEGACY, "points": "2", "copies": "3"}
RUNNING = {"kind": "card", "card": "running", "trait": "running"}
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


def test_a_save_changes_only_its_own_fields_in_the_file_as_it_now_is(start):
    studio = start("mine.toml")
    Path("mine.toml").write_text(MINE, encoding="utf-8")
    studio.save(**RUNNING, extra_food="1", before={"points": "1", "extra_food": "0"})
    assert Path("mine.toml").read_text(encoding="utf-8") == MINE + "extra_food = 1\n"


def test_points_do_not_follow_the_extra_food(start):
    assert start().save(**RUNNING, extra_food="2")["traits"]["running"]["points"] == 1


@pytest.mark.parametrize(
    ("edit", "versions"),
    [
        (RUNNING | {"points": "3", "before": {"points": "1"}}, ["2", "3"]),
        ({"kind": "rule", "key": "game.hand_size", "value": "8", "before": "5"}, ["6", "8"]),
        ({"kind": "start", "preset": "summary", "before": "default"}, ["publisher", "summary"]),
    ],
)
def test_a_value_that_was_changed_outside_is_not_written_over_and_both_are_told(start, edit, versions):
    Path("mine.toml").write_text(MINE, encoding="utf-8")
    assert re.findall("“(.*?)”", start("mine.toml").save(409, **edit)["error"]) == versions
    assert Path("mine.toml").read_text(encoding="utf-8") == MINE


def test_an_editor_that_saves_during_a_save_wins(start, monkeypatch):
    studio, check = start("mine.toml"), DesignFile.check_writable
    monkeypatch.setattr(DesignFile, "check_writable", lambda file: (file.path.write_text("# new"), check(file)))
    studio.save(409, **NEW)
    assert Path("mine.toml").read_text() == "# new"


def test_a_read_only_file_is_left_alone_until_it_is_writable(start):
    (file := Path("mine.toml")).write_text(MINE, encoding="utf-8")
    studio = start("mine.toml")
    studio.save(**NEW)
    saved = file.read_bytes()
    file.chmod(0o444)
    assert "read-only" in studio.save(400, kind="remove", card="legacy")["error"]
    assert "read-only" in studio.go_to(0, 400)["error"]
    assert (file.read_bytes(), {path.name for path in Path().iterdir()}) == (saved, {"mine.toml", "runs"})
    file.chmod(0o640)
    studio.save(kind="remove", card="legacy")
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_card_with_no_copies_stays_and_keeps_its_name_and_its_traits(start):
    studio = start()
    studio.save(**NEW | {"copies": "0"})
    assert studio.card("legacy")["state"] == "shelved"
    assert "already" in studio.save(400, **NEW | {"text": ""})["error"]
    studio.save(**NEW | {"label": "Heir", "beside": "legacy"})
    assert studio.save(kind="remove", card="heir/legacy")["traits"]["legacy"]["text"] == LEGACY
    assert "legacy" not in studio.save(kind="remove", card="legacy")["traits"]


def test_a_card_that_another_names_is_shelved_and_not_erased(start):
    studio = start()
    studio.save(**NEW)
    studio.save(**NEW | {"label": "Heir", "text": "This card cannot share an animal with Legacy."})
    assert studio.save(kind="remove", card="legacy")["traits"]["legacy"]["text"] == LEGACY
    assert "named by Heir" in studio.save(400, kind="remove", card="legacy")["error"]


def test_a_card_of_a_spreadsheet_is_not_half_removed(start):
    Path("deck.csv").write_text("card,copies\nrunning,40\nlegacy,4\n")
    Path("mine.toml").write_text(text := 'extends = "default"\ndeck = "deck.csv"\n[traits.legacy]\npoints = 2\n')
    assert "in a spreadsheet" in start("mine.toml").save(400, kind="remove", card="legacy")["error"]
    assert Path("mine.toml").read_text() == text


def test_a_file_with_a_mistake_is_not_saved_over(start):
    studio = start("mine.toml")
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
        if "values" in rule:
            [value] = set(rule["values"]) - {rule["value"]}
            after = studio.save(kind="rule", key=rule["key"], value=value)["house_rules"]
            assert rule | {"value": value} in after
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


def test_drafts_outlast_a_restart_and_none_is_discarded_unseen(start):
    drafts = [{"name": f"draft-{n}", "card": "", "trait": "", "before": {}, "values": {"text": n}} for n in "12"]
    for draft in drafts:
        start().post("draft", **draft)
    start().post("discard", name="draft-1", values={"text": "an older one"})
    assert start().get("drafts")["drafts"] == drafts
    start().post("discard", name="draft-1", values={"text": "1"})
    assert start().get("drafts")["drafts"] == drafts[1:]


def test_a_try_needs_a_changed_card_and_can_be_stopped(start):
    studio = start()
    assert "nothing to try" in studio.post("try", 400)["error"]
    studio.save(**NEW)
    assert studio.post("try", effort="thorough")["tries"]["running"]
    assert "is running" in studio.post("try", 400)["error"]
    studio.post("stop")
    wait_until(lambda: not studio.get("status")["tries"]["running"])
    assert studio.get("status")["tries"] == {"running": None, "failure": "The try was stopped.", "done": []}

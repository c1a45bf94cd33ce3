"""Editing a rules file through the studio."""

import os
import re
import sys
from pathlib import Path

import pytest
from result_checks import wait_until

from evobalance.config.rulesets.load import load_rules
from evobalance.studio import background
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


OF_LEGACY = {"kind": "card", "card": "legacy", "trait": "legacy"}


def test_a_new_name_goes_into_the_texts_that_had_the_old_one_and_frees_that(start):
    studio = start()
    for card in (
        NEW,
        NEW | {"label": "Heir", "text": "This card cannot share an animal with legacy!", "beside": "legacy"},
    ):
        studio.save(**card)
    saved = studio.save(**OF_LEGACY, label="Last will")
    assert saved["saved"] == ["last_will", "last_will"]
    assert saved["traits"]["heir"]["text"] == "This card cannot share an animal with Last will!"
    assert studio.card("heir/last_will")["copies"] == 3
    assert "legacy" not in Path("design.toml").read_text().lower()
    assert studio.save(**NEW)["saved"] == ["legacy", "legacy"]


@pytest.mark.parametrize(
    "text",
    [
        '[deck]\n"Fat Tissue / legacy" = 2 # few\n# Mine.\n[traits.Legacy] # good\npoints = 2\n[traits.piracy]\n'
        'excludes = ["legacy"]',
        'deck."legacy/fat_tissue" = 2\ntraits.legacy.points = 2\ntraits.piracy.excludes = "legacy"',
        'deck = { "legacy/fat_tissue" = 2 }\ntraits = { legacy = { points = 2 }, piracy = { excludes = "legacy" } }',
    ],
)
def test_a_trait_is_renamed_however_its_tables_are_written(start, text):
    Path("mine.toml").write_text(text := f'extends = "default"\n{text}\n')
    Path("expected.toml").write_text(re.sub("(?i)legacy", "will", text))
    start("mine.toml").save(**OF_LEGACY | {"card": "legacy/fat_tissue"}, label="Will")
    assert load_rules("mine.toml") == load_rules("expected.toml")
    assert re.findall("#.*", Path("mine.toml").read_text()) == re.findall("#.*", text)


def test_no_two_traits_share_a_name_but_a_base_traits_old_one_is_free(start):
    studio = start()
    studio.save(**NEW)
    assert "already" in studio.save(400, **OF_LEGACY, label="running")["error"]
    studio.save(**NEW | {"label": "Slow", "text": "This card cannot share an animal with Running."})
    assert studio.save(**RUNNING, label="Sprint")["traits"]["slow"]["text"].endswith("with Sprint.")
    studio.save(**OF_LEGACY, label="Running")
    studio.save(**NEW | {"label": "Lame", "text": "This card cannot share an animal with Running."})
    traits = {trait.label: trait for trait in load_rules("design.toml").traits}
    assert traits["Lame"].excludes == (traits["Running"].name,)
    assert traits["Slow"].excludes == (traits["Sprint"].name,)


def test_a_cards_other_side_can_be_changed_and_its_trait_can_go_on_a_second_card(start):
    studio = start()
    studio.save(**NEW)
    assert studio.save(**OF_LEGACY, beside="carnivorous")["saved"] == ["legacy", "legacy/carnivorous"]
    second = {"kind": "card", "trait": "legacy", "copies": "2"}
    assert "already" in studio.save(400, **second, beside="carnivorous")["error"]
    studio.save(**second, beside="fat_tissue")
    studio.save(**RUNNING, beside="legacy")
    own = {card["name"]: card["copies"] for card in studio.get("cards")["cards"] if card["state"]}
    assert own == {"legacy/carnivorous": 3, "legacy/fat_tissue": 2, "legacy/running": 4, "running": 0}


def test_a_trait_that_loses_its_last_card_stays_on_the_page(start):
    studio = start()
    studio.save(**NEW | {"beside": "running"})
    studio.save(kind="card", card="legacy/running", trait="running", beside="piracy")
    assert studio.card("legacy")["state"] == "shelved"


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (NEW | {"label": "Thick fur " * 9}, "Name: must be 1 to 80 characters"),
        (NEW | {"points": "100"}, "Points: must be a whole number"),
        (NEW | {"copies": "100"}, "Copies: must be a whole number"),
        (NEW | {"text": "This animal can store 1 fat. This animal can store 2 fat."}, "Text: two sentences"),
        ({"kind": "rule", "key": "game.hand_size", "value": "99"}, "or lower “Cards dealt at the start”"),
        ({"kind": "rule", "key": "food.2", "value": "2d7"}, "“Food for 2 players”: must use six-sided dice"),
    ],
)
def test_a_mistake_is_told_by_the_pages_fields(start, edit, told):
    assert told in (message := start().save(400, **edit)["error"])
    assert not re.search(r"toml|\bkey\b|[a-z][._][a-z]", message)


def test_the_cards_are_printed_in_the_designers_words(start):
    studio = start()
    studio.save(**NEW | {"text": "Whenever this animal dies, draw two cards!"})
    assert studio.client.get("/print").text.count("Whenever this animal dies, draw two cards!") >= 3
    assert studio.client.get("/print?players=9").status_code == 400


@pytest.mark.skipif(sys.platform == "win32", reason="it asks for a niceness")
def test_work_in_the_background_yields_to_the_server():
    with background.start("json.tool") as process:
        assert os.getpriority(os.PRIO_PROCESS, process.pid) >= background.NICENESS
        assert os.getsid(process.pid) == os.getsid(0)
        assert os.getpgid(process.pid) != os.getpgid(0)
        process.kill()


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


def test_the_games_own_text_is_a_house_rule_that_follows_a_new_name(start):
    studio = start()
    studio.save(**NEW)
    studio.save(kind="rule", key="game.text", value="Each animal with Legacy needs 1 more food.", before="")
    rules = {rule["key"]: rule["value"] for rule in studio.save(**OF_LEGACY, label="Will")["house_rules"]}
    assert rules["game.text"] == "Each animal with Will needs 1 more food."
    studio.save(kind="rule", key="game.text", value="", before=rules["game.text"])
    assert load_rules("design.toml").text == ()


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


@pytest.mark.parametrize(
    ("text", "is_unfinished"),
    [
        ("When this animal dies, draw", True),
        ("When this animal dies, draw 2 car", True),
        ("When this animal dies, draw 2 bananas", False),
        ("When this animal dies, stop the attack", False),
        ("When this animal dies, draw.", False),
    ],
)
def test_only_a_sentence_that_more_words_could_end_is_called_unfinished(start, text, is_unfinished):
    assert read(start(), text)["mistake"]["is_unfinished"] == is_unfinished


@pytest.mark.parametrize(
    "text",
    [
        "When this animal dies, drwa 2 cards. When it starves, score 1 point.",
        "Play this card on an opponent's animal. When this animal dies, draw 2 cards.",
    ],
)
def test_an_offer_put_in_its_place_makes_a_card_that_is_understood(start, text):
    mistake = read(studio := start(), text)["mistake"]
    first, last = mistake["passage"]
    assert read(studio, text[:first] + mistake["offers"][0] + text[last:])["mistake"] is None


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


def test_a_try_needs_a_change_which_may_be_a_removal_and_can_be_stopped(start):
    studio = start()
    assert "nothing to try" in studio.post("try", 400)["error"]
    studio.save(kind="remove", card="running")
    assert "number of players" in studio.post("try", 400, players=[])["error"]
    assert studio.post("try", effort="thorough")["tries"]["running"]
    assert "is running" in studio.post("try", 400)["error"]
    studio.post("stop")
    wait_until(lambda: not studio.get("status")["tries"]["running"])
    assert studio.get("status")["tries"] == {"running": None, "failure": "The try was stopped.", "done": []}

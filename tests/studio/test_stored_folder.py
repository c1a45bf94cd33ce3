"""The studio's folder as version 0.2.0 left it. Of the try's result, the sample has the files that the studio reads."""

import json
from pathlib import Path

import pytest

from evobalance.studio.folder import folder_of

LEGACY = {"kind": "card", "card": "legacy", "trait": "legacy"}


@pytest.fixture
def studio(start, stored_folder):
    return start()


def test_the_folder_is_found_by_the_same_name():
    assert folder_of(Path("design.toml"), Path("runs")).name == "design-4b106d"


def test_its_draft_opens(studio):
    assert studio.get("drafts")["drafts"] == [json.loads(Path("folder/draft.json").read_bytes()) | {"name": "draft"}]
    studio.post("discard", name="draft")
    assert studio.get("drafts")["drafts"] == []


def verdict(studio, card="legacy"):
    return studio.get("verdicts")["cards"].get(card)


def test_its_verdict_stands_beside_the_card_and_its_reports_open(studio):
    [done], given = studio.get("status")["tries"]["done"], verdict(studio)
    [measure], [fix] = given["measures"], given["fixes"]
    assert (measure["players"], measure["effect"], measure["answer"]) == (2, -1.0483, "not settled")
    assert (given["outdated"], fix["change"], fix["values"]) == ("", "10 points", {"points": 10})
    assert "Legacy would probably be fair with 10 points" in str(done["findings"])
    assert "rules.toml" not in str(done["findings"])
    studio.save(**LEGACY, points="10")
    assert verdict(studio) == {"measures": fix["measures"], "outdated": "", "fixes": []}
    for page in ("report.html", "changes.html"):
        assert "Legacy" in studio.client.get(f"/tries/secret/{done['name']}/{page}").raise_for_status().text


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ({"kind": "rule", "key": "game.hand_limit", "value": "7"}, "the rules have changed"),
        ({"kind": "start", "preset": "publisher"}, "the rules have changed"),
        ({"kind": "start", "preset": "gift_cards"}, "the game that you start from has changed"),
        ({"kind": "card", "label": "Heir", "text": "", "copies": "4"}, "other cards have changed"),
        ({"kind": "remove", "card": "running"}, "other cards have changed"),
    ],
)
def test_a_verdict_is_out_of_date_for_as_long_as_the_game_around_its_card_differs(studio, edit, why):
    studio.save(**edit)
    assert verdict(studio)["outdated"] == why
    studio.undo()
    assert verdict(studio)["outdated"] == ""


def test_a_verdict_follows_a_new_name_but_no_other_change_of_its_card(studio):
    before = verdict(studio)
    studio.save(**LEGACY, label="Will")
    assert verdict(studio, "will") == before | {"fixes": [before["fixes"][0] | {"trait": "will"}]}
    studio.save(kind="card", card="will", trait="will", copies="3")
    assert verdict(studio, "will") is None


def test_its_game_goes_on_where_it_stood(studio):
    then, now = json.loads(Path("game_as_shown.json").read_bytes()), studio.get("game")
    assert (now["notice"].endswith("may have chosen otherwise."), now["game"]["played"]) == (True, 8)
    assert [move["move"] for move in now["game"]["moves"]] == [move["move"] for move in then["moves"]]
    assert [frame["changes"] for frame in now["game"]["story"]["frames"]] == [
        frame["changes"] for frame in then["story"]["frames"]
    ]


def test_its_game_is_kept_as_it_was_stored_when_one_plays_on(studio):
    game = studio.get("game")["game"]
    for _ in range(2):
        answer = studio.post("undo", position=game["position"])
        game = answer["game"]
    kept = json.loads((studio.workshop.folder / "earlier-game.json").read_bytes())
    assert (answer["notice"], kept) == ("", json.loads(Path("folder/game.json").read_bytes()))

"""The studio's folder as version 0.2.0 left it. Of the try's result, the sample has the files that the studio reads."""

import json
from pathlib import Path

import pytest

from evobalance.studio.folder import folder_of


@pytest.fixture
def studio(start, stored_folder):
    return start()


def test_the_folder_is_found_by_the_same_name():
    assert folder_of(Path("design.toml"), Path("runs")).name == "design-4b106d"


def test_its_draft_opens(studio):
    assert studio.get("drafts")["drafts"] == [json.loads(Path("folder/draft.json").read_bytes()) | {"name": "draft"}]
    studio.post("discard", name="draft")
    assert studio.get("drafts")["drafts"] == []


def test_its_verdict_stands_beside_the_card_and_its_reports_open(studio):
    [done] = studio.get("status")["tries"]["done"]
    [row] = done["cards"]
    assert row["fingerprint"] == studio.card("legacy")["fingerprint"]
    studio.save(kind="card", card="legacy", trait="legacy", points=str(row["offer_points"]))
    assert row["offer_fingerprint"] == studio.card("legacy")["fingerprint"]
    for page in ("report.html", "changes.html"):
        assert "Legacy" in studio.client.get(f"/tries/secret/{done['name']}/{page}").raise_for_status().text


def test_its_game_goes_on_where_it_stood(studio):
    then, now = json.loads(Path("game_as_shown.json").read_bytes()), studio.get("game")
    assert (now["notice"], now["game"]["played"]) == ("", 8)
    assert [move["move"] for move in now["game"]["moves"]] == [move["move"] for move in then["moves"]]
    assert [frame["changes"] for frame in now["game"]["story"]["frames"]] == [
        frame["changes"] for frame in then["story"]["frames"]
    ]

"""Who may talk to the studio, and what it may touch."""

import socket
from pathlib import Path

import pytest
from result_checks import invoke

CARD = {"kind": "card", "label": "Mine", "text": "When this animal dies, draw 2 cards.", "copies": "4"}


@pytest.mark.parametrize(
    "headers",
    [
        {"x-studio-token": ""},
        {"x-studio-token": "secreT"},
        {"host": "studio.example:8000"},
        {"host": "127.0.0.1:8001"},
        {"origin": "http://studio.example"},
        {"origin": "http://127.0.0.1:8001"},
        {"origin": "null"},
    ],
)
def test_a_request_from_anywhere_else_is_refused(start, headers):
    studio = start()
    body = {"edit": CARD}
    assert studio.client.get("/", headers=headers).status_code == 403
    assert studio.client.post("/api/save", json=body, headers=headers).status_code == 403
    assert not Path("design.toml").exists()
    assert studio.client.post("/api/save", json=body, headers={"origin": "http://127.0.0.1:8000"}).status_code == 200


def test_the_page_may_load_nothing_from_elsewhere(start):
    page = start().client.get("/?token=secret", headers={"x-studio-token": ""})
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert "evobalance studio" in page.text


def test_a_request_past_the_limit_or_of_the_wrong_shape_is_refused(start):
    client = start().client
    assert client.post("/api/draft", json={"values": {"text": "x" * 200_000}}).status_code == 413
    for content in (b"", b"[]", b"{", b'{"bots": []}', b"\xff"):
        assert client.post("/api/deal", content=content).status_code == 400


def test_it_serves_no_file_but_its_reports(start):
    studio = start()
    studio.save(**CARD)
    assert studio.client.get("/scripts/secret/start.js").headers["content-type"].startswith("text/javascript")
    assert studio.client.get("/scripts/wrong/start.js", headers={"x-studio-token": ""}).status_code == 403
    for path in (
        "/design.toml",
        "/scripts/secret/studio.css",
        "/tries/secret/%2e%2e/report.html",
        "/tries/secret/20260101-000000-0000/before.toml",
    ):
        assert studio.client.get(path).status_code == 404


def test_the_page_can_name_neither_a_plug_in_nor_another_file(start):
    Path("mine.py").write_text("open('ran', 'w')")
    Path("other.toml").write_text('extends = "publisher"')
    studio = start()
    assert "bots of these kinds" in studio.post("deal", 400, bots=["mine.py:bot"])["error"]
    studio.save(400, kind="start", preset="other.toml")
    studio.save(400, kind="rule", key="extends", value="other.toml")
    studio.post("draft", 400, name="../../../other", card="", trait="", before={}, values={})
    assert {path.name for path in Path().iterdir()} == {"mine.py", "other.toml"}


def test_the_command_refuses_a_bad_file_and_a_port_that_is_taken():
    Path("bad.toml").write_text("[game]\nhand_size = = 3")
    done = invoke("studio", "bad.toml", "--no-browser")
    assert (done.exit_code, "bad.toml" in done.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = invoke("studio", "--port", taken.getsockname()[1], "--no-browser")
    assert (done.exit_code, "Choose another" in done.stderr) == (2, True)

"""A short use of the dependencies. test_install.py runs this file on the lowest versions that the project declares."""

import tomllib
from pathlib import Path

import distributed

import evobalance
from evobalance.cli.main import cli
from evobalance.config.rulesets.load import load_rules
from evobalance.studio.toml_editor import TomlEditor


def command(*words):
    cli(words, standalone_mode=False)


def read_rules():
    command("rules", "--xlsx", "deck.xlsx")
    assert load_rules("deck.xlsx").cards == load_rules("default").cards
    rows = ["card,copies,label,text", 'legacy,84,Наследие умершего животного,"When this animal dies, draw 2 cards."']
    Path("deck.csv").write_bytes("\r\n".join(rows).encode("cp1251"))
    [legacy] = (trait for trait in load_rules("deck.csv").traits if trait.abilities)
    assert legacy.label == "Наследие умершего животного"


def edit_rules():
    editor = TomlEditor("traits = { a.points = 1, b.points = 2 }")
    editor.set(("traits", "b", "stores"), 3)
    editor.unset(("traits", "a", "points"))
    assert tomllib.loads(editor.text)["traits"]["b"] == {"points": 2, "stores": 3}


def play_and_report():
    loopback = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, n_workers=1, **loopback) as client:
        evobalance.simulate(games=40, players=2, strategies="random", out="result", scheduler=client, no_report=True)
    command("report", "result")
    assert list(Path("result/figures").glob("*.png"))
    assert len(evobalance.load("result").games) == 80


read_rules()
edit_rules()
play_and_report()

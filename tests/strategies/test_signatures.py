"""Signatures show that a change moved no game. Where it was meant to, write them again by running this file.

A signature is a hash of what every player of some games was dealt, played and scored, and of each game's length.
"""

import hashlib
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.files.loading import load_strategy

FILE = Path(__file__).with_name("signatures.toml")
GAMES = {
    "random-default-4": 1000,
    "random-time_to_fly-4": 1000,
    "generalist-default-4": 1000,
    "classic-default-4": 1000,
    "expert-default-4": 1000,
    "expert-time_to_fly-4": 1000,
    "rival-publisher-2": 1000,
    "master-default-4": 40,
    "search-default-4": 4,
}
SLOW = ("master", "search")


def signature(table):
    name, preset, players = table.split("-")
    bot = load_strategy(name, load_rules(preset), int(players))
    bot = replace(bot, playouts=12) if name == "search" else bot
    asked = {"rules": preset, "players": int(players), "strategies": [bot], "games": GAMES[table]}
    rows = evobalance.simulate(**asked, seed=2010, progress=False).games
    columns = ["score", "win", "rounds", "moves", *sorted(rows.filter(regex="^(opening|played):"))]
    return hashlib.sha256(rows[columns].to_numpy("<f8").tobytes()).hexdigest()[:16]


@pytest.mark.parametrize(
    "table", [pytest.param(table, marks=[pytest.mark.slow] if table.startswith(SLOW) else []) for table in GAMES]
)
def test_no_game_has_moved(table):
    assert signature(table) == tomllib.loads(FILE.read_text())[table]


if __name__ == "__main__":
    FILE.write_text("".join(f'{table} = "{signature(table)}"\n' for table in GAMES))

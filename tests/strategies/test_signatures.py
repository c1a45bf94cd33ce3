"""The behaviour signatures. Stored results replay from these bots, so a released signature never changes.

A signature is a hash of what every player of a thousand games was dealt, played and scored, and of each game's length.
To add those of a new bot or preset: python tests/strategies/test_signatures.py
"""

import hashlib
import tempfile
import tomllib
from pathlib import Path

import pytest

import evobalance

FILE = Path(__file__).with_name("signatures.toml")
RULES = {name: name for name in ("default", "publisher", "summary", "time_to_fly", "gift_cards")}
RULES["expansion"] = Path(__file__).parents[2] / "examples" / "expansion.toml"
STYLES = ("generalist", "predator", "swarm", "fortress", "provider", "saboteur", "patient")
TUNED = ("expert", "rival", "classic", "classic_rival")
# Files of the first release. Its `rival` is no built-in now, but files still extend it.
FILES = {"classic_rival": 'extends = "rival"\n', "search": 'extends = "search"\nplayouts = 12\n'}
TABLES = [
    *((bot, rules, 4) for bot in ("random", *STYLES, *TUNED) for rules in RULES),
    *((bot, rules, players) for bot in TUNED for rules in ("default", "publisher") for players in (2, 3)),
    *((bot, rules, 4) for bot in ("search", "master") for rules in RULES),
]
GAMES = {"search": 4, "master": 40}  # and a thousand for the others


def signature(bot, rules, players):
    with tempfile.TemporaryDirectory() as folder:
        games, text = GAMES.get(bot, 1000), FILES.get(bot)
        if text:
            bot = Path(folder) / f"{bot}.toml"
            bot.write_text(text)
        asked = {"rules": RULES[rules], "players": players, "strategies": bot, "games": games}
        rows = evobalance.simulate(**asked, seed=2010, progress=False).games
    columns = ["score", "win", "rounds", "moves", *sorted(rows.filter(regex="^(opening|played):"))]
    return hashlib.sha256(rows[columns].to_numpy("<f8").tobytes()).hexdigest()[:16]


def key_of(table):
    return "-".join(map(str, table))


def marked(table):
    bot, rules, players = table
    is_quick = players == 4 and (
        bot in ("random", "classic") or (rules == "default" and bot in ("generalist", "expert"))
    )
    return pytest.param(table, id=key_of(table), marks=[] if is_quick else pytest.mark.slow)


@pytest.mark.parametrize("table", [marked(table) for table in TABLES])
def test_a_bot_plays_the_games_that_it_always_has(table):
    assert signature(*table) == tomllib.loads(FILE.read_text())[key_of(table)]


def test_every_built_in_bot_and_preset_has_signatures():
    from evobalance.config.load import PRESETS
    from evobalance.strategies.files.built_in import BUILT_IN_NAMES

    assert {(bot, rules) for bot in BUILT_IN_NAMES for rules in PRESETS} <= {table[:2] for table in TABLES}


if __name__ == "__main__":
    FILE.touch()
    for table in TABLES:
        if key_of(table) not in tomllib.loads(FILE.read_text()):
            FILE.write_text(f'{FILE.read_text()}{key_of(table)} = "{signature(*table)}"\n')

"""What ships: the names of the built-in strategies, and the value networks."""

import tomllib
from functools import cache
from pathlib import Path

from evobalance.config.rules import Rules
from evobalance.strategies.files.writing import rows_text
from evobalance.strategies.heuristic.matrix import Matrix, packed_rows, unpacked_rows
from evobalance.strategies.value.layout import VALUE

STYLES = ("generalist", "predator", "swarm", "fortress", "provider", "saboteur", "patient")
BUILT_IN_NAMES = ("random", *STYLES, "expert", "rival", "master", "classic", "search")
FOLDER = Path(__file__).parents[1]  # holds styles/ and tuned/


def nearest_table(rules: Rules, players: int) -> str:
    """Of those for which files are shipped, as their files' names have it."""
    return f"{'publisher' if rules.switches.carnivores_take_red else 'default'}-{min(players, 4)}"


def value_rows(rules: Rules, players: int) -> dict[str, str]:
    """The value network that was `expert`'s critic at the nearest table."""
    return _read(nearest_table(rules, players))


@cache
def _read(table: str) -> dict[str, str]:
    return tomllib.loads((FOLDER / "tuned" / f"value-{table}.toml").read_text(encoding="utf-8"))


def value_network(rules: Rules, players: int) -> Matrix:
    return unpacked_rows(value_rows(rules, players), VALUE)


def value_text(network: Matrix) -> str:
    return f"# Written by `make bots`.\n{rows_text(packed_rows(network, VALUE))}"

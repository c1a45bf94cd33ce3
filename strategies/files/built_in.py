"""What ships: the names of the built-in strategies, and the critics that tuning starts them with.

A critic that starts from nothing misjudges the first few thousand games, always alike, and the bot follows it.
"""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.features.printed import Matrix
from evobalance.strategies.features.signals import Prospects
from evobalance.strategies.policy import layout

STYLES = ("generalist", "predator", "swarm", "fortress", "provider", "saboteur", "patient")
BUILT_IN_NAMES = ("random", *STYLES, "expert", "rival", "search")
FOLDER = Path(__file__).parents[1]  # holds styles/ and tuned/

_CRITIC_ROW_NAMES = [*layout.NAMES, *(f"prospects.{field}" for field in Prospects._fields), "strength"]


def nearest_table(rules: Rules, players: int) -> str:
    """Of those for which tuned files are shipped, as their names have it."""
    return f"{'publisher' if rules.switches.carnivores_take_red else 'default'}-{min(players, 4)}"


def critic_path(rules: Rules, players: int) -> Path:
    return FOLDER / "tuned" / f"critic-{nearest_table(rules, players)}.toml"


@cache
def read_critic(path: Path) -> Matrix:
    critic = np.zeros((layout.CRITIC_ROWS, WIDTH), np.float32)
    for name, row in tomllib.loads(path.read_text(encoding="utf-8")).items():
        critic[_CRITIC_ROW_NAMES.index(name)] = row
    return critic


def critic_text(critic: Matrix) -> str:
    rows = zip(_CRITIC_ROW_NAMES, (critic.astype(float).round(4) + 0.0).tolist(), strict=True)
    lines = [f'"{name}" = [{",".join(map(repr, row))}]' for name, row in rows if any(row)]
    return "\n".join(["# Written by `make bots`.", *lines, ""])

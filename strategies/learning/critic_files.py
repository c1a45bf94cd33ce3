"""The shipped critics, one for each table at which `expert` is shipped.

A critic that starts from nothing misjudges the first few thousand games, always alike, and the bot follows it.
"""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from evobalance.config.rules import Rules
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies import layout
from evobalance.strategies.abilities import Matrix
from evobalance.strategies.files import nearest_table
from evobalance.strategies.signals import Prospects

_FOLDER = Path(__file__).parents[1] / "tuned"
_ROWS = [*layout.NAMES, *(f"prospects.{field}" for field in Prospects._fields), "strength"]


def critic_path(rules: Rules, players: int) -> Path:
    return _FOLDER / f"critic-{nearest_table(rules, players)}.toml"


@cache
def read_critic(path: Path) -> Matrix:
    critic = np.zeros((layout.CRITIC_ROWS, WIDTH), np.float32)
    for name, row in tomllib.loads(path.read_text(encoding="utf-8")).items():
        critic[_ROWS.index(name)] = row
    return critic


def critic_text(critic: Matrix) -> str:
    rows = zip(_ROWS, (critic.astype(float).round(4) + 0.0).tolist(), strict=True)
    lines = [f'"{name}" = [{",".join(map(repr, row))}]' for name, row in rows if any(row)]
    return "\n".join(["# Written by `make bots`.", *lines, ""])

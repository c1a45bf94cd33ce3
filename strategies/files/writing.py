"""A strategy as a file that a designer can read and edit."""

from collections.abc import Mapping

import tomli_w

from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.strategy import OWN, Strategy

FORMAT = 2

_OWN_NOTE = "# Each trait's own weights, which are added to those above."
_LEARNT_NOTE = """
# Learned by tuning: a small network that shifts the weights above to suit the situation.
# The weights were tuned together with it, so change them by steps and leave these rows alone."""


def strategy_text(strategy: Strategy) -> str:
    names = ("name", "description", "playouts", "tuned_for", "tuned_table")
    settings = {"format": FORMAT} | {name: getattr(strategy, name) for name in names if getattr(strategy, name)}
    lines, weights = [tomli_w.dumps(settings).rstrip()], strategy.all_weights
    for name, group in POLICY.groups.items():
        if group.about:
            lines.append(f"\n[{name}] # {group.about}")
            for key in (f"{name}.{field}" for field in group.fields):
                lines.append(f"{key.partition('.')[2]} = {weights.get(key, 0.0)!r} # {POLICY.meanings[key]}")
    if own := {key.removeprefix(OWN): weight for key, weight in weights.items() if key.startswith(OWN)}:
        lines += ["", _OWN_NOTE, "[traits]", *(f"{_key(key)} = {weight!r}" for key, weight in own.items())]
    if strategy.network:
        lines += [_LEARNT_NOTE, "[network]", rows_text(strategy.network).rstrip()]
    return "\n".join(lines) + "\n"


def rows_text(rows: Mapping[str, str]) -> str:
    """In literal strings, which are the quickest to read."""
    return "".join(f"'{name}' = '{row}'\n" for name, row in rows.items())


def _key(dotted: str) -> str:
    return ".".join(part if part.isascii() else f"'{part}'" for part in dotted.split("."))

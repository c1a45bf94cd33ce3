"""A strategy as a file that a designer can read and edit."""

import base64
from collections.abc import Iterator

import tomli_w

from evobalance.strategies.heuristic.matrix import all_weights
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.rows import OWN
from evobalance.strategies.strategy import Strategy

FORMAT = 3

_OWN_NOTE = "# Each trait's own weights, which are added to those above."
_LEARNT_NOTE = """
# Learned by tuning: a small network that shifts the weights above to suit the situation.
# The weights were tuned together with it, so change them by steps and leave these rows alone."""
_PRACTISED_NOTE = "\n# Learned by tuning, and not for editing: a row of numbers for each input and page of the network."
_BASE_NOTE = (
    "\n# The weights that it began with, and that those rows are added to: an .npz file, which names its inputs."
)


def strategy_text(strategy: Strategy) -> str:
    names = ("name", "description", "playouts", "tuned_for", "tuned_table")
    settings = {"format": FORMAT} | {name: getattr(strategy, name) for name in names if getattr(strategy, name)}
    lines = [tomli_w.dumps(settings).rstrip(), *(() if strategy.base else _named_weights(all_weights(strategy)))]
    if strategy.network:  # in literal strings, which are the quickest to read
        lines += [_PRACTISED_NOTE if strategy.base else _LEARNT_NOTE, "[network]"]
        lines += [f"'{name}' = '{row}'" for name, row in strategy.network.items()]
    if strategy.base:
        content = base64.encodebytes(strategy.base.content).decode()
        lines += [_BASE_NOTE, "[base]", "weights = '''", strategy.base.digest, f"{content}'''"]
    return "\n".join(lines) + "\n"


def _named_weights(weights: dict[str, float]) -> Iterator[str]:
    for name, group in POLICY.groups.items():
        if group.about:
            yield f"\n[{name}] # {group.about}"
            for key in (f"{name}.{field}" for field in group.fields):
                yield f"{key.partition('.')[2]} = {weights.get(key, 0.0)!r} # {POLICY.meanings[key]}"
    if own := {key.removeprefix(OWN): weight for key, weight in weights.items() if key.startswith(OWN)}:
        yield from ("", _OWN_NOTE, "[traits]", *(f"{_key(key)} = {weight!r}" for key, weight in own.items()))


def _key(dotted: str) -> str:
    return ".".join(part if part.isascii() else f"'{part}'" for part in dotted.split("."))

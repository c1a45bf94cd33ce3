"""Brings a stored strategy to today's shape. Nothing else knows how a strategy was written before."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from evobalance.config.names import normal, printable, suggest
from evobalance.errors import InputError
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.files.keys import Weight, flattened
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.rows import packed, unpacked

_UNITS = 15
_ROW = TypeAdapter[list[float]](Annotated[list[Weight], Field(max_length=_UNITS)])
_ROW_NAMES = POLICY.named_rows()


def upgraded_strategy(stored: Mapping[str, Any]) -> dict[str, Any]:
    """`stored` is a strategy file's TOML.

    Format 1 had no `network` but `judgement`: lists of numbers, for the first hidden units of every page.
    """
    old = {key: table for key, table in stored.items() if normal(key) == "judgement" and isinstance(table, dict)}
    today = {key: value for key, value in stored.items() if key not in old}
    rows = {key: numbers for key, numbers in flattened(old) if numbers != {}}
    if rows and isinstance(network := today.get("network", {}), dict):
        today["network"] = network | dict(_network_row(key, numbers, network) for key, numbers in rows.items())
    return today


def upgraded_bot(stored: Mapping[str, Any]) -> dict[str, Any]:
    """A strategy in a result. Before format 3, `master` carried a value network of its own."""
    today = upgraded_strategy(stored)
    is_master = bool(today.pop("value", None))
    return today | {"is_master": is_master}


def may_have_meant_classic(format_: int | None) -> bool:
    """Before format 3, the built-in networks had named weights, and were what `classic` is now."""
    return (format_ or 1) < 3


def _network_row(key: str, numbers: Any, network: Mapping[str, Any]) -> tuple[str, str]:
    name = ".".join(map(normal, key.split(".")[1:]))
    if name not in _ROW_NAMES:
        raise InputError(f"{printable(key)}: unknown key. {suggest(name, _ROW_NAMES)}")
    try:
        units = np.array(_ROW.validate_python(numbers), np.float32)
    except ValidationError:
        problem = f"must be a list of up to {_UNITS} numbers, not {printable(repr(numbers))}."
        raise InputError(f"{printable(key)}: {problem}") from None
    try:
        row = unpacked(network[name], POLICY.pages) if name in network else np.zeros((POLICY.pages, WIDTH), np.float32)
    except (TypeError, ValueError):
        return name, network[name]  # whoever reads `network` says what is wrong with it
    row[:, 1 : 1 + len(units)] += units
    return name, packed(row, exact=True)

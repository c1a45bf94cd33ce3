"""The keys of a strategy file, and the numbers that they may hold."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

MAX_WEIGHT = 1_000_000

Weight = Annotated[float, Field(strict=True, ge=-MAX_WEIGHT, le=MAX_WEIGHT, allow_inf_nan=False)]


def flattened(table: Mapping[str, Any], prefix: str = "") -> list[tuple[str, Any]]:
    """Each value under its dotted key. An empty table counts as a value."""
    pairs = []
    for key, value in table.items():
        pairs += flattened(value, f"{prefix}{key}.") if isinstance(value, dict) and value else [(prefix + key, value)]
    return pairs

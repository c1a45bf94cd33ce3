"""The keywords that every playing function shares, and their checks."""

import math
import numbers
import os
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, TypedDict

from evobalance.config.names import suggest
from evobalance.errors import InputError

MOST_GAMES = 10**12
MOST_JOBS = 1024
MOST_SEED = 2**63 - 1
DEFAULT_TOLERANCE = 1.0

_COUNT = re.compile(r"(\d{1,20}(?:\.\d{1,20})?(?:e\+?\d{1,2})?) ?([kmb]?)", re.ASCII)
_GROUPED = re.compile(r"\d{1,3}(?:(,\d{3})+|(\s\d{3})+|(['’]\d{3})+|(\.\d{3}){2,})")
_POINT_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # in much of Europe, 1.000 is a thousand
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_TABLE_KEYWORDS = ("rules", "set", "players", "strategies")


class Options(TypedDict, total=False):
    """Each is the command-line option of the same name. None stands for the default."""

    games: int | float | str | None
    precision: float | None
    tolerance: float | None
    title: str | None
    note: str | None
    seed: int
    jobs: int | None
    scheduler: Any  # an address, or a dask.distributed.Client
    out: str | os.PathLike[str] | None
    resume: bool
    no_report: bool
    sums_only: bool
    progress: bool | Callable[[str, float, float], object]


def check_options(options: Options) -> Options:
    """The options that were given, each checked and in its plain type."""
    for key in options:
        if key not in Options.__annotations__:
            raise TypeError(f"unexpected keyword {key!r}. {suggest(key, [*Options.__annotations__, *_TABLE_KEYWORDS])}")
    given: Any = {key: _CHECKS.get(key, _as_given)(value) for key, value in options.items() if value is not None}
    if "games" in given and "precision" in given:
        raise InputError("Give --games or --precision, not both: each says when to stop.")
    if given.get("resume") and "out" not in given:
        raise InputError("--resume needs --out, the folder of the result to finish.")
    checked: Options = given
    return checked


def game_count(given: object, option: str = "--games") -> int:
    """Reads 100000, 100_000, 100,000, 100k, 1.5M and 1e6."""
    text = str(given).strip().lower().replace("_", "")
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if _POINT_AND_THREE_DIGITS.fullmatch(text):
        raise InputError(
            f"{option} {text} is ambiguous, since a point may mark thousands or decimals. "
            f"Write it without the point, as {text.replace('.', '')}."
        )
    match = _COUNT.fullmatch(text)
    count = Decimal(match[1]) * _SUFFIXES[match[2]] if match else Decimal(0)
    if not 1 <= count <= MOST_GAMES or count % 1:
        raise InputError(
            f"{option} must be a whole number from 1 to {MOST_GAMES:,}, such as 5000, 100k, 1M or 1e6, not {given!r}."
        )
    return int(count)


def whole_number(given: object, option: str, low: int, high: int) -> int:
    if isinstance(given, bool) or not isinstance(given, numbers.Integral) or not low <= int(given) <= high:
        raise InputError(f"{option} must be a whole number from {low} to {high}, not {given!r}.")
    return int(given)


def _points(given: object, option: str, *, zero: bool) -> float:
    value = float(given) if isinstance(given, numbers.Real) and not isinstance(given, bool) else math.nan
    if not 0 <= value <= 100 or (value == 0 and not zero):
        lowest = "from 0" if zero else "above 0 and up"
        raise InputError(f"{option} must be a number of percentage points {lowest} to 100, not {given!r}.")
    return value


def as_folder(given: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on a name such as ~old)


def storable(text: object) -> str:
    """A terminal in another encoding hands over bytes that no UTF-8 file can hold."""
    return str(text).encode(errors="replace").decode()


def _as_given(value: object) -> object:
    return value


_CHECKS: dict[str, Any] = {
    "games": game_count,
    "precision": lambda given: _points(given, "--precision", zero=False),
    "tolerance": lambda given: _points(given, "--tolerance", zero=True),
    "seed": lambda given: whole_number(given, "--seed", 0, MOST_SEED),
    "jobs": lambda given: whole_number(given, "--jobs", 1, MOST_JOBS),
    "title": storable,
    "note": storable,
}

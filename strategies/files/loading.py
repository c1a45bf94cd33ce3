"""Finding and reading strategies: built-in names, TOML files and plug-ins."""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StrictInt, StrictStr, TypeAdapter, ValidationError

from evobalance.config.limits import MAX_EXTENDS
from evobalance.config.mistakes import Mistakes
from evobalance.config.names import normal, printable, suggest
from evobalance.config.rules import Rules
from evobalance.config.text_files import read_toml, shown_path, typed_path
from evobalance.errors import InputError
from evobalance.strategies.files.built_in import BUILT_IN_NAMES, FOLDER, STYLES, nearest_table
from evobalance.strategies.plugins.loading import from_file, from_function
from evobalance.strategies.policy.layout import GROUPS, MEANINGS, NAMES, UNITS
from evobalance.strategies.strategy import Strategy

MAX_WEIGHT = 1_000_000
MAX_PLAYOUTS = 100_000
SEARCH_PLAYOUTS = 128

_PLUGIN = re.compile(r"(.+\.py)\s*(?::+\s*([^:/\\]*))?", re.IGNORECASE)  # FILE.py:NAME
_RANDOM = Strategy("random", "Makes any legal move, each as likely as the next.", "random")
_TUNED = {
    "expert": "Tuned by self-play for 2, 3 and 4 players; the default.",
    "rival": "Tuned like expert, from another start and without meeting it; the second opinion.",
}
_SEARCH = f"Plays {SEARCH_PLAYOUTS} guessed futures out with expert before each move; the strongest, and slow."

_Weight = Annotated[float, Field(strict=True, ge=-MAX_WEIGHT, le=MAX_WEIGHT, allow_inf_nan=False)]
_WEIGHT = TypeAdapter[Any](_Weight), f"a number from -{MAX_WEIGHT:,} to {MAX_WEIGHT:,}"
_ROW = TypeAdapter[Any](Annotated[list[_Weight], Field(max_length=UNITS)]), f"a list of up to {UNITS} numbers"
_TEXT = TypeAdapter[Any](StrictStr), "text in quotes"
_SETTINGS = {
    "extends": _TEXT,
    "name": (TypeAdapter[Any](Annotated[StrictStr, Field(pattern=r"^[^\p{C}]{1,60}$")]), "a short name in quotes"),
    "description": _TEXT,
    "playouts": (TypeAdapter[Any](Annotated[StrictInt, Field(ge=0, le=MAX_PLAYOUTS)]), f"0 to {MAX_PLAYOUTS:,}"),
    "tuned_for": _TEXT,
    "tuned_table": _TEXT,
}


def built_in_strategies() -> dict[str, str]:
    """Each name with its description."""
    styles = {name: _built_in_file("styles", name).description for name in STYLES}
    return {"random": _RANDOM.description, **styles, **_TUNED, "search": _SEARCH}


def load_strategy(source: object, rules: Rules, players: int) -> Strategy:
    """A built-in by name, a file or a plug-in. `expert` and `rival` are those tuned for the most similar table."""
    if isinstance(source, Strategy):
        return source
    named = _PLUGIN.fullmatch(str(source).strip())
    if callable(source):
        return from_function(source)
    return from_file(named[1], named[2] or "") if named else _load(str(source), Path(), rules, players, ())


def _load(source: str, folder: Path, rules: Rules, players: int, chain: tuple[Path, ...]) -> Strategy:
    name = normal(source)
    if name == "random":
        return _RANDOM
    if name in STYLES:
        return _built_in_file("styles", name)
    if name in _TUNED:
        shipped = _built_in_file("tuned", f"{name}-{nearest_table(rules, players)}")
        return replace(shipped, name=name, description=_TUNED[name])
    if name == "search":
        expert = _load("expert", folder, rules, players, chain)
        return replace(expert, name=name, description=_SEARCH, kind="search", playouts=SEARCH_PLAYOUTS)

    path = typed_path(source, folder)
    if _PLUGIN.fullmatch(source.strip()):
        raise InputError("a plug-in has no weights to extend. Name a built-in strategy or a .toml file.")
    if path.suffix.lower() != ".toml" and not os.path.isfile(path):  # noqa: PTH113 (Path raises on a long name)
        choice = suggest(source, BUILT_IN_NAMES)
        raise InputError(f'unknown strategy "{printable(source)}". {choice} Or name a .toml file or FILE.py:NAME.')
    if os.path.realpath(path) in map(os.path.realpath, chain):
        raise InputError(f"{shown_path(path)} extends itself. Start from a built-in strategy.")
    if len(chain) >= MAX_EXTENDS:
        raise InputError(f"more than {MAX_EXTENDS} files extend one another, which is past the limit.")
    mistakes = Mistakes()
    settings, weights, judgement = _read(path, mistakes)
    base = Strategy("", "")
    try:
        if "extends" in settings:
            base = _load(settings.pop("extends"), path.parent, rules, players, (*chain, path))
    except InputError as error:
        mistakes.add(f"{shown_path(path)}: extends", str(error))
    mistakes.refuse()
    return _extended(base, path, settings, weights, judgement)


@cache
def _built_in_file(folder: str, name: str) -> Strategy:
    path = FOLDER / folder / f"{name}.toml"
    mistakes = Mistakes()
    settings, weights, judgement = _read(path, mistakes)
    mistakes.refuse()
    base = _built_in_file("styles", settings.pop("extends")) if "extends" in settings else Strategy("", "")
    return _extended(base, path, settings, weights, judgement)


def _extended(
    base: Strategy, path: Path, settings: dict[str, Any], weights: dict[str, float], judgement: dict[str, list[float]]
) -> Strategy:
    own: dict[str, Any] = {"name": printable(path.stem), "description": f"From {printable(path.name)}."} | settings
    strategy = replace(base, weights=base.weights | weights, judgement=base.judgement | judgement, **own)
    return replace(strategy, kind="search" if strategy.playouts else "heuristic")


def _read(path: Path, mistakes: Mistakes) -> tuple[dict[str, Any], dict[str, float], dict[str, list[float]]]:
    settings: dict[str, Any] = {}
    weights: dict[str, float] = {}
    judgement: dict[str, list[float]] = {}
    for typed, value in _flattened(read_toml(path, mistakes)):
        key = ".".join(map(normal, typed.split(".")))
        row = key.removeprefix("judgement.")
        where = f"{shown_path(path)}: {printable(typed)}"
        found: dict[str, Any]
        if key in _SETTINGS:
            found, (adapter, expected) = settings, _SETTINGS[key]
        elif key in MEANINGS:
            found, (adapter, expected) = weights, _WEIGHT
        elif row != key and row in NAMES:
            found, (adapter, expected) = judgement, _ROW
        else:
            if value != {} or key.removeprefix("judgement.") not in (*GROUPS, "judgement"):  # a heading may be empty
                mistakes.add(where, _unknown(key))
            continue
        if row in found:
            mistakes.add(where, "given twice, in two spellings. Keep one.")
        try:
            found[row] = adapter.validate_python(value)
        except ValidationError:
            mistakes.add(where, f"must be {expected}, not {printable(repr(value))}.")
    if not mistakes and not (settings.get("extends") or weights):
        mistakes.add(shown_path(path), 'it has no weights. Begin with a line such as: extends = "generalist"')
    return settings, weights, judgement


def _flattened(table: dict[str, Any], prefix: str = "") -> list[tuple[str, Any]]:
    pairs = []
    for key, value in table.items():
        pairs += _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) and value else [(prefix + key, value)]
    return pairs


def _unknown(key: str) -> str:
    heading, _, last = key.rpartition(".")
    if heading and last in _SETTINGS:
        return f"move {last} to the top of the file, above the first [heading]."
    if homes := [name for name in MEANINGS if name.endswith(f".{last}") and not key.startswith("judgement.")]:
        return f"unknown key. {suggest(key, homes)}"
    return f"unknown key. {suggest(key, _keys_like(key))}"


def _keys_like(key: str) -> list[str]:
    group = key.partition(".")[0]
    if group == "judgement":
        return [f"judgement.{name}" for name in NAMES]
    if group in GROUPS and GROUPS[group].about:
        return [name for name in MEANINGS if name.startswith(f"{group}.")]
    return [*_SETTINGS, *(name for name in GROUPS if GROUPS[name].about and "." not in key), *MEANINGS]

"""Finding and reading strategies: built-in names, TOML files and plug-ins."""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field, StrictInt, StrictStr, TypeAdapter, ValidationError

from evobalance.config.files.reading import read_toml, shown_path, typed_path
from evobalance.config.limits import MAX_EXTENDS
from evobalance.config.mistakes import Mistakes
from evobalance.config.names import normal, printable, suggest
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.strategies.files.built_in import BUILT_IN_NAMES, FOLDER, STYLES, nearest_table, value_rows
from evobalance.strategies.files.keys import MAX_WEIGHT, Weight, flattened
from evobalance.strategies.files.upgrade import upgraded_strategy
from evobalance.strategies.files.writing import FORMAT
from evobalance.strategies.heuristic.matrix import unpacked_row
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.plugins.loading import from_file, from_function
from evobalance.strategies.search.plans import MASTER_PLAYOUTS
from evobalance.strategies.strategy import OWN, Strategy

MAX_PLAYOUTS = 100_000
SEARCH_PLAYOUTS = 128

_PLUGIN = re.compile(r"(.+\.py)\s*(?::+\s*([^:/\\]*))?", re.IGNORECASE)  # FILE.py:NAME
_RANDOM = Strategy("random", "Makes any legal move, each as likely as the next.", "random")
_TUNED = {
    "expert": "Trained by self-play for 2 to 6 players, with cards of every kind; the default.",
    "rival": "Trained like expert, from another start and without meeting it; the second opinion.",
}
_CLASSIC = "The tuned bot of named weights; in this version it plays as expert does."
_SEARCH = f"Plays {SEARCH_PLAYOUTS} guessed futures out with classic before each move; strong, and very slow."
_MASTER = "Expert, but it looks ahead in the last round, with a value network; stronger, and far slower."

GROUPS, MEANINGS, NAMES = POLICY.groups, POLICY.meanings, POLICY.named_rows()

_WEIGHT = TypeAdapter[Any](Weight), f"a number from -{MAX_WEIGHT:,} to {MAX_WEIGHT:,}"
_PACKED = (
    TypeAdapter[Any](Annotated[StrictStr, AfterValidator(lambda text: (unpacked_row(text, POLICY), text)[1])]),
    "a row as tune wrote it",
)
_TEXT = TypeAdapter[Any](StrictStr), "text in quotes"
_SETTINGS = {
    "format": (TypeAdapter[Any](Annotated[StrictInt, Field(ge=1, le=FORMAT)]), f"1 to {FORMAT}"),
    "extends": _TEXT,
    "name": (TypeAdapter[Any](Annotated[StrictStr, Field(pattern=r"^[^\p{C}]{1,60}$")]), "a short name in quotes"),
    "description": _TEXT,
    "playouts": (TypeAdapter[Any](Annotated[StrictInt, Field(ge=0, le=MAX_PLAYOUTS)]), f"0 to {MAX_PLAYOUTS:,}"),
    "tuned_for": _TEXT,
    "tuned_table": _TEXT,
}


class _File(NamedTuple):
    settings: dict[str, Any]
    weights: dict[str, float]
    network: dict[str, str]


def built_in_strategies() -> dict[str, str]:
    """Each name with its description."""
    styles = {name: _built_in_file("styles", name).description for name in STYLES}
    return {
        "random": _RANDOM.description,
        **styles,
        **_TUNED,
        "master": _MASTER,
        "classic": _CLASSIC,
        "search": _SEARCH,
    }


def load_strategy(source: object, rules: Rules, players: int) -> Strategy:
    """A built-in by name, a file or a plug-in. A tuned built-in is the one for the most similar table."""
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
        return replace(_built_in_file("tuned", f"{name}-{nearest_table(rules, players)}"), description=_TUNED[name])
    if name == "master":
        expert, value = _load("expert", folder, rules, players, chain), value_rows(rules, players)
        return replace(expert, name=name, description=_MASTER, kind="search", playouts=MASTER_PLAYOUTS, value=value)
    if name == "classic":
        return replace(_load("expert", folder, rules, players, chain), name=name, description=_CLASSIC)
    if name == "search":
        classic = _load("classic", folder, rules, players, chain)
        return replace(classic, name=name, description=_SEARCH, kind="search", playouts=SEARCH_PLAYOUTS)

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
    file, base = _read(path, mistakes), Strategy("", "")
    extended = file.settings.get("extends")
    try:
        if extended is not None:
            base = _load(extended, path.parent, rules, players, (*chain, path))
    except InputError as error:
        mistakes.add(f"{shown_path(path)}: extends", str(error))
    mistakes.refuse()
    return _extended(base, path, file)


@cache
def _built_in_file(folder: str, name: str) -> Strategy:
    path = FOLDER / folder / f"{name}.toml"
    mistakes = Mistakes()
    file = _read(path, mistakes)
    mistakes.refuse()
    base = _built_in_file("styles", file.settings["extends"]) if "extends" in file.settings else Strategy("", "")
    return _extended(base, path, file)


def _extended(base: Strategy, path: Path, file: _File) -> Strategy:
    own: dict[str, Any] = {"name": printable(path.stem), "description": f"From {printable(path.name)}."}
    own |= {key: value for key, value in file.settings.items() if key not in ("format", "extends")}
    own |= {part: getattr(base, part) | getattr(file, part) for part in ("weights", "network")}
    strategy = replace(base, **own)
    return replace(strategy, kind="search" if strategy.playouts else "heuristic")


def _read(path: Path, mistakes: Mistakes) -> _File:
    file, document = _File({}, {}, {}), read_toml(path, mistakes)
    try:
        document = upgraded_strategy(document)
    except InputError as error:
        mistakes.add(shown_path(path), str(error))
        return file
    for typed, value in flattened(document):
        key = typed if typed.removeprefix("network.") in NAMES else ".".join(map(normal, typed.split(".")))
        table, _, row = key.partition(".")
        where = f"{shown_path(path)}: {printable(typed)}"
        found: dict[str, Any]
        if key in _SETTINGS:
            found, row, (adapter, expected) = file.settings, key, _SETTINGS[key]
        elif key in MEANINGS or _is_own(key, named=True):
            found, row, (adapter, expected) = file.weights, key, _WEIGHT
        elif table == "network" and (row in NAMES or _is_own(row, named=False)):
            found, (adapter, expected) = file.network, _PACKED
        else:
            is_heading = key in (*GROUPS, "network") or table == "traits"
            if value != {} or not is_heading:  # a heading may be empty
                mistakes.add(where, _unknown(key))
            continue
        if row in found:
            mistakes.add(where, "given twice, in two spellings. Keep one.")
        try:
            found[row] = adapter.validate_python(value)
        except ValidationError:
            mistakes.add(where, f"must be {expected}, not {printable(repr(value))}.")
    if not mistakes and not (file.settings.get("extends") or file.weights):
        mistakes.add(shown_path(path), 'it has no weights. Begin with a line such as: extends = "generalist"')
    return file


def _own_groups(*, named: bool) -> list[str]:
    return [name for name, group in GROUPS.items() if group.own and (group.about or not named)]


def _is_own(key: str, *, named: bool) -> bool:
    """As in "traits.piracy.liking"."""
    return key.startswith(OWN) and key.count(".") == 2 and key.rpartition(".")[2] in _own_groups(named=named)


def _unknown(key: str) -> str:
    heading, _, last = key.rpartition(".")
    if heading and last in _SETTINGS:
        return f"move {last} to the top of the file, above the first [heading]."
    if homes := [name for name in MEANINGS if name.endswith(f".{last}")]:
        return f"unknown key. {suggest(key, homes)}"
    return f"unknown key. {suggest(key, _keys_like(key))}"


def _keys_like(key: str) -> list[str]:
    group = key.partition(".")[0]
    if key.startswith(OWN):
        return [f"{OWN}{key.split('.')[1]}.{name}" for name in _own_groups(named=True)]
    if group in GROUPS and GROUPS[group].about:
        return [name for name in MEANINGS if name.startswith(f"{group}.")]
    return [*_SETTINGS, *(name for name in GROUPS if GROUPS[name].about and "." not in key), *MEANINGS]

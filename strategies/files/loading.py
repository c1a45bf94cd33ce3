"""Finding and reading strategies: built-in names, TOML files and plug-ins."""

import base64
import os
import re
import zlib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from zipfile import BadZipFile

from pydantic import AfterValidator, Field, StrictInt, StrictStr, TypeAdapter, ValidationError

from evobalance.config.files.reading import read_toml, shown_path, typed_path
from evobalance.config.limits import MAX_EXTENDS
from evobalance.config.mistakes import Mistakes, warn
from evobalance.config.names import normal, printable, suggest
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.strategies.files.built_in import BUILT_IN_NAMES, STYLES
from evobalance.strategies.files.keys import MAX_WEIGHT, Weight, flattened
from evobalance.strategies.files.upgrade import may_have_meant_classic, upgraded_strategy
from evobalance.strategies.files.writing import FORMAT
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.network.base import Base, shipped
from evobalance.strategies.network.practised import weights_of
from evobalance.strategies.plugins.loading import from_file, from_function
from evobalance.strategies.rows import OWN, unpacked
from evobalance.strategies.search.plans import MASTER_PLAYOUTS
from evobalance.strategies.strategy import Strategy, table_digest
from evobalance.strategies.training.lessons import TRAINED_FOR, lesson_in

MAX_PLAYOUTS = 100_000
SEARCH_PLAYOUTS = 128

_PLUGIN = re.compile(r"(.+\.py)\s*(?::+\s*([^:/\\]*))?", re.IGNORECASE)  # FILE.py:NAME
_RANDOM = Strategy("random", "Makes any legal move, each as likely as the next.", "random")
_NETWORKS = {
    "expert": "A network, trained by self-play at every table with cards of every kind; the default.",
    "rival": "Trained like expert, from another start and on other cards; the second opinion.",
}
_SEARCHERS = {
    "master": "Expert, but it tries its best few moves out before it chooses; stronger, and far slower.",
    "search": f"Plays {SEARCH_PLAYOUTS} guessed futures to the end with expert before each move; very slow.",
}
_CLASSIC = "Named weights, tuned by self-play; readable, and a start for your own."
_HEURISTIC_FOLDER = Path(__file__).parents[1] / "heuristic"

GROUPS, MEANINGS, NAMES = POLICY.groups, POLICY.meanings, POLICY.named_rows()


def _checked_row(pages: int, text: str) -> str:
    unpacked(text, pages)
    return text


def _checked_base(text: str) -> Base:
    digest, _, content = text.strip().partition("\n")
    base = Base.of(base64.b64decode(content))
    if base.digest != digest.strip():
        raise ValueError(digest)
    try:
        weights_of(base)
    except (BadZipFile, EOFError, KeyError, MemoryError, OSError, TypeError, zlib.error) as error:
        raise ValueError(error) from error
    return base


_WEIGHT = TypeAdapter[Any](Weight), f"a number from -{MAX_WEIGHT:,} to {MAX_WEIGHT:,}"
_ROWS = {
    pages: (
        TypeAdapter[Any](Annotated[StrictStr, AfterValidator(partial(_checked_row, pages))]),
        "a row as tune wrote it",
    )
    for pages in (1, POLICY.pages)
}
_BASE = TypeAdapter[Any](Annotated[StrictStr, AfterValidator(_checked_base)]), "as tune wrote it"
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
    descriptions = {"random": _RANDOM.description, **styles, **_NETWORKS, **_SEARCHERS, "classic": _CLASSIC}
    return {name: descriptions[name] for name in BUILT_IN_NAMES}


def load_strategy(source: object, rules: Rules, players: int) -> Strategy:
    """A built-in by name, a file or a plug-in. `classic` is the one for the most similar table."""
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
    if name == "classic":
        preset = "publisher" if rules.switches.carnivores_take_red else "default"
        return _built_in_file("classic", f"{preset}-{min(players, 4)}")
    if name in _NETWORKS:
        known = None if lesson_in(rules, players) else table_digest(rules, players)
        return Strategy(name, _NETWORKS[name], "network", base=shipped(name), tuned_for=TRAINED_FOR, tuned_table=known)
    if name in _SEARCHERS:
        expert, playouts = (
            load_strategy("expert", rules, players),
            MASTER_PLAYOUTS if name == "master" else SEARCH_PLAYOUTS,
        )
        expert = replace(expert, name=name, description=_SEARCHERS[name])
        return replace(expert, kind="search", playouts=playouts, is_master=name == "master")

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
    if base.base and (file.weights or file.network):
        problem = f"{printable(base.name)} is a network, and has no named weights"
        if not (isinstance(base.base.source, Path) and may_have_meant_classic(file.settings.get("format"))):
            raise InputError(f'{shown_path(path)}: extends: {problem}. To set those, write: extends = "classic"')
        _warn_once(shown_path(path), f'{problem}, so this file extends classic. To say so, write: extends = "classic"')
        base = replace(load_strategy("classic", rules, players), playouts=base.playouts, is_master=base.is_master)
    return _extended(base, path, file)


_warn_once = cache(warn)


@cache
def _built_in_file(folder: str, name: str) -> Strategy:
    path = _HEURISTIC_FOLDER / folder / f"{name}.toml"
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
    return replace(strategy, kind="search" if strategy.playouts else "network" if strategy.base else "heuristic")


def _read(path: Path, mistakes: Mistakes) -> _File:
    file, document = _File({}, {}, {}), read_toml(path, mistakes)
    try:
        document = upgraded_strategy(document)
    except InputError as error:
        mistakes.add(shown_path(path), str(error))
        return file
    pairs = flattened(document)
    is_network = any(typed == "base.weights" for typed, _ in pairs)
    for typed, value in pairs:
        is_row = typed.startswith("network.") and (is_network or typed.removeprefix("network.") in NAMES)
        key = typed if is_row or typed in NAMES else ".".join(map(normal, typed.split(".")))
        table, _, row = key.partition(".")
        where = f"{shown_path(path)}: {printable(typed)}"
        found: dict[str, Any]
        if is_network and key != "base.weights" and not is_row and (key == "extends" or key not in _SETTINGS):
            mistakes.add(
                where, 'a tuned network takes no such key. For named weights, begin a new file: extends = "classic"'
            )
            continue
        if key in _SETTINGS:
            found, row, (adapter, expected) = file.settings, key, _SETTINGS[key]
        elif typed == "base.weights":
            found, row, (adapter, expected) = file.settings, "base", _BASE
        elif table == "network" and (is_row or row in NAMES or _is_own(row, named=False)):
            found, (adapter, expected) = file.network, _ROWS[1 if is_network else POLICY.pages]
        elif key in MEANINGS or _is_own(key, named=True):
            found, row, (adapter, expected) = file.weights, key, _WEIGHT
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
    if not mistakes and not (file.settings.get("extends") or file.weights or is_network):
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

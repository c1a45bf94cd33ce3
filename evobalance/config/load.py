"""Rules from a preset, a file or stored text, with changes laid over them."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any

import tomli_w

from evobalance.config import limits, schema
from evobalance.config.changes import CHANGE_SOURCE, Changes, change_documents
from evobalance.config.document import rules_document
from evobalance.config.draft import Draft
from evobalance.config.mistakes import Mistakes, TooManyMistakesError
from evobalance.config.names import normal, suggest
from evobalance.config.resolve import resolve, warn_of_shared_labels
from evobalance.config.rules import Rules
from evobalance.config.table import table_problems
from evobalance.config.text_files import parse_toml, read_toml, shown_path, typed_path
from evobalance.errors import InputError

PRESETS = ("default", "publisher", "summary", "time_to_fly", "gift_cards")
_PRESET_FOLDER = Path(__file__).parent / "presets"


def load_rules(source: str | Path | Rules, changes: Changes = ()) -> Rules:
    """A preset or a file. Raises an InputError that names every mistake."""
    if isinstance(source, Rules) and not changes:
        return source
    draft = read_draft(source, changes)
    title = "rules" if isinstance(source, Rules) else shown_path(source)
    rules = resolve(draft, f"{title} with {CHANGE_SOURCE}" if changes else title, _base_traits())
    if not isinstance(source, Rules):
        warn_of_shared_labels(draft)
    return rules


def load_as_if_saved(text: str, path: Path) -> Rules:
    """The rules that the file would give if it held this text."""
    draft, source = Draft(), shown_path(path.name)
    _lay_document(draft, parse_toml(text, source), source, path, (), [])
    return resolve(draft, source, _base_traits())


def parse_rules(text: str) -> Rules:
    """The inverse of `rules_text`. It reads no file that the text names, so stored text is safe to open."""
    draft, source = Draft(), "stored rules"
    document = parse_toml(text, source)
    if _extends(document) is not None:
        raise InputError(f"{source}: extends: stored rules must be complete in themselves.")
    _lay_root(draft, document, source, folder=None)
    rules, written = resolve(draft, source, _base_traits()), list(draft.traits)
    # Stored sums and games go by the traits' numbers, and format 1 numbered a trait on no card among the others.
    return replace(rules, traits=tuple(sorted(rules.traits, key=lambda trait: written.index(trait.name))))


def check_table(rules: Rules, players: int) -> None:
    """Refuses a number of players that these rules cannot seat within the limits."""
    if not isinstance(players, Integral) or players not in schema.TABLE_SIZES:
        raise InputError(f"players: must be from {limits.MIN_PLAYERS} to {limits.MAX_PLAYERS}, not {players!r}.")
    mistakes = Mistakes()
    for key, problem in table_problems(rules, players):
        mistakes.add(key, problem)
    mistakes.refuse()


def preset_name(rules: Rules) -> str | None:
    """The preset that these rules equal, if any."""
    return next((name for name in presets_within(rules) if load_preset(name) == rules), None)


def presets_within(rules: Rules) -> list[str]:
    """Those that bring no trait that these rules lack. It spares reading the text of the others."""
    names = {trait.name for trait in rules.traits} | set(_base_traits())
    return [name for name in PRESETS if _document(name).get("traits", {}).keys() <= names]


def is_preset(source: str | Path) -> bool:
    return isinstance(source, str) and normal(source) in PRESETS


def read_draft(source: str | Path | Rules, changes: Changes = ()) -> Draft:
    draft = Draft()
    if isinstance(source, Rules):
        draft.lay(rules_document(source), "rules", folder=None)
    else:
        _lay_file(draft, locate(source, Path()), chain=(), laid=[])
    for document in change_documents(changes, draft.mistakes):
        draft.lay(document, CHANGE_SOURCE, folder=Path())
    return draft


def locate(source: str | Path, folder: Path) -> Path:
    """The file of a preset, or the file of that name as seen from the folder."""
    if not isinstance(source, str | Path):
        raise InputError(f"rules must be a preset's name or a file, not {schema.shown(source)}.")
    if is_preset(source):
        return _PRESET_FOLDER / f"{normal(str(source))}.toml"
    path = typed_path(str(source), folder)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        return path
    beside = path.parent.glob("*.toml*") if os.path.isdir(path.parent) else ()  # noqa: PTH112
    choices = [*PRESETS, *sorted(str(Path(source).parent / file.name) for file in beside)]
    raise InputError(f'there is no preset or file "{shown_path(source)}". {suggest(str(source), choices)}')


def _lay_file(draft: Draft, path: Path, chain: tuple[Path, ...], laid: list[Path]) -> None:
    """Lays what the file extends, then the file, each once. `chain` holds the files that extend it."""
    if any(_is_same(path, earlier) for earlier in laid):
        return
    source = shown_path(path.stem if path.parent == _PRESET_FOLDER else path)
    document = {"extends": "default", "deck": path.name} if is_spreadsheet(path) else read_toml(path, draft.mistakes)
    _lay_document(draft, document, source, path, chain, laid)


def _is_same(file: Path, other: Path) -> bool:
    return other.exists() and file.samefile(other)


def _lay_document(
    draft: Draft, document: Mapping[str, Any], source: str, path: Path, chain: tuple[Path, ...], laid: list[Path]
) -> None:
    extends = _extends(document)
    laid.append(path)
    if extends is None:
        if not draft.traits:
            _lay_root(draft, document, source, path.parent)
        elif path.parent != _PRESET_FOLDER:  # a preset gives way to a complete file of the user's
            raise InputError(f'{source} extends nothing, so it must come first. Or begin it with extends = "default".')
        return
    for parent in extends if isinstance(extends, list) and extends else [extends]:
        try:
            _lay_file(draft, _parent(parent, (*chain, path), len(laid)), (*chain, path), laid)
        except TooManyMistakesError:
            raise
        except InputError as error:
            draft.mistakes.add(f"{source}: extends", str(error))
    if not draft.traits:
        _lay_stand_in(draft)
    draft.lay(document, source, path.parent)


def _parent(extends: object, chain: tuple[Path, ...], files: int) -> Path:
    if not isinstance(extends, str):
        raise InputError(f"must be a preset or a file in quotes, or a list of them, not {schema.shown(extends)}.")
    parent = locate(extends, chain[-1].parent)
    if any(_is_same(parent, child) for child in chain):
        loop = " -> ".join(file.name for file in (*chain, parent))
        raise InputError(f"a loop of extends: {loop}. Let one of them extend a preset.")
    if files >= limits.MAX_EXTENDS:
        raise InputError(f"the chain of files is past the limit of {limits.MAX_EXTENDS}.")
    return parent


def _lay_root(draft: Draft, document: Mapping[str, Any], source: str, folder: Path | None) -> None:
    """A file that extends nothing must be complete: a line deleted from it must not come back unseen."""
    given = {normal(key): value for key, value in document.items()}
    missing = [section for section in (*schema.SECTIONS, "deck", "traits") if section not in given]
    for section, keys in schema.REQUIRED.items():
        if section in given:
            present = set(map(normal, given[section])) if isinstance(given[section], dict) else set()
            missing += [f"{section}.{key}" for key in keys if key not in present]
    if missing:
        remedy = 'Begin the file with extends = "default", or give them.'
        draft.mistakes.add(source, f"extends nothing, and lacks {', '.join(missing)}. {remedy}")
        _lay_stand_in(draft)
    draft.lay(document, source, folder)


def _lay_stand_in(draft: Draft) -> None:
    """Where the base is at fault, the default stands in, so that the file's other mistakes are found too."""
    draft.lay(_document("default"), "default", folder=None)


def _extends(document: Mapping[str, Any]) -> Any:
    return next((value for key, value in document.items() if normal(key) == "extends"), None)


@cache
def _document(preset: str) -> dict[str, Any]:
    return read_toml(_PRESET_FOLDER / f"{preset}.toml")


def _base_traits() -> list[str]:
    return list(_document("default")["traits"])


@cache
def load_preset(name: str) -> Rules:
    return load_rules(name)


def extended_rules(source: str | Path) -> Rules | None:
    """What a file starts from. None if it is complete in itself."""
    path = locate(source, Path())
    extends = "default" if is_spreadsheet(path) else _extends(read_toml(path))
    return None if extends is None else load_as_if_saved(tomli_w.dumps({"extends": extends}), path)


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".csv")

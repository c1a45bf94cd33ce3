"""Rules from a preset, a file or stored text, with changes laid over them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import dropwhile
from numbers import Integral
from pathlib import Path
from typing import Any

import tomli_w

from evobalance.config import limits, schema
from evobalance.config.files.reading import parse_toml, read_toml, shown_path, typed_path
from evobalance.config.mistakes import Mistakes, TooManyMistakesError
from evobalance.config.names import PRESET_FOLDER, card_name, normal, suggest
from evobalance.config.rules import Rules
from evobalance.config.rulesets.changes import CHANGE_SOURCE, Changes, change_documents
from evobalance.config.rulesets.document import rules_document
from evobalance.config.rulesets.draft import Draft
from evobalance.config.rulesets.resolve import resolve, warn_of_shared_labels
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.config.spreadsheets.formats import is_spreadsheet
from evobalance.errors import InputError

PRESETS = ("default", "publisher", "summary", "time_to_fly", "gift_cards")


@dataclass(frozen=True)
class _File:
    path: Path
    source: str  # as a message names it
    document: Mapping[str, Any]

    @property
    def is_preset(self) -> bool:
        return self.path.parent == PRESET_FOLDER

    @property
    def is_complete(self) -> bool:
        return _extends(self.document) is None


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
    _lay_with_bases(draft, _File(path, source, parse_toml(text, source)))
    return resolve(draft, source, _base_traits())


def parse_rules(text: str) -> Rules:
    """The inverse of `rules_text`. It reads no file that the text names, so stored text is safe to open."""
    draft, source = Draft(), "stored rules"
    document = parse_toml(text, source)
    if _extends(document) is not None:
        raise InputError(f"{source}: extends: stored rules must be complete in themselves.")
    _lay_root(draft, document, source, folder=None)
    rules, written = resolve(draft, source, _base_traits(), is_printed=True), list(draft.traits)
    # Stored sums and games go by the traits' numbers, so the written order holds.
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


def read_draft(source: str | Path | Rules, changes: Changes = (), *, stand_in: Path | None = None) -> Draft:
    draft = Draft(stand_in)
    if isinstance(source, Rules):
        draft.lay(rules_document(source, with_wording=True), "rules", folder=None)
    else:
        _lay_with_bases(draft, _read_file(locate(source, Path()), draft.mistakes))
    for document in change_documents(changes, draft.mistakes):
        draft.lay(document, CHANGE_SOURCE, folder=Path())
    return draft


def locate(source: str | Path, folder: Path) -> Path:
    """The file of a preset, or the file of that name as seen from the folder."""
    if not isinstance(source, str | Path):
        raise InputError(f"rules must be a preset's name or a file, not {schema.shown(source)}.")
    if is_preset(source):
        return PRESET_FOLDER / f"{normal(str(source))}.toml"
    path = typed_path(str(source), folder)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        return path
    beside = path.parent.glob("*.toml*") if os.path.isdir(path.parent) else ()  # noqa: PTH112
    choices = [*PRESETS, *sorted(str(Path(source).parent / file.name) for file in beside if file.stem != "pyproject")]
    raise InputError(f'there is no preset or file "{shown_path(source)}". {suggest(str(source), choices)}')


def _read_file(path: Path, mistakes: Mistakes) -> _File:
    document = {"extends": "default", "deck": path.name} if is_spreadsheet(path) else read_toml(path, mistakes)
    return _File(path, shown_path(path.stem if path.parent == PRESET_FOLDER else path), document)


def _lay_with_bases(draft: Draft, top: _File) -> None:
    """The presets are laid first, wherever they are named, so that all that a user's file sets beats them."""
    files: list[_File] = []
    _gather(top, (), files, draft.mistakes)
    root = next((file for file in files if file.is_complete and not file.is_preset), None)
    if root is None:
        _lay_default(draft)  # also where a base is at fault, so that the other mistakes are found
    for file in files:
        if file.is_preset and not file.is_complete:
            draft.lay(file.document, file.source, folder=None)
    for file in dropwhile(lambda file: file.is_preset, files):
        if file is root:
            _lay_root(draft, file.document, file.source, file.path.parent)
        elif not file.is_preset:
            draft.lay(file.document, file.source, file.path.parent)
        elif not file.is_complete:
            # A deck list replaces the whole deck, but an expansion that is named after it still adds its cards.
            cards = {card: n for card, n in file.document.get("deck", {}).items() if card_name(card) not in draft.deck}
            draft.lay({"deck": cards}, file.source, folder=None)


def _gather(file: _File, children: tuple[Path, ...], files: list[_File], mistakes: Mistakes) -> None:
    """Adds what the file extends, and then the file, each once."""
    chain, extends = (*children, file.path), _extends(file.document)
    if extends is None:
        if not file.is_preset and any(not earlier.is_preset for earlier in files):
            remedy = 'Or begin it with extends = "default".'
            raise InputError(f"{file.source} extends nothing, so it must come first. {remedy}")
    else:
        for typed in extends if isinstance(extends, list) and extends else [extends]:
            try:
                parent = _parent(typed, chain, len(files) + len(chain))
                if not any(_is_same(parent, earlier.path) for earlier in files):
                    _gather(_read_file(parent, mistakes), chain, files, mistakes)
            except TooManyMistakesError:
                raise
            except InputError as error:
                mistakes.add(f"{file.source}: extends", str(error))
    files.append(file)


def _is_same(file: Path, other: Path) -> bool:
    return other.exists() and file.samefile(other)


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
        _lay_default(draft)  # so that the file's other mistakes are found too
    draft.lay(document, source, folder)


def _lay_default(draft: Draft) -> None:
    draft.lay(_document("default"), "default", folder=None)


def _extends(document: Mapping[str, Any]) -> Any:
    return next((value for key, value in document.items() if normal(key) == "extends"), None)


@cache
def _document(preset: str) -> dict[str, Any]:
    return read_toml(PRESET_FOLDER / f"{preset}.toml")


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

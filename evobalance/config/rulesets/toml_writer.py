"""Writes rules files."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError

from evobalance.config.card_text.keys import CARD_KEYS, SPOKEN_KEYS
from evobalance.config.card_text.trait_text import note_on, text_of
from evobalance.config.names import normal
from evobalance.config.rules import ByPlayers, Rules
from evobalance.config.rulesets.changes import Changes
from evobalance.config.rulesets.document import as_written, rules_document
from evobalance.config.rulesets.draft import Draft, Given
from evobalance.config.rulesets.load import is_preset, load_rules, locate, read_draft
from evobalance.config.schema import NUMBER_KEYS, TABLE_SIZES


def rules_text(rules: Rules, *, in_words: bool = False, with_wording: bool = False) -> str:
    """The rules in full. Equal rules give equal text, unless it is `with_wording`."""
    lines = tomli_w.dumps(rules_document(rules, in_words=in_words, with_wording=with_wording)).split("\n")
    notes = (note_on(line) if in_words and line.startswith("text = ") else "" for line in lines)
    return "\n".join(f"{line}  # {note}" if note else line for line, note in zip(lines, notes, strict=True))


def changes_text(base: str | Path, changes: Changes, folder: Path) -> str:
    """A file, to be saved in `folder`, that extends `base` and holds only what the changes alter."""
    old, new = read_draft(base), read_draft(base, changes)
    new.mistakes.refuse()
    tables = {section: _altered(old.sections[section], keys) for section, keys in new.sections.items()}
    removed = {card: Given(0, "") for card in old.deck}
    tables["deck"] = _altered(old.deck, removed | new.deck)
    latest = max((given.layer for keys in old.traits.values() for given in keys.values()), default=0)
    tables["traits"] = {
        name: keys
        for name in sorted(new.traits)
        if (keys := _trait_changes(name, old, new, latest, lambda: load_rules(base, changes))) or name not in old.traits
    }
    return tomli_w.dumps({"extends": _reference(base, folder), **{name: keys for name, keys in tables.items() if keys}})


def _trait_changes(name: str, old: Draft, new: Draft, latest: int, rules: Callable[[], Rules]) -> dict[str, Any]:
    """A text and its keys act in the order in which they were laid, which one table cannot keep."""
    if "text" not in new.traits[name]:
        return _altered(old.traits.get(name, {}), new.traits[name])
    laid = _altered({}, {key: given for key, given in new.traits[name].items() if given.layer > latest})
    if "text" not in laid or laid.keys().isdisjoint({*SPOKEN_KEYS, *NUMBER_KEYS}):
        return laid
    trait = next(trait for trait in rules().traits if trait.name == name)
    removed = {key: False for key in CARD_KEYS if laid.get(key) is False}
    kept = {key: value for key, value in laid.items() if key not in {*SPOKEN_KEYS, *NUMBER_KEYS}}
    return kept | removed | {"text": trait.wording or text_of(trait, rules())}


def moved(content: bytes, old: Path, new: Path) -> bytes:
    """A file from the folder `old`, as it must read in `new` to extend the same file."""
    try:
        document = tomlkit.parse(content)
    except TOMLKitError:
        return content
    base = document.get("extends")
    if not isinstance(base, str) or not (old / base).is_file():
        return content
    document["extends"] = _reference(old / base, new)
    return tomlkit.dumps(document).encode()


def _altered(old: dict[str, Given], new: dict[str, Given]) -> dict[str, Any]:
    # By repr, because 0 == False, and false removes a key.
    before = {key: repr(setting.value) for key, setting in old.items()}
    changed = [key for key in sorted(new) if repr(new[key].value) != before.get(key)]
    return {key: _written_over(new[key].value, old[key].value if key in old else None) for key in changed}


def _written_over(new: Any, old: Any) -> Any:
    """A table by players adds to the one before it, so a size that has gone must be removed."""
    if isinstance(new, ByPlayers) and isinstance(old, ByPlayers) and isinstance(table := as_written(new), dict):
        return {str(players): False for players in TABLE_SIZES if old.at(players)} | table
    return as_written(new)


def _reference(base: str | Path, folder: Path) -> str:
    if is_preset(base):
        return normal(str(base))
    file = locate(base, Path()).resolve()
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()

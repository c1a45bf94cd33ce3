"""Writes rules files."""

import os
import re
from pathlib import Path
from typing import Any

import tomli_w

from evobalance.config.changes import Changes
from evobalance.config.document import as_written, rules_document
from evobalance.config.draft import Given
from evobalance.config.load import is_preset, locate, read_draft
from evobalance.config.names import normal
from evobalance.config.rules import Rules


def rules_text(rules: Rules, *, in_words: bool = False) -> str:
    """The rules in full. Equal rules give equal text."""
    return tomli_w.dumps(rules_document(rules, in_words=in_words))


def changes_text(base: str | Path, changes: Changes, folder: Path) -> str:
    """A file, to be saved in `folder`, that extends `base` and holds only what the changes alter."""
    old, new = read_draft(base), read_draft(base, changes)
    new.mistakes.refuse()
    tables = {section: _altered(old.sections[section], keys) for section, keys in new.sections.items()}
    removed = {card: Given(0, "") for card in old.deck}
    tables["deck"] = _altered(old.deck, removed | new.deck)
    tables["traits"] = {
        name: keys
        for name in sorted(new.traits)
        if (keys := _altered(old.traits.get(name, {}), new.traits[name])) or name not in old.traits
    }
    return tomli_w.dumps({"extends": _reference(base, folder), **{name: keys for name, keys in tables.items() if keys}})


def moved(content: bytes, old: Path, new: Path) -> bytes:
    """A file from the folder `old`, as it must read in `new` to extend the same file."""

    def extends(line: re.Match[bytes]) -> bytes:
        base = old / line[1].decode(errors="replace")
        return tomli_w.dumps({"extends": _reference(base, new)}).rstrip().encode() if base.is_file() else line[0]

    return re.sub(rb'(?m)^extends = "([^"]*)"', extends, content)


def _altered(old: dict[str, Given], new: dict[str, Given]) -> dict[str, Any]:
    # By repr, because 0 == False, and false removes a key.
    before = {key: repr(setting.value) for key, setting in old.items()}
    return {key: as_written(new[key].value) for key in sorted(new) if repr(new[key].value) != before.get(key)}


def _reference(base: str | Path, folder: Path) -> str:
    if is_preset(base):
        return normal(str(base))
    file = locate(base, Path()).resolve()
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()

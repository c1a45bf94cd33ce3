"""The rules file that the studio edits. It stays the user's own: its comments, its order and its line ends are kept."""

import hashlib
import os
import shutil
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any, cast

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError

from evobalance.config.load import is_preset, load_as_if_saved, load_rules, locate
from evobalance.config.names import normal
from evobalance.config.rules import Rules
from evobalance.config.spreadsheet_files import is_spreadsheet
from evobalance.config.text_files import decode, parse_toml, read_bytes, shown_path, typed_path
from evobalance.config.typed_toml import mended
from evobalance.errors import InputError
from evobalance.store.atomic import draft_of, publish, write_draft, writing

Table = MutableMapping[str, Any]
Edit = Callable[[Table], None]

USUAL_NAME = "design.toml"


class ChangedOutside(InputError):
    """The page last saw another version of the file."""


class DesignFile:
    """It need not exist until something is saved."""

    def __init__(self, source: str | None) -> None:
        self._start = "default"
        path = typed_path(source or USUAL_NAME, Path())
        if source and is_preset(source):
            self._start = normal(source)
            path = Path(USUAL_NAME if self._start == "default" else f"{self._start}-{USUAL_NAME}")
        elif is_spreadsheet(path) or path.suffix.lower() != ".toml":
            load_rules(locate(str(path), Path()))
            if is_spreadsheet(path):
                self._start, path = path.name, path.with_name(f"{path.stem}-{USUAL_NAME}")
        elif not os.path.isdir(path.parent):  # noqa: PTH112 (Path raises on a long name)
            raise InputError(f"{shown_path(path)}: there is no folder {shown_path(path.parent)}.")
        self.path = path.absolute()

    def version(self) -> str:
        return hashlib.sha256(self._bytes()).hexdigest()[:16]

    def rules(self, edit: Edit | None = None) -> Rules:
        """As they are, or as they would be after an edit."""
        return load_as_if_saved(self._edited(edit) if edit else self._text(), self.path)

    def extends(self) -> Any:
        return find(parse_toml(self._text(), self.path.name), "extends")

    def parent(self) -> Rules | None:
        """The rules that it starts from."""
        extends = self.extends()
        return None if extends is None else load_as_if_saved(tomli_w.dumps({"extends": extends}), self.path)

    def save(self, edit: Edit, version: str) -> None:
        """Only rules that can be read again are saved."""
        self._check(version)
        text = self._edited(edit)
        load_as_if_saved(text, self.path)
        target = self.path.resolve()  # through a link
        write_draft(target, text.replace("\n", "\r\n" if b"\r" in self._bytes() else "\n").encode(), sync=True)
        draft = draft_of(target)
        try:
            self._check(version)  # reading the rules takes long enough for an editor to save
            with writing(target):
                if target.exists():
                    shutil.copymode(target, draft)
            publish(target)
        finally:
            draft.unlink(missing_ok=True)

    def _check(self, version: str) -> None:
        if version != self.version():
            raise ChangedOutside(
                f"{self.path.name} was changed outside the studio, and is now shown as it stands. "
                "Nothing was saved. Save again to put your change on top of it."
            )

    def _bytes(self) -> bytes:
        return read_bytes(self.path) if os.path.lexists(self.path) else b""

    def _text(self) -> str:
        text = decode(self._bytes(), self.path.name).text
        return text if text.strip() else tomli_w.dumps({"extends": self._start})

    def _edited(self, edit: Edit) -> str:
        text = self._text()
        parse_toml(text, self.path.name)  # which says what is wrong, if anything is
        try:
            document = tomlkit.parse(text)
        except TOMLKitError:
            document = tomlkit.parse(mended(text))
        edit(document)
        return tomlkit.dumps(document)


def key_in(table: Table, key: str, spelling: Callable[[str], str] = normal) -> str:
    """As the file spells it."""
    return next((typed for typed in table if spelling(typed) == key), key)


def find(table: Table, key: str) -> Any:
    return table.get(key_in(table, key))


def table_in(document: Table, section: str, name: str = "") -> Table:
    """A section, or a table in it. It is added if it is not there, in the way in which the file writes its kind."""
    table = _made(document, section, tomlkit.table(is_super_table=bool(name)))
    if not name:
        return table
    keys = [key for key, _ in cast(tomlkit.TOMLDocument, document).body if key and normal(key.key) == section]
    is_inline = isinstance(table, tomlkit.items.InlineTable) or any(key.is_dotted() for key in keys)
    return _made(table, name, tomlkit.inline_table() if is_inline else tomlkit.table())


def _made(table: Table, key: str, empty: Table) -> Table:
    key = key_in(table, key)
    if key not in table:
        table[key] = empty
    found = table[key]
    if not isinstance(found, MutableMapping):
        raise InputError(f"This file keeps its {key} in a spreadsheet. Change it there, or start the studio on that.")
    return found

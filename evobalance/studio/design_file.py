"""The rules file that the studio edits, as bytes on the disk."""

import hashlib
import os
import stat
from pathlib import Path

import tomli_w

from evobalance.config.files.reading import decode, read_bytes, shown_path, typed_path
from evobalance.config.names import normal
from evobalance.config.rulesets.load import is_preset, load_rules, locate
from evobalance.config.spreadsheets.formats import is_spreadsheet
from evobalance.errors import InputError
from evobalance.store.atomic import draft_of, publish, write_draft, writing
from evobalance.studio.design import Design
from evobalance.studio.refusals import OutOfDate

USUAL_NAME = "design.toml"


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

    def content(self) -> bytes:
        """Of a file that is missing or blank, the line that it will begin with."""
        content = read_bytes(self.path) if os.path.lexists(self.path) else b""
        return content if content.strip() else tomli_w.dumps({"extends": self._start}).encode()

    def design(self, content: bytes | None = None) -> Design:
        text = decode(content or self.content(), self.path.name).text
        return Design(text if text.strip() else tomli_w.dumps({"extends": self._start}), self.path)

    def is_read_only(self) -> bool:
        """Renaming would replace such a file all the same, and an administrator has access to any."""
        return self.path.exists() and not (os.access(self.path, os.W_OK) and self.path.stat().st_mode & 0o222)

    def check_writable(self) -> None:
        if self.is_read_only():
            raise InputError(f"{self.path.name} is read-only, so nothing was saved. Make it writable, and try again.")

    def replace(self, old: bytes, new: bytes) -> None:
        target = self.path.resolve()  # through a link
        draft = draft_of(target)
        with writing(target):
            if draft.exists():
                draft.chmod(0o600)  # one that was left behind may be read-only
        write_draft(target, new, sync=True)
        try:
            if self.content() != old:  # reading the rules takes long enough for an editor to save
                raise OutOfDate(f"{self.path.name} changed at that very moment, so nothing was saved. Try again.")
            with writing(target):
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
            publish(target)
        finally:
            draft.unlink(missing_ok=True)


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]

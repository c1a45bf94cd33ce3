"""Every version of the design's file that the studio has replaced or written. None is ever dropped.

The versions form a tree. Undo goes to the parent, Redo to the newest child, and a change adds a child.
"""

import time
from pathlib import Path

from pydantic import BaseModel, ValidationError

from evobalance.errors import InputError
from evobalance.stories.story import Json
from evobalance.studio.design_file import DesignFile, version_of
from evobalance.studio.folder import store, stored

_FIRST, _OUTSIDE = "As the studio found it", "Changed the file outside the studio"


class _Step(BaseModel):
    what: str
    when: str
    version: str  # of the file after it
    parent: int | None


class _Log(BaseModel):
    steps: list[_Step] = []
    at: int | None = None

    def add(self, what: str, content: bytes) -> None:
        when = time.strftime("%Y-%m-%d %H:%M")
        self.steps.append(_Step(what=what, when=when, version=version_of(content), parent=self.at))
        self.at = len(self.steps) - 1

    def newest_child(self) -> int | None:
        return max((number for number, step in enumerate(self.steps) if step.parent == self.at), default=None)


class History:
    """All writing of the design goes through here. `old` is the content that the change was made from."""

    def __init__(self, design: DesignFile, folder: Path) -> None:
        self._design, self._folder = design, folder

    def to_json(self, content: bytes) -> Json:
        log = self._log(content)
        steps = [step.model_dump(exclude={"version"}) for step in log.steps]
        return {"steps": steps, "at": log.at, "redo": log.newest_child()}

    def change(self, old: bytes, new: bytes, what: str) -> None:
        if new != old:
            log = self._log(old)
            kept = log.model_copy(deep=True)
            log.add(what, new)
            self._write(old, new, kept, log)

    def go_to(self, old: bytes, number: int) -> None:
        """Undo and Redo move along the tree. Any other step is brought back as a change, which can be undone."""
        log = self._log(old)
        if not 0 <= number < len(log.steps):
            raise InputError("The history has no such step.")
        step = log.steps[number]
        try:
            new = self._file(step.version).read_bytes()
        except OSError as error:
            raise InputError(f"That version cannot be read from {self._folder} ({error.strerror}).") from None
        if number == log.newest_child() or number == log.steps[log.at or 0].parent:
            self._write(old, new, log, log.model_copy(update={"at": number}))
        else:
            self.change(old, new, f"Went back to step {number + 1}")

    def _log(self, content: bytes) -> _Log:
        """With a step for the file as it stands, if another program has written it."""
        try:
            log = _Log.model_validate(stored(self._folder / "steps.json") or {})
        except ValidationError:
            log = _Log()
        if log.at is None or log.steps[log.at].version != version_of(content):
            log.add(_OUTSIDE if log.steps else _FIRST, content)
        return log

    def _write(self, old: bytes, new: bytes, before: _Log, after: _Log) -> None:
        """What is about to be replaced is kept first, so that a crash at any point loses neither version."""
        self._design.check_writable()
        for content in (old, new):
            store(self._file(version_of(content)), content)
        store(self._folder / "steps.json", before.model_dump_json().encode())
        self._design.replace(old, new)
        store(self._folder / "steps.json", after.model_dump_json().encode())

    def _file(self, version: str) -> Path:
        return self._folder / f"{version}.toml"

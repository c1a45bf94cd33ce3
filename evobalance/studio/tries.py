"""The tries of one design. Each runs in a process of its own, which yields to the server and can be stopped."""

import re
import secrets
import shutil
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from evobalance.config.rules import Rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.store.atomic import write_whole
from evobalance.stories.story import Json
from evobalance.studio import background
from evobalance.studio.tried import BEFORE, DESIGN, RESULT, SUMMARY, Tried

_NAME = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{4}")


class Tries:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._process: background.Process | None = None
        self._progress: Json | None = None
        self._failure = ""
        self._read: dict[Path, Tried] = {}

    def start(self, baseline: Rules, rules: Rules, players: Sequence[int], effort: str) -> None:
        """It works on copies, so that the design can be edited meanwhile."""
        with self._lock:
            if self._progress:
                raise InputError("A try is running. Stop it, or wait for it.")
            folder = self._folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
            self._folder.mkdir(parents=True, exist_ok=True)
            for name, one in ((BEFORE, baseline), (DESIGN, rules)):
                write_whole(folder / name, rules_text(one, in_words=True, with_wording=True).encode())
            self._process = background.start("evobalance.studio.trying", effort, *map(str, players), folder=folder)
            self._progress, self._failure = {"task": "Starting", "share": 0.0, "seconds": None, "cards": {}}, ""
            threading.Thread(target=self._watch, args=(self._process, folder), daemon=True).start()

    def stop(self) -> None:
        if process := self._process:
            self._failure = "The try was stopped."
            process.kill()
            process.wait()

    def done(self) -> list[Tried]:
        """The newest comes first. One that cannot be read is passed over."""
        folders = sorted((file.parent for file in self._folder.glob(f"*/{SUMMARY}")), reverse=True)
        for folder in set(folders) - self._read.keys():
            with suppress(OSError, ValueError, TypeError, KeyError):
                self._read[folder] = Tried(folder)
        return [self._read[folder] for folder in folders if folder in self._read]

    def to_json(self) -> Json:
        return {"running": self._progress, "failure": self._failure, "done": [tried.about for tried in self.done()]}

    def page(self, name: str, file: str) -> Path | None:
        is_ours = _NAME.fullmatch(name) and file in ("report.html", "changes.html")
        return path if is_ours and (path := self._folder / name / RESULT / file).is_file() else None

    def _watch(self, process: background.Process, folder: Path) -> None:
        for said in background.heard(process):
            self._failure = said.pop("failure", self._failure)
            self._progress = (self._progress or {}) | said
        if not (folder / SUMMARY).exists():
            self._failure = self._failure or "The try failed. The terminal that runs the studio says why."
            shutil.rmtree(folder, ignore_errors=True)
        self._process = self._progress = None

"""The tries of one design. Each runs in a process of its own, which yields to the server and can be stopped."""

import json
import re
import secrets
import shutil
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import evobalance
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError, WorkError
from evobalance.garbage import collect_less_often
from evobalance.reports.kinds import kind_of
from evobalance.store.atomic import write_whole
from evobalance.stories.story import Json
from evobalance.studio import background
from evobalance.studio.deck import fingerprint

EFFORTS = {"quick": 4800, "usual": 24_000, "thorough": 96_000}  # games
_BEFORE, _DESIGN, _RESULT, _SUMMARY = "before.toml", "design.toml", "result", "summary.json"
_NAME = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{4}")


class Tries:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._process: background.Process | None = None
        self._progress: Json | None = None
        self._failure = ""

    def start(self, baseline: Rules, rules: Rules, players: int, effort: str) -> None:
        """It works on copies, so that the design can be edited meanwhile."""
        with self._lock:
            if self._progress:
                raise InputError("A try is running. Stop it, or wait for it.")
            folder = self._folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
            self._folder.mkdir(parents=True, exist_ok=True)
            for name, one in ((_BEFORE, baseline), (_DESIGN, rules)):
                write_whole(folder / name, rules_text(one, in_words=True, with_wording=True).encode())
            self._process = background.start(__name__, str(players), str(EFFORTS[effort]), folder=folder)
            self._progress, self._failure = {"task": "Starting", "share": 0.0, "seconds": None}, ""
            threading.Thread(target=self._watch, args=(self._process, folder), daemon=True).start()

    def stop(self) -> None:
        if process := self._process:
            self._failure = "The try was stopped."
            process.kill()
            process.wait()

    def to_json(self) -> Json:
        """The newest comes first."""
        progress, done = self._progress, []
        for file in sorted(self._folder.glob(f"*/{_SUMMARY}"), reverse=True):
            with suppress(OSError, ValueError, TypeError, KeyError):
                done.append(_summary_in(file.parent))
        return {"running": progress, "failure": self._failure, "done": done}

    def results(self) -> list[Path]:
        """The newest comes first."""
        return [file.parent / _RESULT for file in sorted(self._folder.glob(f"*/{_SUMMARY}"), reverse=True)]

    def page(self, name: str, file: str) -> Path | None:
        is_ours = _NAME.fullmatch(name) and file in ("report.html", "changes.html")
        return path if is_ours and (path := self._folder / name / _RESULT / file).is_file() else None

    def _watch(self, process: background.Process, folder: Path) -> None:
        for said in background.heard(process):
            self._failure = said.pop("failure", self._failure)
            self._progress = said or self._progress
        if not (folder / _SUMMARY).exists():
            self._failure = self._failure or "The try failed. The terminal that runs the studio says why."
            shutil.rmtree(folder, ignore_errors=True)
        self._process = self._progress = None


@cache
def _summary_in(folder: Path) -> Json:
    """Fingerprints are not stored, since another version takes others of the same cards."""
    summary: Json = json.loads((folder / _SUMMARY).read_bytes()) | {"name": folder.name}
    rows = {row["card"]: row for row in summary["cards"]}
    with suppress(InputError):
        given, offered = load_rules(folder / _DESIGN), load_rules(folder / _RESULT / "rules.toml")
        for card in (card for card in given.cards if card.name in rows):
            rows[card.name].update(fingerprint=fingerprint(given, card), offer_fingerprint=fingerprint(offered, card))
    return summary


def _report(task: str, share: float, seconds: float) -> None:
    background.say(task=task, share=share, seconds=round(seconds) if seconds < float("inf") else None)


def _try_here(players: int, games: int) -> None:
    result = evobalance.try_card(_DESIGN, rules=_BEFORE, players=players, games=games, out=_RESULT, progress=_report)
    report = result._contents()
    summary = {
        **{"title": kind_of(report).page(report).title, "players": players, "games": report.games},
        "when": time.strftime("%Y-%m-%d %H:%M"),
        "tolerance": report.tolerance,
        "findings": [{"topic": found.topic, "text": found.text} for found in kind_of(report).findings(report)],
        "cards": json.loads(result.tables["trial"].to_json(orient="records")),
    }
    write_whole(Path(_SUMMARY).absolute(), json.dumps(summary).encode())


if __name__ == "__main__":
    collect_less_often()
    try:
        _try_here(*map(int, sys.argv[1:]))
    except (InputError, WorkError) as error:
        background.say(failure=str(error))

"""The requests of the screen Play. One game is in hand at a time, and every tab shows that one."""

import hashlib
import json
import secrets
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field, ValidationError

from evobalance.cases.writing import case_text
from evobalance.config.limits import MAX_PLAYERS
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.stories.story import Json
from evobalance.studio.design_file import DesignFile
from evobalance.studio.edits import Short
from evobalance.studio.folder import store, stored
from evobalance.studio.refusals import NotReady, OutOfDate
from evobalance.studio.warming import Warming

if TYPE_CHECKING:
    from evobalance.studio.match import Match

_REMADE = "Version 0.2.0 stored only your own moves. The bots have made theirs again, and may have chosen otherwise."


class Looking(BaseModel):
    position: Short = ""  # that the page shows, lest an old tab act on another


class Moving(Looking):
    move: Annotated[str, Field(max_length=1000)]


class Dealing(Looking):
    bots: Annotated[list[Short], Field(min_length=1, max_length=MAX_PLAYERS - 1)]
    card: Short = ""
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None


class Games:
    def __init__(self, design: DesignFile, folder: Path, warming: Warming) -> None:
        self._design, self._file, self._warming = design, folder / "game.json", warming
        self._lock = threading.Lock()
        self._match: Match | None = None
        self._notice = ""  # about a stored game that could not be resumed as it was

    def game(self) -> Json:
        with self._lock:
            return self._shown(self._resumed())

    def deal(self, asked: Dealing) -> Json:
        self._need("master" if "master" in asked.bots else "engine")
        from evobalance.studio.match import YOU, Match, Record  # Numba

        seed = secrets.randbelow(10**9) if asked.seed is None else asked.seed
        seats = list(asked.bots)
        seats.insert(seed % (len(seats) + 1), YOU)
        rules = rules_text(self._design.design().rules, with_wording=True)
        with self._lock:
            if (old := self._resumed()) and not old.is_over and asked.position != _position_of(old):
                raise OutOfDate("A game is going on in another tab, and is now shown here. Deal again to give it up.")
            return self._kept(Match(Record(rules=rules, seats=seats, seed=seed, card=asked.card)))

    def move(self, asked: Moving) -> Json:
        with self._lock:
            (match := self._in_hand(asked)).play(asked.move)
            return self._kept(match)

    def undo(self, asked: Looking) -> Json:
        with self._lock:
            (match := self._in_hand(asked)).undo()
            return self._kept(match)

    def hint(self, asked: Looking) -> Json:
        self._need("master")
        with self._lock:
            return {"move": self._in_hand(asked).hint()}

    def review(self, asked: Looking) -> Json:
        self._need("master")
        from evobalance.studio.review import costly_moves  # Numba

        with self._lock:
            if not (match := self._in_hand(asked)).is_over:
                raise InputError("The game is not over.")
            record, story = match.record.model_copy(deep=True), match.story()
        return {"costly": costly_moves(record), "case": case_text(story, match.rules)}

    def _need(self, stage: str) -> None:
        if stage not in self._warming.ready:
            what = "The engine" if stage == "engine" else "The bot master"
            raise NotReady(f"{what} is being compiled. That takes a minute or two, once.")

    def _resumed(self) -> "Match | None":
        if self._match is None and not self._notice and (found := stored(self._file)):
            self._need("master" if "master" in str(found.get("seats")) else "engine")
            from evobalance.studio.match import Match, Record  # Numba

            is_of_format_2 = "steps" not in found
            try:
                self._match = Match(Record.model_validate(found), is_of_format_2=is_of_format_2)
            except (InputError, ValidationError) as error:
                reason = f" {error}" if isinstance(error, InputError) else ""
                self._notice = f"The game in {self._file} cannot be opened.{reason}"
            else:
                kept, made = len(self._match.record.moves), len(found.get("moves", ()))
                cut = f"This version plays the stored game otherwise: {kept} of your {made} moves remain."
                self._notice = " ".join([_REMADE] * is_of_format_2 + [cut] * (kept < made))
        return self._match

    def _in_hand(self, asked: Looking) -> "Match":
        if not (match := self._resumed()) or asked.position != _position_of(match):
            raise OutOfDate("The game has moved on in another tab, so nothing was done. It is now shown as it stands.")
        return match

    def _kept(self, match: "Match") -> Json:
        if self._notice and (old := stored(self._file)):  # the version that stored it can still open it
            store(self._file.with_name("earlier-game.json"), json.dumps(old).encode())
        self._match, self._notice = match, ""
        store(self._file, match.record.model_dump_json().encode())
        return self._shown(match)

    def _shown(self, match: "Match | None") -> Json:
        return {"game": match and match.to_json() | {"position": _position_of(match)}, "notice": self._notice}


def _position_of(match: "Match") -> str:
    return hashlib.sha256(match.record.model_dump_json().encode()).hexdigest()[:16]

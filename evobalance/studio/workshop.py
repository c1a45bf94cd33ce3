"""All that the studio holds, and what each request does with it. Nothing here knows of HTTP."""

import hashlib
import json
import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from evobalance.cases.writing import case_text, needs_rules_file
from evobalance.config.load import check_table
from evobalance.config.names import name_for
from evobalance.config.text.trait_text import names_of
from evobalance.config.text.words import Names
from evobalance.config.write import rules_text
from evobalance.errors import InputError
from evobalance.experiments.changes.touched import touched_cards
from evobalance.reports.text.labels import trait_in_words
from evobalance.store.atomic import write_whole, writing
from evobalance.stories.story import Json
from evobalance.studio.deck import baseline_of, design_json
from evobalance.studio.design_file import DesignFile
from evobalance.studio.edits import AnyEdit, CardEdit, Short, as_function
from evobalance.studio.tries import Tries
from evobalance.studio.warming import Warming
from evobalance.studio.writing import mistake_in, next_words

if TYPE_CHECKING:
    from evobalance.studio.match import Match

RULES_BESIDE_A_CASE = "game.rules.toml"


class Saving(BaseModel):
    version: Short
    edit: AnyEdit


class Typing(BaseModel):
    edit: CardEdit
    text: Annotated[str, Field(max_length=8000)]
    caret: Annotated[int, Field(ge=0)]


class Draft(BaseModel):
    """What the card editor holds, whether or not it can be saved."""

    editor: dict[str, Any] | None


class Trying(BaseModel):
    players: Annotated[int, Field(ge=2, le=8)] = 4
    effort: Literal["quick", "usual", "thorough"] = "usual"


class Dealing(BaseModel):
    bots: Annotated[list[Short], Field(min_length=1, max_length=5)]
    card: Short = ""
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None


class Moving(BaseModel):
    played: int  # the moves that the page knows of, lest a second click or a second tab play on another position
    move: Annotated[str, Field(max_length=1000)] = ""


class NotReady(InputError):
    """The engine is still being compiled."""


class Workshop:
    def __init__(self, design: DesignFile, runs: Path) -> None:
        place = hashlib.sha256(str(design.path).encode(errors="replace")).hexdigest()[:6]
        self.folder = runs.absolute() / "studio" / f"{name_for(design.path.stem)}-{place}"
        self.design, self.tries, self.warming = design, Tries(self.folder / "tries"), Warming()
        self._editing, self._playing = threading.Lock(), threading.Lock()
        self._match: Match | None = None

    # Cards.

    def cards(self) -> Json:
        with self._editing:
            return design_json(self.design) | {"draft": self._stored("draft.json")}

    def save(self, asked: Saving) -> Json:
        with self._editing:
            self.design.save(as_function(asked.edit, self.design.rules(), self.design.parent()), asked.version)
        return self.cards()

    def keep_draft(self, draft: Draft) -> Json:
        with self._editing:
            self._store("draft.json", json.dumps(draft.editor))
        return {}

    def read_text(self, asked: Typing) -> Json:
        """It is understood by the very way in which it would be saved."""
        rules, edit = self.design.rules(), asked.edit
        if not edit.card and not (edit.label or "").strip():
            edit = edit.model_copy(update={"label": "Unnamed card"})
        own = {} if edit.card else {name_for(edit.label or ""): edit.label or ""}
        names = Names(names_of(rules).labels | own)
        found = next_words(asked.text[: asked.caret], names) | {"mistake": mistake_in(asked.text, names)}
        if found["mistake"]:
            return found
        try:
            new = self.design.rules(as_function(edit, rules, None))
        except InputError as error:
            return found | {
                "mistake": {"start": 0, "end": 0, "message": str(error).removeprefix(f"{self.design.path.name}: ")}
            }
        understood = (trait_in_words(trait, new) for trait in new.traits if trait.name == edit.names(rules)[0])
        return found | {"understood": next(understood, "")}

    def start_try(self, asked: Trying) -> Json:
        rules = self.design.rules()
        baseline = baseline_of(self.design, rules)
        if not touched_cards(baseline, [rules]) & {card.name for card in rules.cards}:
            raise InputError("There is nothing to try yet. Add a card, or change one.")
        for one in (baseline, rules):
            check_table(one, asked.players)
        with writing(self.folder):
            self.tries.start(baseline, rules, asked.players, asked.effort)
        return self.status()

    def stop_try(self) -> Json:
        self.tries.stop()
        return self.status()

    def status(self) -> Json:
        return {"ready": self.warming.ready, "tries": self.tries.to_json(), "version": self.design.version()}

    # Play.

    def game(self) -> Json:
        with self._playing:
            return {"game": match.to_json() if (match := self._resumed()) else None}

    def deal(self, asked: Dealing) -> Json:
        self._need("master" if "master" in asked.bots else "engine")
        from evobalance.studio.match import YOU, Match, Record  # Numba

        seed = secrets.randbelow(10**9) if asked.seed is None else asked.seed
        seats = list(asked.bots)
        seats.insert(seed % (len(seats) + 1), YOU)
        match = Match(Record(rules=rules_text(self.design.rules()), seats=seats, seed=seed, card=asked.card))
        with self._playing:
            self._match = match
            return self._kept(match)

    def move(self, asked: Moving) -> Json:
        with self._playing:
            (match := self._in_hand(asked)).play(asked.move)
            return self._kept(match)

    def undo(self, asked: Moving) -> Json:
        with self._playing:
            (match := self._in_hand(asked)).undo()
            return self._kept(match)

    def hint(self, asked: Moving) -> Json:
        self._need("master")
        with self._playing:
            return {"move": self._in_hand(asked).hint()}

    def review(self) -> Json:
        self._need("master")
        from evobalance.studio.review import costly_moves  # Numba

        with self._playing:
            match = self._finished()
            record, story = match.record.model_copy(deep=True), match.story()
        files = {"game.toml": case_text(story, match.rules, RULES_BESIDE_A_CASE)}
        files |= {RULES_BESIDE_A_CASE: record.rules} if needs_rules_file(match.rules) else {}
        return {"costly": costly_moves(record), "files": files}

    def _need(self, stage: str) -> None:
        if stage not in self.warming.ready:
            what = "The engine" if stage == "engine" else "The bot master"
            raise NotReady(f"{what} is being compiled. That takes a minute or two, once.")

    def _resumed(self) -> "Match | None":
        """A stored game that these bots no longer play the same way is given up."""
        if self._match is None and (stored := self._stored("game.json")):
            self._need("master" if "master" in str(stored.get("seats")) else "engine")
            from evobalance.studio.match import Match, Record  # Numba

            with suppress(InputError, ValidationError):
                self._match = Match(Record.model_validate(stored))
        return self._match

    def _in_hand(self, asked: Moving) -> "Match":
        if not (match := self._resumed()) or asked.played != len(match.record.moves):
            raise InputError("The game has moved on, perhaps in another tab. It is now shown as it stands.")
        return match

    def _finished(self) -> "Match":
        if not (match := self._resumed()) or not match.is_over:
            raise InputError("No game has been finished.")
        return match

    def _kept(self, match: "Match") -> Json:
        self._store("game.json", match.record.model_dump_json())
        return {"game": match.to_json()}

    def _store(self, name: str, content: str) -> None:
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self.folder / name, content.encode())

    def _stored(self, name: str) -> Json | None:
        with suppress(OSError, ValueError):
            if isinstance(found := json.loads((self.folder / name).read_bytes()), dict):
                return found
        return None

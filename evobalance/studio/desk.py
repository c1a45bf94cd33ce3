"""The requests of the screen Cards."""

import threading
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from evobalance.config.card_text.trait_text import names_of
from evobalance.config.card_text.words import Names
from evobalance.config.names import name_for
from evobalance.errors import InputError
from evobalance.reports.text.labels import trait_in_words
from evobalance.stories.story import Json
from evobalance.studio.deck import BOTS, design_json
from evobalance.studio.design_file import DesignFile, version_of
from evobalance.studio.edits import AnyEdit, CardEdit, Short
from evobalance.studio.estimates import Estimates
from evobalance.studio.history import History
from evobalance.studio.refusals import OutOfDate
from evobalance.studio.writing import mistake_in, mistake_of_card, next_words


class Saving(BaseModel):
    edit: AnyEdit


class Restoring(BaseModel):
    version: Short  # of the file, as the page shows it
    step: int


class Typing(BaseModel):
    edit: CardEdit
    text: Annotated[str, Field(max_length=8000)]
    caret: Annotated[int, Field(ge=0)]
    players: int = 4  # for the estimate


class Desk:
    def __init__(self, file: DesignFile, folder: Path, estimates: Estimates) -> None:
        self._file, self._history = file, History(file, folder / "history")
        self._estimates, self._lock = estimates, threading.Lock()

    def cards(self) -> Json:
        with self._lock:
            content = self._file.content()
            history = self._history.to_json(content)
        about = {"file": self._file.path.name, "version": version_of(content), "is_saved": self._file.path.exists()}
        about |= {"is_read_only": self._file.is_read_only(), "bots": BOTS, "history": history}
        try:
            return about | design_json(self._file.design(content)) | {"error": None}
        except InputError as error:
            return about | {"error": str(error)}

    def save(self, asked: Saving) -> Json:
        """The edit is made to the file as it is now. Only rules that can be read again are saved."""
        with self._lock:
            old = self._file.content()
            design = self._file.design(old)
            asked.edit.refuse_clashes(design)
            edited = asked.edit.applied_to(design)
            if edited.text != design.text:
                line_end = "\r\n" if b"\r" in old else "\n"
                self._history.change(old, edited.text.replace("\n", line_end).encode(), asked.edit.in_words(design))
        saved = asked.edit.names(design) if isinstance(asked.edit, CardEdit) else None
        return self.cards() | {"saved": saved}

    def restore(self, asked: Restoring) -> Json:
        with self._lock:
            old = self._file.content()
            if asked.version != version_of(old):
                raise OutOfDate("The file has changed meanwhile, so nothing was done. It is now shown as it stands.")
            self._history.go_to(old, asked.step)
        return self.cards()

    def read_text(self, asked: Typing) -> Json:
        """It is understood by the very way in which it would be saved."""
        design, edit = self._file.design(), asked.edit
        if not edit.trait and not (edit.label or "").strip():
            edit = edit.model_copy(update={"label": "Unnamed card"})
        own = {edit.trait or name_for(edit.label): edit.label} if edit.label else {}
        names = Names(names_of(design.rules).labels | own)
        found = next_words(asked.text[: asked.caret], names)
        found["mistake"] = mistake_in(asked.text, names, found["words"])
        if found["mistake"]:
            return found
        try:
            new = edit.applied_to(design)
        except InputError as error:
            return found | {"mistake": mistake_of_card(str(error), asked.text)}
        trait, card = edit.names(design)
        if trait not in new.traits or not asked.text.strip():
            return found | {"understood": ""}
        key = self._estimates.ask_for(new.rules, asked.players)
        estimate = {"key": key, "players": asked.players, "card": card, "trait": trait}
        return found | {"understood": trait_in_words(new.traits[trait], new.rules), "estimate": estimate}

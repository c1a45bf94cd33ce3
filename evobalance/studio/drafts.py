"""Cards that are typed and not yet saved. Each has a file of its own, which one tab writes."""

import threading
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from evobalance.store.atomic import writing
from evobalance.stories.story import Json
from evobalance.studio.folder import store, stored

Name = Annotated[str, Field(pattern=r"^draft(-[0-9a-f-]{1,40})?$")]


class Draft(BaseModel):
    """What the card editor holds, whether or not it can be saved."""

    name: Name
    card: str  # empty for a new one
    trait: str
    before: dict[str, str]  # the fields as the file had them
    values: dict[str, str]


class Discarding(BaseModel):
    name: Name
    values: dict[str, str] | None = None  # given for another tab's draft, which stays if more was typed since


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()

    def listed(self) -> Json:
        with self._lock:
            drafts = [self._read(file.stem) for file in sorted(self._folder.glob("draft*.json"))]
        return {"drafts": [draft.model_dump() for draft in drafts if draft]}

    def keep(self, draft: Draft) -> Json:
        with self._lock:
            store(self._file(draft.name), draft.model_dump_json(exclude={"name"}).encode())
        return {}

    def discard(self, asked: Discarding) -> Json:
        with self._lock, writing(self._folder):
            if (draft := self._read(asked.name)) and asked.values in (None, draft.values):
                self._file(asked.name).unlink()
        return {}

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def _read(self, name: str) -> Draft | None:
        try:
            return Draft.model_validate((stored(self._file(name)) or {}) | {"name": name})
        except ValidationError:
            return None

"""All that the studio holds for one design. Nothing here, or in its parts, knows of HTTP."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from evobalance.api.print_cards import cards_page
from evobalance.config.names import default_label
from evobalance.config.rulesets.load import check_table
from evobalance.errors import InputError
from evobalance.experiments.changes.touched import touched_cards
from evobalance.store.atomic import writing
from evobalance.stories.story import Json
from evobalance.studio.design_file import DesignFile, version_of
from evobalance.studio.desk import Desk
from evobalance.studio.drafts import Drafts
from evobalance.studio.folder import folder_of
from evobalance.studio.games import Games
from evobalance.studio.tries import Tries
from evobalance.studio.warming import Warming


class Trying(BaseModel):
    players: Annotated[int, Field(ge=2, le=8)] = 4
    effort: Literal["quick", "usual", "thorough"] = "usual"


class Printing(BaseModel):
    all: bool = False
    players: int = 4


class Workshop:
    def __init__(self, file: DesignFile, runs: Path) -> None:
        self.file, self.folder, self.warming = file, folder_of(file.path, runs), Warming()
        self.desk, self.drafts = Desk(file, self.folder), Drafts(self.folder)
        self.games, self.tries = Games(file, self.folder, self.warming), Tries(self.folder / "tries")

    def status(self) -> Json:
        """What can change without a request."""
        file = {"version": version_of(self.file.content()), "is_read_only": self.file.is_read_only()}
        return file | {"ready": self.warming.ready, "tries": self.tries.to_json()}

    def start_try(self, asked: Trying) -> Json:
        design = self.file.design()
        if not touched_cards(design.baseline, [design.rules]) & {card.name for card in design.rules.cards}:
            raise InputError("There is nothing to try yet. Add a card, or change one.")
        for rules in (design.baseline, design.rules):
            check_table(rules, asked.players)
        with writing(self.folder):
            self.tries.start(design.baseline, design.rules, asked.players, asked.effort)
        return self.status()

    def printed(self, asked: Printing) -> str:
        rules, title = self.file.design().rules, default_label(self.file.path.stem)
        check_table(rules, asked.players)
        return cards_page(rules, title=title, all_cards=asked.all, players=asked.players, tries=self.tries.results())

    def stop_try(self) -> Json:
        self.tries.stop()
        return self.status()

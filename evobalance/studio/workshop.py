"""All that the studio holds for one design. Nothing here, or in its parts, knows of HTTP."""

from itertools import product
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from evobalance.api.print_cards import cards_page
from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS
from evobalance.config.names import default_label
from evobalance.config.rulesets.load import check_table
from evobalance.errors import InputError
from evobalance.experiments.changes.touched import touched_cards
from evobalance.store.atomic import writing
from evobalance.stories.story import Json
from evobalance.studio.design_file import DesignFile, version_of
from evobalance.studio.desk import Desk
from evobalance.studio.drafts import Drafts
from evobalance.studio.edits import Short
from evobalance.studio.estimates import Estimates
from evobalance.studio.folder import folder_of
from evobalance.studio.games import Games
from evobalance.studio.messages import in_plain_words
from evobalance.studio.tried import RESULT
from evobalance.studio.tries import Tries
from evobalance.studio.verdicts import verdicts_on
from evobalance.studio.warming import Warming

Players = Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


class Trying(BaseModel):
    players: list[Players] = [2, 3, 4]
    effort: Literal["quick", "usual", "thorough"] = "usual"


class Estimating(BaseModel):
    key: Short = ""  # empty for the design as it is saved
    players: Players = 4


class Printing(BaseModel):
    all: bool = False
    players: int = 4


class Workshop:
    def __init__(self, file: DesignFile, runs: Path) -> None:
        self.file, self.folder, self.warming = file, folder_of(file.path, runs), Warming()
        self.estimates = Estimates()
        self.desk, self.drafts = Desk(file, self.folder, self.estimates), Drafts(self.folder)
        self.games, self.tries = Games(file, self.folder, self.warming), Tries(self.folder / "tries")

    def status(self) -> Json:
        """What can change without a request."""
        file = {"version": version_of(self.file.content()), "is_read_only": self.file.is_read_only()}
        return file | {"ready": self.warming.ready, "tries": self.tries.to_json()}

    def verdicts(self) -> Json:
        return verdicts_on(self.file.design(), self.tries.done())

    def estimate(self, asked: Estimating) -> Json:
        return self.estimates.so_far(asked.key or self.estimates.ask_for(self.file.design().rules, asked.players))

    def start_try(self, asked: Trying) -> Json:
        design, sizes = self.file.design(), sorted(set(asked.players))
        if not touched_cards(design.baseline, [design.rules]):
            raise InputError("There is nothing to try yet. Add a card, change one or remove one.")
        if not sizes:
            raise InputError("Choose a number of players.")
        with in_plain_words(design):
            for rules, players in product((design.baseline, design.rules), sizes):
                check_table(rules, players)
        with writing(self.folder):
            self.tries.start(design.baseline, design.rules, sizes, asked.effort)
        return self.status()

    def printed(self, asked: Printing) -> str:
        rules, title = self.file.design().rules, default_label(self.file.path.stem)
        check_table(rules, asked.players)
        results = [tried.folder / RESULT for tried in self.tries.done()]
        return cards_page(rules, title=title, all_cards=asked.all, players=asked.players, tries=results)

    def stop_try(self) -> Json:
        self.tries.stop()
        return self.status()

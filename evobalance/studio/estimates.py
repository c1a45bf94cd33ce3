"""A first look at a design as it is typed: its loops, and each card's rough strength.

One process stays ready for that. It always works on the design that was asked for last.
"""

import hashlib
import json
import math
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import check_table, load_rules, parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError, WorkError
from evobalance.garbage import collect_less_often
from evobalance.reports.text.answers import answer
from evobalance.stories.story import Json
from evobalance.studio import background

if TYPE_CHECKING:
    from evobalance.experiments.changes.estimates import Rough

MOST_KEPT = 100  # so that a number that is changed back is answered at once
_SAMPLE = {"deck.sample": 4, "traits.sample.text": "When this animal gets a blue token, score 1 point."}


@dataclass
class _Look:
    rules: str
    players: int
    found: Json = field(default_factory=lambda: {"loops": [], "closing": {}, "cards": {}, "failure": ""})
    is_done: bool = False


class Estimates:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._looks: dict[str, _Look] = {}  # the latest comes last
        self._process: background.Process | None = None
        self._in_hand = ""
        self._is_on = False

    def start(self) -> None:
        with self._lock:
            self._is_on = True
            self._running()

    def stop(self) -> None:
        with self._lock:
            self._is_on = False
            if self._process:
                self._process.kill()

    def ask_for(self, rules: Rules, players: int) -> str:
        """Returns at once, with the key under which it will be found."""
        look = _Look(rules_text(rules, with_wording=True), players)
        key = hashlib.sha256(repr((look.rules, players)).encode()).hexdigest()[:16]
        with self._lock:
            self._looks[key] = self._looks.pop(key, look)
            for old in list(self._looks)[:-MOST_KEPT]:
                del self._looks[old]
            if key != self._in_hand:
                self._begin(key)
        return key

    def so_far(self, key: str) -> Json:
        """One that another tab has pushed aside is taken up again when the process is free."""
        with self._lock:
            look = self._looks.get(key) or _Look("", 0, is_done=True)
            if not self._in_hand and not look.is_done:
                self._begin(key)
            return look.found | {"key": key, "is_done": look.is_done}

    def _begin(self, key: str) -> None:
        look = self._looks[key]
        if self._is_on and not look.is_done:
            self._in_hand = key
            with suppress(OSError):  # if it has ended, `_follow` says so
                asked = {"key": key, "rules": look.rules, "players": look.players}
                print(json.dumps(asked), file=self._running().stdin, flush=True)

    def _running(self) -> background.Process:
        if not self._process:
            self._process = background.start(__name__)
            threading.Thread(target=self._follow, args=(self._process,), daemon=True).start()
        return self._process

    def _follow(self, process: background.Process) -> None:
        for said in background.heard(process):
            self._note(said.pop("key"), said, is_done=said.pop("is_done", False))
        self._process = None
        self._note(self._in_hand, {"failure": "The terminal that runs the studio says why."}, is_done=True)

    def _note(self, key: str, found: Json, *, is_done: bool) -> None:
        with self._lock:
            if look := self._looks.get(key):
                look.found, look.is_done = look.found | found, look.is_done or is_done
            if is_done and key == self._in_hand:
                self._in_hand = ""


def measures_of(roughs: "list[Rough]") -> dict[str, list[Json]]:
    """By card, one for each table size."""
    found: dict[str, list[Json]] = {}
    for one in (one for one in roughs if math.isfinite(one.high)):
        numbers = {key: getattr(one, key) for key in ("players", "effect", "low", "high", "games")}
        found.setdefault(one.card, []).append(numbers | {"answer": answer(one.verdict, one.reason, one.effect)})
    return found


def _look_at(rules: Rules, players: int) -> Iterator[Json]:
    """A loop would swamp any estimate, so it ends the look."""
    from evobalance.experiments.changes.estimates import rough_estimates  # Numba
    from evobalance.loops.search import find_loops
    from evobalance.reports.alerts.sentences import finding_of
    from evobalance.reports.replay.stepper import for_script
    from evobalance.strategies.files.loading import load_strategy

    if (loops := find_loops(rules)).alerts:
        told = [
            {"text": finding_of(one).text.removesuffix(one.sentence).strip(), "limit": one.sentence}
            | {"story": one.story and for_script(one.story)}
            for one in loops.alerts
        ]
        yield {"loops": told, "closing": {key.split(".")[1]: text for key, text in loops.closing.items()}}
        return
    check_table(rules, players)
    cards, bots = [card.name for card in rules.cards], [load_strategy("expert", rules, players)]
    for roughs in rough_estimates(rules, cards, players, bots):
        yield {"cards": measures_of(roughs)}


def _serve() -> None:
    """Until the server closes the pipe."""
    waiting: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            waiting.put(line)
        waiting.put("")

    threading.Thread(target=listen, daemon=True).start()
    next(_look_at(load_rules("default", _SAMPLE), 4))  # loads all that the first real one will need
    while line := waiting.get():
        if waiting.empty():
            _answer(json.loads(line), waiting)


def _answer(asked: Json, waiting: "queue.SimpleQueue[str]") -> None:
    try:
        for found in _look_at(parse_rules(asked["rules"]), asked["players"]):
            background.say(key=asked["key"], **found)
            if not waiting.empty():
                return
    except (InputError, WorkError) as error:
        background.say(key=asked["key"], failure=str(error))
    background.say(key=asked["key"], is_done=True)


if __name__ == "__main__":
    collect_less_often()
    _serve()

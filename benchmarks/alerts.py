"""Whether the [alerts](alerts.md) find what breaks a game, and keep quiet otherwise.

The decks are the rules files in `planted/` and `sound/` of the folder `$EVOBALANCE_DECKS`. Without it they are a few
model-written ones that were at hand when the alerts were built, and the gallery's."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from pieces import GALLERY, Check, Figures, kept, with_cards

import evobalance
from evobalance.api.audits import DEFAULT_GAMES
from evobalance.api.try_card import TRY_GAMES
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules

FOUND_SHARE, FALSE_SHARE = 11 / 12, 1 / 20
MOST_OF_A_RUN, MOST_OF_A_TRY = 1 / 20, 1 / 5

GALL = "When this animal gets a blue token, score 1 point."
PLANTED = {
    "blue tokens": {"gall": GALL, "cud": "As a free action, spend 1 food to give one of your animals 1 blue token."},
    "a chain": {"echo": "When this animal gets a token, it loses 1 food and gets 1 blue token."},
    "fat": {"hump": "As a free action, spend 1 food to gain 1 fat and score 1 point."},
    "the bank": {
        "sower": "As a free action, spend 1 food to add 1 red token to the bank.",
        "reaper": "When this animal takes a red token, score 1 point.",
    },
    "the hand": {"boomerang": "When this card is played, score 1 point and return this card to your hand."},
    "the discards": {
        "pyre": "As a free action, discard a card to score 1 point.",
        "digger": "As a main action, take a card from your discards.",
    },
    "a store of fat": {
        "hump": "This animal can store 5 fat. When feeding starts, this animal gains 5 fat.",
        "glutton": "When this animal survives extinction, score 1 point for each fat it has.",
    },
    "a named trait": {"pearl": "At the end of the game, if this animal has Swimming, score 14 points."},
}
_TIMED = (
    "evobalance.stats.tables.sums.alert_sums",
    "evobalance.experiments.run.keep_alerts",
    "evobalance.experiments.changes.try_card.keep_loops",
    "evobalance.experiments.changes.try_card.has_loop",
    "evobalance.experiments.changes.side_by_side.keep_alerts",
)


def decks(kind: str, most: int) -> dict[str, Rules]:
    if folder := os.environ.get("EVOBALANCE_DECKS"):
        files = sorted(Path(folder, kind).glob("*.toml"))
    elif kind == "planted":
        return {name: load_rules("default", with_cards(texts)) for name, texts in list(PLANTED.items())[:most]}
    else:
        files = [file for file in sorted(GALLERY.glob("*.toml")) if not file.stem.endswith("_cases")]
    return {file.stem: load_rules(file) for file in files[:most]}


def breaks(result: evobalance.Result, rules: Rules) -> list[str]:
    """Its loops and combos, but for those of base traits alone."""
    base, alerts = load_rules("default").traits, result.tables["alerts"]
    old = {trait.name for trait in rules.traits if trait in base}
    rows = alerts[alerts["kind"].isin(["loop", "combo"])].itertuples()
    return [f"{row.kind}: {row.traits}" for row in rows if not set(row.traits.split()) <= old]


def planted_decks(work: Path, *, games: int = DEFAULT_GAMES, most: int = 100) -> Figures:
    """Each deck holds a loop or a combination. `run` plays it {games:,} times. It is found if a `loop` or a `combo`
    names a new trait."""
    found = []
    for number, (name, rules) in enumerate(decks("planted", most).items()):
        result = evobalance.simulate(rules=rules, games=games, sums_only=True, **kept(work / str(number)))
        found.append(breaks(result, rules))
        yield {"deck": name, "found": "; ".join(found[-1]) or "**nothing**"}
    count = sum(map(bool, found))
    yield Check("Eleven in twelve are found", f"{count} of {len(found)}", count >= FOUND_SHARE * len(found) > 0)


def sound_decks(work: Path, *, games: int = DEFAULT_GAMES, most: int = 100) -> Figures:
    """These decks hold neither. `run` plays each {games:,} times. The table has those with an alert of any kind."""
    false = []
    for number, (name, rules) in enumerate(decks("sound", most).items()):
        result = evobalance.simulate(rules=rules, games=games, sums_only=True, **kept(work / str(number)))
        alerts = result.tables["alerts"]
        false.append(alerts["kind"].isin(["loop", "combo"]).any())
        if not alerts.empty:
            yield {"deck": name, "alerts": "; ".join(alerts["kind"] + ": " + alerts["traits"])}
    holds = sum(false) <= FALSE_SHARE * len(false) > 0
    yield Check("At most one in twenty has a loop or a combo", f"{sum(false)} of {len(false)}", holds)


@contextmanager
def timing() -> Iterator[list[float]]:
    """Gives the CPU seconds of each call that alerts have added. One within another is not counted twice."""
    seconds: list[float] = []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            first, start = len(seconds), time.process_time()
            found = function(*arguments)
            seconds[first:] = [time.process_time() - start]
            return found

        return call

    with ExitStack() as stack:
        for name in _TIMED:
            stack.enter_context(patch(name, timed(resolve_name(name))))
        yield seconds


def cost_of_alerts(work: Path, *, games: int = DEFAULT_GAMES, try_games: int = TRY_GAMES) -> Figures:
    """The CPU time of the search for loops, the alerts' sums and their games, over that of the rest of the command,
    on one thread. `run` has {games:,} games and `try` {try_games:,}. The new card is "When this animal gets a blue
    token, score 1 point"."""
    gall, options = with_cards({"gall": GALL}), {"jobs": 1, "progress": False}
    evobalance.try_card("default", set=gall, games=100, **options)  # which compiles
    commands = {
        "`run`": (MOST_OF_A_RUN, lambda: evobalance.simulate(games=games, **options)),
        "`run` with a new card": (MOST_OF_A_RUN, lambda: evobalance.simulate(set=gall, games=games, **options)),
        "`try`": (MOST_OF_A_TRY, lambda: evobalance.try_card("default", set=gall, games=try_games, **options)),
    }
    for name, (most, command) in commands.items():
        with timing() as seconds, patch.dict(os.environ, EVOBALANCE_BASELINES=str(work / str(time.time_ns()))):
            start = time.process_time()
            command()
            share = sum(seconds) / (time.process_time() - start - sum(seconds))
        yield Check(f"Alerts add at most {most:.0%} to {name}", f"{share:.1%}", share <= most)


PIECES = [planted_decks, sound_decks, cost_of_alerts]

"""Whether the [alerts](alerts.md) find what breaks a game, and keep quiet otherwise.

The decks are the rules files in `benchmarks/decks/`. A model wrote and labelled them without sight of the alerts, which
were not changed for them."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

import pandas as pd
from pieces import DECKS, Check, Figures, kept, with_cards

import evobalance
from evobalance.api.audits import DEFAULT_GAMES
from evobalance.api.try_card import TRY_GAMES

FOUND_SHARE, FALSE_SHARE = 11 / 12, 1 / 20
MOST_OF_A_RUN, MOST_OF_A_TRY = 1 / 20, 1 / 5

GALL = "When this animal gets a blue token, score 1 point."
_TIMED = (
    "evobalance.stats.tables.sums.alert_sums",
    "evobalance.experiments.run.keep_alerts",
    "evobalance.experiments.changes.try_card.keep_loops",
    "evobalance.experiments.changes.try_card.has_loop",
    "evobalance.experiments.changes.side_by_side.keep_alerts",
)


def tries(work: Path, kind: str, most: int, games: int) -> Iterator[tuple[Path, pd.DataFrame]]:
    """Each deck with its alerts. No card is priced, since that comes after them."""
    for file in sorted((DECKS / kind).glob("*.toml"))[:most]:
        with patch("evobalance.experiments.changes.try_card.is_unfair", return_value=False):
            yield file, evobalance.try_card(file, games=games, **kept(work / file.stem)).tables["alerts"]


def listed(alerts: pd.DataFrame) -> str:
    return "; ".join(f"{row.kind}: {row.traits or row.cause}" for row in alerts.itertuples())


def planted_decks(work: Path, *, games: int = TRY_GAMES, most: int = 12) -> Figures:
    """Each of {most} decks holds a loop or a combination, and gets a `try --games {games}`. It is found if there is an
    alert of that kind."""
    found = 0
    for file, alerts in tries(work, "planted", most, games):
        own = alerts[alerts["kind"] == file.stem.partition("_")[0]]
        found += not own.empty
        yield {
            "deck": f"`{file.stem}`",
            "found": listed(own) or "**nothing**",
            "other alerts": listed(alerts.drop(own.index)),
        }
    yield Check("Eleven in twelve are found", f"{found} of {most}", found >= FOUND_SHARE * most)


def sound_decks(work: Path, *, games: int = TRY_GAMES, most: int = 20) -> Figures:
    """These {most} decks hold neither, and each gets the same try. The table has those with an alert of any kind."""
    false = 0
    for file, alerts in tries(work, "sound", most, games):
        false += alerts["kind"].isin(["loop", "combo"]).any()
        if not alerts.empty:
            yield {"deck": f"`{file.stem}`", "alerts": listed(alerts)}
    yield Check("At most one in twenty has a loop or a combo", f"{false} of {most}", false <= FALSE_SHARE * most)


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

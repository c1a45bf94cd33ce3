"""One try, in the process that plays it. It works in the try's folder, and leaves a summary there."""

import json
import sys
import time
from pathlib import Path

import evobalance
from evobalance.api.try_card import TRY_GAMES
from evobalance.errors import InputError, WorkError
from evobalance.garbage import collect_less_often
from evobalance.reports.kinds import kind_of
from evobalance.store.atomic import write_whole
from evobalance.stories.story import Json
from evobalance.studio.background import say
from evobalance.studio.estimates import measures_of
from evobalance.studio.tried import BEFORE, DESIGN, RESULT, SUMMARY

_GAMES = {"quick": TRY_GAMES // 4, "usual": TRY_GAMES, "thorough": 4 * TRY_GAMES}


def _report(task: str, share: float, seconds: float) -> None:
    task = task.replace(DESIGN, "your design").replace(BEFORE, "the game that you start from")
    say(task=task, share=share, seconds=round(seconds) if seconds < float("inf") else None)


def _try_here(effort: str, players: list[int]) -> None:
    result = evobalance.try_card(
        DESIGN,
        rules=BEFORE,
        players=players,
        games=_GAMES[effort],
        out=RESULT,
        progress=_report,
        on_estimate=lambda roughs: say(cards=measures_of(roughs)),
    )
    report = result._contents()

    def rows(table: str) -> list[Json]:
        """A table names the size only where there are several."""
        return [{"players": players[0]} | row for row in json.loads(result.tables[table].to_json(orient="records"))]

    summary = {
        **{"title": kind_of(report).page(report).title, "players": players, "games": report.games},
        "when": time.strftime("%Y-%m-%d %H:%M"),
        "findings": [{"topic": found.topic, "text": found.text} for found in kind_of(report).findings(report)],
        **{"cards": rows("trial"), "fixes": rows("fixes"), "alerts": rows("alerts")},
    }
    write_whole(Path(SUMMARY).absolute(), json.dumps(summary).encode())


if __name__ == "__main__":
    collect_less_often()
    try:
        _try_here(sys.argv[1], list(map(int, sys.argv[2:])))
    except (InputError, WorkError) as error:
        say(failure=str(error))

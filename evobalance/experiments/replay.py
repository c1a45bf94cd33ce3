"""One game of a result, played again from its seed. It is shown only if it is the game that was played then."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from evobalance.config.names import printable
from evobalance.errors import InputError, WorkError
from evobalance.experiments.stories import stored_stories
from evobalance.store.job import Job
from evobalance.store.saved import Arm, SavedResult
from evobalance.stories.story import Json
from evobalance.strategies.strategy import Strategy

if TYPE_CHECKING:
    from evobalance.running.retelling import Retold

MOST_MOVES = 200_000
_MOST_DIFFERENCES = 3


def replayed_arm(saved: SavedResult) -> Arm:
    """The arm whose games have numbers that a user can know."""
    arm = saved.row_arm or stored_stories(saved)[0]
    return arm or saved.arm_with_rows()  # which says why there is none


def prepare(
    saved: SavedResult, game: int, given: Sequence[Strategy], warn: Callable[[str], None]
) -> Callable[[], Json]:
    """Refuses bad input. What it returns gives the game, and raises WorkError if that would be another one."""
    arm, stories = replayed_arm(saved), stored_stories(saved)[1]
    saved.check_game(arm, game)
    is_ours = saved.manifest.is_of_this_version
    if not is_ours and game in stories:
        return lambda: stories[game]
    if not is_ours and (saved.has_other_bots or not saved.row_arm):
        raise _played_otherwise(saved, game, stories)
    job = _with_strategies(arm.job, given)
    rows = saved.read_game(game) if saved.row_arm else None
    if rows is None and not stories:
        saved.arm_with_rows()

    def play() -> Json:
        retold = _retell(job, game)
        differences = [] if rows is None else _row_differences(rows, retold, job)
        if not is_ours:
            if differences or any(_differs_unseen(saved, job, story) for story in stories.values()):
                raise _played_otherwise(saved, game, stories)
            warn(f"Another version played game {game}. This replay agrees with its row, which is all that was stored.")
            return retold.story
        # Where no rows were kept, the stored stories are all that can show a change.
        witnesses = [game] if game in stories else list(stories) if rows is None else []
        for number in witnesses:
            again = retold if number == game else _retell(job, number)
            differences += _story_differences(stories[number], again.story)
        if differences:
            raise _different_game(game, differences, arm.job, job)
        if rows is None and game not in stories:
            reason = "--sums-only" if saved.manifest.sums_only else f"`{saved.setup.kind}`"
            warn(f"{reason} kept no row to compare game {game} with. The stored games do replay exactly.")
        return retold.story

    return play


def _with_strategies(job: Job, given: Sequence[Strategy]) -> Job:
    """Code in a result folder is never run, so a plug-in must be named again."""
    named = {strategy.name: strategy for strategy in given}
    if strangers := sorted(named.keys() - set(job.names)):
        played = ", ".join(map(printable, job.names))
        raise InputError(f'--strategy: no strategy called "{printable(strangers[0])}" played here, only {played}.')
    if missing := [printable(bot.name) for bot in job.bots if bot.kind == "plugin" and bot.name not in named]:
        flags = " ".join(f"--strategy FILE.py:{name}" for name in missing)
        raise InputError(f"A plug-in played this game, and code in a result is never run. Name it again: {flags}")
    return replace(job, strategies=tuple(named.get(strategy.name, strategy) for strategy in job.strategies))


def _retell(job: Job, game: int) -> "Retold":
    from evobalance.running.retelling import retell  # Numba

    retold = retell(job, game, np.zeros(1, np.uint8), MOST_MOVES)
    if retold is None:
        raise WorkError(f"Game {game} has more than {MOST_MOVES:,} moves, which is too many to tell.")
    return retold


def _row_differences(stored: pd.DataFrame, retold: "Retold", job: Job) -> list[str]:
    again = {column: values.tolist() for column, values in retold.rows.items()}
    again["strategy"] = [job.names[bot] for bot in again["strategy"]]
    return [
        f"{column} was {stored[column].tolist()} and is now {values}"
        for column, values in again.items()
        if column in stored and stored[column].tolist() != values
    ]


def _story_differences(stored: Json, again: Json) -> list[str]:
    old, new = ([step["move"] for step in story["steps"]] for story in (stored, again))
    for number, (was, now) in enumerate(zip([*old, "the end"], [*new, "the end"], strict=False), 1):
        if was != now:
            return [f'move {number} of game {stored["game"]} was "{printable(was)}" and is now "{now}"']
    return [] if stored["wins"] == again["wins"] else [f"game {stored['game']} has another winner"]


def _differs_unseen(saved: SavedResult, job: Job, story: Json) -> bool:
    """Whether a stored game now has other moves but the same row. Then no row vouches for its game."""
    again, rows = _retell(job, story["game"]), saved.read_game(story["game"])
    return bool(_story_differences(story, again.story)) and not _row_differences(rows, again, job)


def _played_otherwise(saved: SavedResult, game: int, stored: Collection[int]) -> WorkError:
    offer = f"Replay one of the stored games: {', '.join(map(str, stored))}." if stored else "It holds no stored games."
    version = printable(saved.manifest.version)
    cause = f"Game {game} was played by evobalance {version} and not stored, and this version may play it otherwise."
    return WorkError(f"{cause} {offer}")


def _different_game(game: int, differences: list[str], stored: Job, job: Job) -> WorkError:
    pairs = zip(stored.bots, job.bots, strict=True)
    changed = [printable(old.name) for old, new in pairs if old.to_json() != new.to_json()]
    if changed:
        cause = f"The strategy {', '.join(changed)} has changed since. Name the file as it was then."
    else:
        cause = "A plug-in may depend on more than the game, such as random numbers of its own or a changed import."
        if all(bot.kind != "plugin" for bot in job.bots):
            cause = "The stored files, or evobalance itself, have been changed since."
    found = "; ".join(differences[:_MOST_DIFFERENCES])
    return WorkError(f"The replay of game {game} differs from the stored result, so it is not shown: {found}.\n{cause}")

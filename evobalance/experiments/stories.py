"""The stories of a result's striking games. They are stored when it is played, so that its report plays nothing."""

import hashlib
import json
from collections.abc import Mapping, Sequence

from evobalance.cases.story import Json
from evobalance.running.job import Job
from evobalance.running.pool import Stop
from evobalance.running.runner import Runner
from evobalance.running.saved import Arm, SavedResult
from evobalance.stats.striking import Striking, striking_games

STEP = "stories"
MOST_MOVES = 2500  # a longer game would swell the page; `replay` still tells it


def keep_stories(runner: Runner, arms: Mapping[str, Arm]) -> None:
    """Of the first arm, which is the one that the page is about."""
    name, arm = next(iter(arms.items()))
    striking = striking_games(arm.sums)
    tasks = [(arm.job, [found for found in striking if found.game == game]) for game in _games(striking)]
    job = hashlib.sha256(json.dumps(arm.job.to_json(), sort_keys=True).encode()).hexdigest()

    def compute() -> Json:
        return {"arm": name, "stories": [story for story in runner.pool.map(_story, tasks) if story]}

    runner.step(STEP, compute, inputs={"job": job, "striking": striking})


def _games(striking: Sequence[Striking]) -> list[int]:
    return sorted({found.game for found in striking})


def _story(task: tuple[Job, list[Striking]], stop: Stop) -> Json | None:
    """None where a plug-in with chances of its own plays another game than it did."""
    from evobalance.running.retelling import retell  # Numba

    job, records = task
    retold = retell(job, records[0].game, stop, MOST_MOVES)
    return retold.story if retold and set(records) <= set(retold.records) else None


def stored_stories(saved: SavedResult) -> tuple[Arm | None, dict[int, Json]]:
    """The arm that they come from, and the stories by game."""
    kept = saved.steps.get(STEP, {})
    return saved.arms.get(kept.get("arm")), {story["game"]: story for story in kept.get("stories", ())}


def striking_stories(saved: SavedResult) -> list[tuple[Striking, Json]]:
    """An extension that was cut short may have new records, which have no story yet."""
    arm, stories = stored_stories(saved)
    striking = striking_games(arm.sums) if arm else []
    return [(found, stories[found.game]) for found in striking if found.game in stories]

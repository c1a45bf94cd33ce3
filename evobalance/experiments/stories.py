"""The stories of a few of a result's games. They are stored when it is played, so that its report plays nothing."""

import hashlib
import json
from collections.abc import Mapping

from evobalance.running.pool import Stop
from evobalance.running.runner import Runner
from evobalance.stats.tables.striking import Striking, striking_games
from evobalance.store.job import BLOCK_GAMES, Job
from evobalance.store.saved import Arm, SavedResult
from evobalance.stories.story import Json

STEP = "stories"
EXAMPLES = 4  # games in which to show each card at work
MOST_MOVES = 2500  # a longer game would swell the page; `replay` still tells it


def keep_stories(runner: Runner, arms: Mapping[str, Arm], *, striking: bool = True) -> None:
    """Of the first arm, which is the one that the page is about: its first few games, and those that hold a record."""
    name, arm = next(iter(arms.items()))
    records = striking_games(arm.sums) if striking else []
    is_slow = arm.job.block_games < BLOCK_GAMES // 4
    games = sorted({*range(min(1 if is_slow else EXAMPLES, arm.games)), *(found.game for found in records)})
    tasks = [(arm.job, game, [found for found in records if found.game == game]) for game in games]
    job = hashlib.sha256(json.dumps(arm.job.to_json(), sort_keys=True).encode()).hexdigest()

    def compute() -> Json:
        return {"arm": name, "stories": [story for story in runner.pool.map(story_of, tasks) if story]}

    runner.step(STEP, compute, inputs={"job": job, "striking": records, "games": games})


def story_of(task: tuple[Job, int, list[Striking]], stop: Stop) -> Json | None:
    """None where a plug-in with chances of its own plays another game than it did."""
    from evobalance.running.retelling import retell  # Numba

    job, game, records = task
    retold = retell(job, game, stop, MOST_MOVES)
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

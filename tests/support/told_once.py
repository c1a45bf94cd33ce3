"""For tests that store the same few games many times over: import the fixture into their conftest."""

import functools
import json

import pytest

from evobalance.experiments import stories

_TOLD = {}


@pytest.fixture(autouse=True)
def each_story_told_once(monkeypatch):
    """A run's stories take longer than its few games. Tests in replay/ and other processes tell theirs afresh."""
    tell = stories.story_of

    @functools.wraps(tell)  # so a cluster's workers get the real one, by its name
    def recall(task, stop):
        job, *game_and_records = task
        if not job.is_reproducible:
            return tell(task, stop)
        key = json.dumps([job.to_json(), game_and_records])
        if key not in _TOLD:
            story = tell(task, stop)
            if stop[0]:
                return story
            _TOLD[key] = json.dumps(story)
        return json.loads(_TOLD[key])

    monkeypatch.setattr(stories, "story_of", recall)

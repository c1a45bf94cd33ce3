import pytest
from told_once import each_story_told_once  # noqa: F401

from evobalance.running import runner
from evobalance.store import job, writer


@pytest.fixture
def small_blocks(monkeypatch):
    """Blocks of 20 games, each saved at once."""
    monkeypatch.setattr(job, "BLOCK_GAMES", 20)
    monkeypatch.setattr(writer.ResultWriter, "_save_if_due", writer.ResultWriter.save)


@pytest.fixture
def played(monkeypatch):
    """The blocks that get played."""
    blocks, play = [], runner.play

    def noting(job, block, stop):
        blocks.append(block)
        return play(job, block, stop)

    monkeypatch.setattr(runner, "play", noting)
    return blocks

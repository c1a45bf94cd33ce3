import pytest

from evobalance.running import job, result_writer, runner


@pytest.fixture
def small_blocks(monkeypatch):
    """Blocks of 20 games, each saved at once."""
    monkeypatch.setattr(job, "BLOCK_GAMES", 20)
    monkeypatch.setattr(result_writer.ResultWriter, "_save_if_due", result_writer.ResultWriter.save)


@pytest.fixture
def played(monkeypatch):
    """The blocks that get played."""
    blocks, play = [], runner.play

    def noting(job, block, stop):
        blocks.append(block)
        return play(job, block, stop)

    monkeypatch.setattr(runner, "play", noting)
    return blocks

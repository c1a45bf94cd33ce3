import pytest

from evobalance.running import job, lab, ledger


@pytest.fixture
def small_blocks(monkeypatch):
    """Blocks of 20 games, each saved at once."""
    monkeypatch.setattr(job, "BLOCK_GAMES", 20)
    monkeypatch.setattr(ledger.Ledger, "_save_if_due", ledger.Ledger.save)


@pytest.fixture
def played(monkeypatch):
    """The blocks that get played."""
    blocks, play = [], lab.play

    def noting(job, block, stop):
        blocks.append(block)
        return play(job, block, stop)

    monkeypatch.setattr(lab, "play", noting)
    return blocks

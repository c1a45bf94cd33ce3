"""The game counts at which --precision looks. They are fixed, so a run stops at the same game however it is played."""

from collections.abc import Iterator

MOST_GAMES = 20_000_000  # of an arm
FIRST_BLOCKS = 4
FEWEST_GAMES = 2000  # below this, the width of an interval is itself unsure


def looks(block_games: int, start: int = 0, shared_by: int = 1) -> Iterator[int]:
    """Whole blocks, a quarter more each time, from `start` up to the cap. So many arms may be one estimate's games."""
    blocks, most = -(-max(FIRST_BLOCKS, -(-FEWEST_GAMES // block_games)) // shared_by), MOST_GAMES // shared_by
    while (games := blocks * block_games) < most:
        if games >= start:
            yield games
        blocks += max(blocks // 4, 1)
    yield max(most, start)

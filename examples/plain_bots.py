"""Any Python, slowly: evobalance run --strategy examples/plain_bots.py:collector"""

from collections import Counter

from evobalance import hand_to, strategy

LIKING = {"camouflage": 5, "burrowing": 4, "cooperation": 4, "fat_tissue": 3, "carnivorous": -9, "high_body_weight": -9}


@strategy(compiled=False)
def collector(view, moves, rng):
    """Keeps two animals, gives them the traits that it likes and others lack, and leaves feeding to generalist."""
    if view.phase == "feeding":
        return hand_to("generalist")
    on_table = Counter(str(trait) for animal in view.animals for trait in animal.traits)

    def worth(move):
        if move.action == "animal":
            return 9 if len(view.me.animals) < 2 else -1
        if move.action == "trait":
            return LIKING.get(str(move.trait), 1) + 1 / (1 + on_table[str(move.trait)])
        return 0

    # breakpoint() here stops at each card: try `p moves` and `p view.me.animals[0].traits`.
    return max(range(len(moves)), key=lambda index: worth(moves[index]))

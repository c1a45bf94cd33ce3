"""A bot in Python: evobalance run --strategy examples/bots.py:herder --strategy random"""

from evobalance import hand_to, helper, strategy


@helper
def worth(view, move):
    if move.action == "animal":
        return 3 if len(view.me.animals) < 2 else -1
    if move.action == "trait":
        if move.animal.owner != view.me:
            return 2  # a parasite
        return -1 if move.trait.extra_food > 0 else 1
    if move.action == "attack" and move.other.owner == view.me:
        return -1
    if move.action in ("feed", "attack", "burn", "pirate", "hibernate"):
        return 1 if move.animal.fed else 2 + move.animal.points
    return 0


@strategy
def herder(view, moves, rng):
    """Keeps two animals that are cheap to feed, and feeds the most valuable first."""
    if view.attacker is not None:
        return hand_to("generalist")
    worths = [worth(view, move) + rng.random() for move in moves]
    return worths.index(max(worths))

"""Counts, lists and names, as a story has them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from evobalance.reports.text import words
from evobalance.reports.text.labels import card_label
from evobalance.stories.seen import UNSEEN
from evobalance.stories.story import Json, Story

_OTHER_POINTS = {"text": "from card text", "banked": "banked"}
_EVERYTHING = 10_000  # a story leaves nothing out of a list


def count(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def listing(items: Iterable[str]) -> str:
    return words.listing(items, _EVERYTHING)


def with_copies(names: Iterable[str]) -> list[str]:
    return [name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(names).items()]


def cards(story: Story, names: Iterable[str]) -> str:
    names = list(names)
    unseen = [count(names.count(UNSEEN), "card")] if UNSEEN in names else []
    return listing([*with_copies(card_label(name, story["labels"]) for name in names if name != UNSEEN), *unseen])


def face_down(story: Story, card: str) -> str:
    return "" if card == UNSEEN else f" ({cards(story, [card])}, face down)"


def outcome(story: Story, table: Json) -> str:
    winners = [str(seat) for seat, win in enumerate(story["wins"], 1) if win > 0]
    best = table["players"][winners[0]]
    points = count(best["score"], "point")
    if len(winners) > 1:
        return f"Players {listing(winners)} share the win, with {points} and {count(best['discards'], 'discard')} each."
    level = [player.get("tie_points", 0) for player in table["players"].values() if player["score"] == best["score"]]
    decider = "discards" if level.count(max(level)) > 1 else "tiebreak points"
    return f"Player {winners[0]} wins with {points}{f', breaking the tie by more {decider}' if level[1:] else ''}."


def score_in_words(story: Story, parts: Sequence[Json]) -> list[tuple[str, int]]:
    """How one player's score adds up."""

    def name(part: Json) -> str:
        if part["of"] == "trait":
            return with_copies([story["labels"][part["trait"]]] * part["copies"])[0]
        return count(part["copies"], "animal") if part["of"] == "animals" else _OTHER_POINTS[part["of"]]

    return [(name(part), part["points"]) for part in parts]

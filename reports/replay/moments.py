"""For each trait, a move of the stored games at which it mattered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evobalance.reports.replay.phrases import count
from evobalance.stories.story import Json, Story, unfold


class Example(NamedTuple):
    weight: tuple[float, ...]
    game: int
    step: int  # from 1
    text: str


def examples_in(stories: Sequence[Story]) -> dict[str, Example]:
    """Best is a deed that served the winner, on an animal that was worth much, and late in the game."""
    best: dict[str, Example] = {}
    for story in stories:
        for trait, example in _examples(story):
            best[trait] = max(example, best.get(trait, example))
    return best


def _examples(story: Story) -> Iterator[tuple[str, Example]]:
    players: dict[tuple[str, str], int] = {}  # who gave each animal each trait
    for number, (step, before, after) in enumerate(unfold(story), 1):
        played = [step["trait"]] if step["action"] == "trait" else []
        players |= {(step["animal"], trait): step["seat"] for trait in played}
        for trait in dict.fromkeys([*step.get("acted", ()), *played]):
            table, has_acted = (after, False) if trait in played else (before, True)
            if label := _carrier(trait, step, table):
                animal = table["animals"][label]
                seat = players.get((label, trait), animal["owner"])
                has_won, is_lost = story["wins"][seat - 1] > 0, after["animals"][label]["fate"] != "alive"
                has_served = is_lost == (seat != animal["owner"]) or step["action"] == "attack"
                what = f"{story['labels'][trait]} {'acts' if has_acted else 'is played'} on"
                whose = f"Player {animal['owner']}’s {label}, worth {count(animal['points'], 'point')}"
                end = f" Player {seat}, who played it, goes on to win." if has_won else ""
                text = f"Game {story['game']}, round {before['round']}: {what} {whose}.{end}"
                weight = (has_acted, has_served, has_won, animal["points"] + before["round"])
                yield trait, Example(weight, story["game"], number, text)


def _carrier(trait: str, step: Json, table: Json) -> str:
    """The animal whose card it was, if the step leaves no doubt."""
    carriers = [
        label
        for label, animal in table["animals"].items()
        if trait in animal.get("traits", ()) or any(link["trait"] == trait for link in animal.get("links", ()))
    ]
    used = [event["animal"] for event in step["events"] if event["kind"] == "used" and event["trait"] == trait]
    named = [label for label in (*used, step.get("animal"), step.get("other")) if label in carriers]
    if named:
        return str(named[0])
    return str(carriers[0]) if len(carriers) == 1 else ""

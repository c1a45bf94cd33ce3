"""A story as text, round by round."""

from collections.abc import Iterator

from evobalance.config.names import printable
from evobalance.reports.replay.phrases import cards, count, with_copies
from evobalance.reports.replay.sentences import Teller, opening_lines
from evobalance.stories.story import Json, Story, dealt_hands, unfold

_LONGEST_NAME = 80


def title(story: Story) -> str:
    return story.get("name") or f"Game {story['game']} of seed {story['seed']}"


def player_name(story: Story, seat: str) -> str:
    """With the strategy, if one played."""
    strategies = story.get("strategies")
    return f"Player {seat}" + (f" ({printable(strategies[int(seat) - 1], _LONGEST_NAME)})" if strategies else "")


def story_lines(story: Story) -> Iterator[str]:
    for seat, hand in enumerate(dealt_hands(story), 1):
        yield f"{player_name(story, str(seat))} holds {cards(story, hand) or 'no cards'}."
    if opening := opening_lines(story):
        yield from ("", "Before the first move", *(f"    {line.text}" for line in opening))
    told_round, told_part = 0, ""
    for step, before, after in unfold(story):
        if before["round"] != told_round:
            told_round, told_part = before["round"], ""
            yield ""
            yield _round_heading(before)
        for part, text in Teller(story, step, before, after).lines():
            if part != told_part:
                told_part = part
                yield f"  {part}"
            yield f"    {text}"


def case_lines(story: Story) -> Iterator[str]:
    """What happened in a case, and how things stand after it."""
    table = story["start"]
    for step, before, table in unfold(story):
        yield from (line.text for line in Teller(story, step, before, table).lines())
    yield f"At the end: phase {table['phase']}, bank {table['bank']}, deck {table['deck']}."
    for seat, player in table["players"].items():
        hand = cards(story, player["hand"]) or "no cards"
        yield f"  Player {seat}: {count(player['score'], 'point')}, holding {hand}"
        if counters := ", ".join(_counters(player.get("counters", {}))):
            yield f"    {counters}"
        for label, animal in table["animals"].items():
            if animal["owner"] == int(seat) and animal["fate"] == "alive":
                yield f"    {label}: {', '.join(_animal_facts(story, animal))}"
    if table["loose"]:
        yield f"  Loose: {', '.join(with_copies(story['labels'][trait] for trait in table['loose']))}"
    if table["phase"] != "over":
        yield f"  Player {table['to_move']} may: {story['legal']}"


def _animal_facts(story: Story, animal: Json) -> Iterator[str]:
    yield f"{animal['food']} of {animal['need']} food"
    if animal["stores"]:
        yield f"{animal['fat']} of {animal['stores']} fat"
    yield from (state for state in ("asleep", "poisoned") if animal[state])
    yield from animal["states"]
    yield from _counters(animal.get("counters", {}))
    yield from (f"{counters} on a card" for counters in _counters(animal.get("card_counters", {})))
    if "under" in animal:
        yield f"{count(animal['under'], 'card')} under it"
    yield from with_copies(story["labels"][trait] for trait in animal["traits"])
    yield from (f"{story['labels'][link['trait']]} {link['role']} {link['other']}" for link in animal["links"])


def _counters(counters: Json) -> Iterator[str]:
    return (count(number, f"{name} counter") for name, number in counters.items())


def _round_heading(table: Json) -> str:
    deck = "the last round" if table["last_round"] else f"{count(table['deck'], 'card')} in the deck"
    food = f", {count(table['bank'], 'red token')} in the bank" if table["bank"] else ""
    return f"Round {table['round']}: Player {table['first']} starts, {deck}{food}"

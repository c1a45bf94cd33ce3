"""For each trait, a move of the stored games at which it mattered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evobalance.config.card_text.parts import BE_SAFE
from evobalance.config.rules import Rules, Trait
from evobalance.reports.replay.phrases import count
from evobalance.stories.story import Json, Story, unfold

MOST_HUNTERS_SHOWN = 2


class Remark(NamedTuple):
    """What a trait does by merely lying there, which no move tells."""

    text: str
    animals: tuple[str, ...]


class Example(NamedTuple):
    weight: tuple[float, ...]
    game: int
    step: int  # from 1
    text: str
    remark: Remark | None  # for that step of the replay


def examples_in(stories: Sequence[Story], rules: Rules) -> dict[str, Example]:
    """Best is a deed that served the winner, on an animal that was worth much, and late in the game."""
    best: dict[str, Example] = {}
    for story in stories:
        for trait, example in _examples(story, {trait.name: trait for trait in rules.traits}):
            best[trait] = max(best.get(trait, example), example, key=lambda one: one.weight)
    return best


def _examples(story: Story, traits: dict[str, Trait]) -> Iterator[tuple[str, Example]]:
    players: dict[tuple[str, str], int] = {}  # who gave each animal each trait
    for number, (step, before, after) in enumerate(unfold(story), 1):
        played = [step["trait"]] if step["action"] == "trait" else []
        players |= {(step["animal"], trait): step["seat"] for trait in played}
        ends_feeding = any(event["kind"] == "feeding_ended" for event in step["events"])
        for trait in dict.fromkeys([*step.get("acted", ()), *played]):
            table, has_acted = (after, False) if trait in played else (before, True)
            is_passive = has_acted and ends_feeding and (_shelters(traits[trait]) or _burdens(traits[trait]))
            label = _only_carrier(trait, table) if is_passive else _carrier(trait, step, table)
            if not label or (is_passive and label in (step.get("animal"), step.get("other"))):
                continue  # the replay shows the table from before that move
            animal, name = table["animals"][label], story["labels"][trait]
            seat = players.get((label, trait), animal["owner"])
            has_won, is_lost = story["wins"][seat - 1] > 0, after["animals"][label]["fate"] != "alive"
            has_served = is_lost == (seat != animal["owner"]) or step["action"] == "attack"
            remark = _remark(traits[trait], name, label, table, traits) if is_passive else None
            whose = f"{_owned(label, table)}, worth {count(animal['points'], 'point')}"
            if remark:
                told = remark.text
            elif has_acted:
                told = f"{whose}, uses {name}{_against(label, step, table)}."
            else:
                told = f"{name} is played on {whose}."
            end = f" Player {seat}, who played it, goes on to win." if has_won else ""
            text = f"Game {story['game']}, round {before['round']}: {told}{end}"
            weight = (has_acted, is_passive, has_served, has_won, animal["points"] + before["round"])
            yield trait, Example(weight, story["game"], number, text, remark)


def _shelters(trait: Trait) -> bool:
    by_text = any(step.kind == BE_SAFE for one in trait.abilities if not one.trigger for step in one.steps)
    return bool(trait.protected_unless or trait.protected_when or trait.link == "protects" or by_text)


def _burdens(trait: Trait) -> bool:
    return trait.played_on == "opponent" and trait.extra_food > 0


def _remark(trait: Trait, name: str, label: str, table: Json, traits: dict[str, Trait]) -> Remark:
    animal = table["animals"][label]
    if _burdens(trait):
        return Remark(f"{name} makes {_owned(label, table)} need {trait.extra_food} more food.", (label,))
    hunters = [
        other
        for other, one in table["animals"].items()
        if one["fate"] == "alive"
        and one["owner"] != animal["owner"]
        and any(traits[carried].kill_food is not None for carried in one.get("traits", ()))
    ]
    text = f"{_owned(label, table)} has {name}, which keeps an opponent’s carnivore away as feeding ends."
    return Remark(text, (label, *hunters[:MOST_HUNTERS_SHOWN]))


def _owned(label: str, table: Json) -> str:
    return f"Player {table['animals'][label]['owner']}’s {label}"


def _against(label: str, step: Json, table: Json) -> str:
    verb = {"attack": "attacks", "pirate": "steals from"}.get(step["action"])
    return f" as it {verb} {_owned(step['other'], table)}" if verb and step["animal"] == label else ""


def _carriers(trait: str, table: Json) -> list[str]:
    return [
        label
        for label, animal in table["animals"].items()
        if trait in animal.get("traits", ()) or any(link["trait"] == trait for link in animal.get("links", ()))
    ]


def _only_carrier(trait: str, table: Json) -> str:
    """Of several, the story does not say which it was. A symbiont does not count beside its host."""

    def only_protects(animal: Json) -> bool:
        return {link["role"] for link in animal.get("links", ()) if link["trait"] == trait} == {"protects"}

    animals = table["animals"]
    found = [
        one for one in _carriers(trait, table) if animals[one]["fate"] == "alive" and not only_protects(animals[one])
    ]
    return found[0] if len(found) == 1 else ""


def _carrier(trait: str, step: Json, table: Json) -> str:
    """The animal whose card it was, if the step leaves no doubt."""
    carriers = _carriers(trait, table)
    used = [event["animal"] for event in step["events"] if event["kind"] == "used" and event["trait"] == trait]
    named = [label for label in (*used, step.get("animal"), step.get("other")) if label in carriers]
    if named:
        return str(named[0])
    return str(carriers[0]) if len(carriers) == 1 else ""

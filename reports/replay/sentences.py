"""What one step of a story did, in plain sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from evobalance.cases.story import Json, Story
from evobalance.reports.text import words
from evobalance.reports.text.labels import card_label

_EVERYTHING = 10_000  # a story leaves nothing out of a list


class Line(NamedTuple):
    part: str  # of the round: Development, Food, Feeding, Extinction, Deal or Score
    text: str


def count(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def listing(items: Iterable[str]) -> str:
    return words.listing(items, _EVERYTHING)


def with_copies(names: Iterable[str]) -> list[str]:
    return [name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(names).items()]


def cards(story: Story, names: Iterable[str]) -> str:
    return listing(with_copies(card_label(name, story["labels"]) for name in names))


def outcome(story: Story, table: Json) -> str:
    winners = [str(seat) for seat, win in enumerate(story["wins"], 1) if win > 0]
    best = table["players"][winners[0]]
    points = count(best["score"], "point")
    if len(winners) > 1:
        return f"Players {listing(winners)} share the win, with {points} and {count(best['discards'], 'discard')} each."
    is_tie = sum(player["score"] == best["score"] for player in table["players"].values()) > 1
    return f"Player {winners[0]} wins with {points}{', breaking the tie by more discards' if is_tie else ''}."


class Teller:
    """Tells one step. A pass that merely ends a turn of feeding has nothing to tell."""

    def __init__(self, story: Story, step: Json, before: Json, after: Json) -> None:
        self._story, self._step, self._before, self._after = story, step, before, after
        self._labels = story["labels"]
        self._player = f"Player {step['seat']}"
        self._animal, self._other = step.get("animal", ""), step.get("other", "")

    def lines(self) -> list[Line]:
        if self._before["phase"] == "development":
            return [Line("Development", self._development()), *self._food()]
        if self._step["action"] != "pass":
            return [Line("Feeding", " ".join([self._action(), *self._consequences()]))]
        is_round_over = self._after["phase"] != "feeding"
        return list(self._end_of_round()) if is_round_over else []

    def _development(self) -> str:
        step, animal, other = self._step, self._animal, self._other
        if step["action"] == "pass":
            held = len(self._before["players"][str(step["seat"])]["hand"])
            return f"{self._player} passes, " + (f"keeping {count(held, 'card')}." if held else "with no cards left.")
        if step["action"] == "discard":
            return f"{self._player} is over the hand limit, and discards {cards(self._story, [step['card']])}."
        if step["action"] == "animal":
            return f"{self._player} plays animal {animal} ({cards(self._story, [step['card']])}, face down)."
        played = self._after["animals"][animal]
        target = animal if played["owner"] == step["seat"] else self._owned(animal)
        if other:
            is_directed = played["links"][-1]["role"] == "protects"
            target += f" and {other}" + (f": {animal} protects {other}" if is_directed else "")
        return f"{self._player} plays {self._labels[step['trait']]} on {target}."

    def _food(self) -> Iterator[Line]:
        for food in self._events("food"):
            faces = [str(die["face"]) for die in self._events("rolled")]
            roll = f"The {'die shows' if len(faces) == 1 else 'dice show'} {listing(faces)}. " if faces else ""
            added = f", {food['added']} of them added by traits" if food["added"] else ""
            yield Line("Food", f"{roll}The bank holds {count(food['bank'], 'red token')}{added}.")

    def _action(self) -> str:
        step, animal, other, owned = self._step, self._animal, self._other, self._owned(self._animal)
        left = f"leaving {self._after['bank']}"
        match step["action"]:
            case "feed":
                return f"{self._player} feeds {animal} from the bank{self._belly(animal)}."
            case "attack":
                return f"{owned} attacks {self._owned(other)}."
            case "burn":
                return f"{owned} burns {step['amount']} fat{self._belly(animal)}."
            case "graze":
                return f"{owned} grazes {count(self._before['bank'] - self._after['bank'], 'token')} away, {left}."
            case "pirate":
                tokens = count(self._events("took")[0]["tokens"], "token")
                return f"{owned} steals {tokens} from {self._owned(other)}{self._belly(animal)}."
            case "forage" | "scavenge":
                tokens = count(self._events("took")[0]["tokens"], "blue token")
                return f"{owned} {step['action']}s {tokens}{self._belly(animal)}."
            case "hibernate":
                return f"{owned} falls asleep for the round."
            case "run":
                is_caught = self._after["attack"] or self._events("died")
                ending = "it does not get away" if is_caught else "it gets away"
                return f"{animal} runs and rolls {self._events('rolled')[0]['face']}: {ending}."
            case "mimic":
                return f"{animal} turns the attack on {other}."
            case "evade":
                return f"{animal} evades the attack. {self._before['attack'][0]} may try again on a later turn."
        link = f", its link with {other}," if other else ""
        return f"{animal} drops {self._labels[step['trait']]}{link} and survives."

    def _consequences(self) -> Iterator[str]:
        names_its_meal = self._step["action"] in ("feed", "pirate", "forage", "scavenge")
        for event in self._step["events"]:
            animal = event.get("animal", "")
            if event["kind"] == "died":
                yield f"{self._described(animal, animal)} is eaten."
            elif event["kind"] == "poisoned":
                yield f"{animal} is poisoned."
            elif event["kind"] == "took" and (event["link"] or not names_its_meal):
                yield self._meal(event)
        if self._after["bank"] == 0 < self._before["bank"] and self._step["action"] != "graze":
            yield "The bank is empty."

    def _meal(self, event: Json) -> str:
        animal, link = event["animal"], event["link"]
        tokens = count(event["tokens"], f"{event['colour']} token") if event["tokens"] else "no food"
        source = f" through {self._labels[link['trait']]} with {link['other']}" if link else ""
        return f"{animal} gets {tokens}{source}{self._belly(animal, event)}."

    def _belly(self, label: str, meal: Json | None = None) -> str:
        """How full it is, said once, after its last token of this step."""
        meals = [event for event in self._events("took") if event["animal"] == label]
        if meals and meals[-1] is not (meal or meals[0]):
            return ""
        animal = self._after["animals"][label]
        fat = f", {animal['fat']} fat" if animal["fat"] else ""
        return f" (fed{fat})" if animal["fed"] else f" ({animal['food']} of {animal['need']} food{fat})"

    def _end_of_round(self) -> Iterator[Line]:
        before, after = self._before, self._after
        if before["bank"]:
            yield Line("Feeding", f"Feeding ends with {count(before['bank'], 'token')} left in the bank.")
        fates = {event["animal"]: event["fate"] for event in self._events("died")}
        for label in sorted((label for label in before["animals"] if label in fates), key=self._owner):
            animal = before["animals"][label]
            hunger = f"starves, with {animal['food']} of {animal['need']} food"
            ending = "dies of poison" if fates[label] == "poisoned" else hunger
            yield Line("Extinction", f"{self._described(label, self._owned(label))} {ending}.")
        if not fates:
            yield Line("Extinction", "No animal starves.")
        for banked in self._events("banked"):
            yield Line("Extinction", f"Player {banked['seat']} banks {count(banked['points'], 'point')}.")
        for seat in after["players"]:
            if drawn := [event["card"] for event in self._events("drew") if event["seat"] == int(seat)]:
                yield Line("Deal", f"Player {seat} draws {cards(self._story, drawn)}.")
        scores = [f"Player {seat} has {player['score']}" for seat, player in after["players"].items()]
        yield Line("Score", f"Points: {listing(scores)}.")
        if after["phase"] == "over":
            yield Line("Score", outcome(self._story, after))
        yield from (Line("Food", f"For round {after['round']}: {line.text}") for line in self._food())

    def _events(self, kind: str) -> list[Json]:
        return [event for event in self._step["events"] if event["kind"] == kind]

    def _owner(self, label: str) -> int:
        return int(self._after["animals"][label]["owner"])

    def _owned(self, label: str) -> str:
        return f"Player {self._owner(label)}'s {label}"

    def _described(self, label: str, name: str) -> str:
        animal = self._before["animals"][label]
        traits = [*animal["traits"], *(link["trait"] for link in animal["links"])]
        return f"{name} ({', '.join(with_copies(self._labels[trait] for trait in traits))})" if traits else name

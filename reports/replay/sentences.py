"""What one step of a story did, in plain sentences."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from evobalance.config.card_text.parts import EFFECTS, STOP_ATTACK
from evobalance.reports.replay.phrases import cards, count, face_down, listing, outcome, with_copies
from evobalance.reports.text import words
from evobalance.stories.story import Json, Story

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NO_MOVE = ""  # the action of the opening


class Line(NamedTuple):
    part: str  # of the round: Development, Food, Feeding, Extinction, Deal or Score
    text: str


def _worth_telling(events: list[Json]) -> list[Json]:
    """Without those that another event tells already."""
    killed = {event["who"] for event in events if event["kind"] == "killed"}
    return [
        event
        for event, later in zip(events, [*events[1:], {"kind": "end"}], strict=False)
        if not (event["kind"] == "died" and event["animal"] in killed)
        and not (event["kind"] == "reached" and (later.get("kind"), later.get("animal")) == ("took", event["animal"]))
    ]


def _stretch(event: Json) -> str:
    """Neighbours of one stretch are told together."""
    kind = event["kind"]
    if kind == "died" and event["fate"] != "eaten":
        return "extinction"
    if kind == "rolled" and event["for"] == "food":
        return "food"
    return str(kind) if kind in ("feeding_ended", "extinction", "drew", "drew_by_ability", "round", "food") else "tale"


def opening_lines(story: Story) -> list[Line]:
    """What happened between the deal and the first move."""
    if "opening" not in story:
        return []
    start = story["start"]
    step = {"action": _NO_MOVE, "seat": start["first"], "events": story["opening"]["events"]}
    return Teller(story, step, start | {"animals": {}}, start).lines()


class Teller:
    """Tells one step. A pass that merely ends a turn of feeding has nothing to tell."""

    def __init__(self, story: Story, step: Json, before: Json, after: Json) -> None:
        self._story, self._step, self._before, self._after = story, step, before, after
        self._labels = story["labels"]
        self._player = f"Player {step['seat']}"
        self._animal, self._other = step.get("animal", ""), step.get("other", "")
        self._told = _worth_telling(step["events"])

    def lines(self) -> list[Line]:
        self._lines: list[Line] = []
        self._part = "Extinction" if self._before["at_extinction"] else self._before["phase"].capitalize()
        self._is_open = False  # the next sentence goes on the last line
        if self._step["action"] != _NO_MOVE and (opening := self._opening()):
            self._add(opening)
        for kind, events in itertools.groupby(self._told, _stretch):
            self._tell(kind, list(events))
        if not (self._events("extinction") or self._events("round")):
            for sentence in self._changes():
                self._add(sentence)
        if self._after["phase"] == "over":
            self._lines += self._scores(), Line("Score", outcome(self._story, self._after))
        return self._lines

    def _changes(self) -> Iterator[str]:
        """What no event tells, within a round."""
        before, after = self._before, self._after
        if after["bank"] == 0 < before["bank"] and self._step["action"] != "graze":
            yield "The bank is empty."
        if after["last_round"] and not before["last_round"]:
            yield "The deck is empty, so this round is the last."
        for label, animal in before["animals"].items():
            if animal.get("asleep") and after["animals"][label].get("asleep") is False:
                yield f"{label} wakes."

    def _add(self, sentence: str) -> None:
        if self._is_open:
            sentence = f"{self._lines.pop().text} {sentence}"
        self._lines.append(Line(self._part, sentence))
        self._is_open = True

    def _tell(self, stretch: str, events: list[Json]) -> None:
        if stretch == "drew_by_ability":
            for seat, draws in itertools.groupby(events, lambda event: event["seat"]):
                self._add(f"Player {seat} draws {cards(self._story, (draw['card'] for draw in draws))}.")
            return
        if stretch == "tale":
            for event in events:
                self._is_open &= self._part == "Feeding" or event["kind"] != "used"
                if sentence := self._sentence(event):
                    self._add(sentence)
                self._is_open &= event["kind"] != "banked"
            return
        self._is_open = False
        if stretch == "feeding_ended":
            self._part = "Extinction"
            if left := events[0]["bank"]:
                self._lines.append(Line("Feeding", f"Feeding ends with {count(left, 'token')} left in the bank."))
        elif stretch == "extinction":
            self._lines += self._deaths(events[1:])
        elif stretch == "drew":
            for seat in sorted({event["seat"] for event in events}):
                drawn = [event["card"] for event in events if event["seat"] == seat]
                self._lines.append(Line("Deal", f"Player {seat} draws {cards(self._story, drawn)}."))
        elif stretch == "round":
            self._lines.append(self._scores())
            self._part = f"As round {self._after['round']} begins"
        else:
            self._lines.append(self._food(events))
            self._part = "Food" if self._part == "Development" else self._part

    def _opening(self) -> str:
        step = self._step
        if step["action"] == "discard":
            return f"{self._player} discards {cards(self._story, [step['card']])}."
        if step["action"] == "decline":
            return f"{self._player} does not use {listing(self._labels[trait] for trait in step['declined'])}."
        if step["action"] == "choose":
            return f"{self._player} chooses{self._chosen()}."
        if step["action"] == "use" or (step["action"] == "pass" and self._part != "Development"):
            return ""
        return self._development() if self._part == "Development" else self._action()

    def _chosen(self) -> str:
        step = self._step
        if "option" in step:
            return f" the {_ORDINALS[step['option'] - 1]} effect of {self._labels[step['trait']]}"
        things = [self._other, self._labels.get(step.get("named"), "")]
        return " " + (listing(filter(None, things)) or ("a card" if "card" in step else "nothing"))

    def _development(self) -> str:
        step, animal, other = self._step, self._animal, self._other
        if step["action"] == "pass":
            held = len(self._before["players"][str(step["seat"])]["hand"])
            return f"{self._player} passes, " + (f"keeping {count(held, 'card')}." if held else "with no cards left.")
        if step["action"] == "take":
            return self._action()
        if step["action"] == "animal":
            return f"{self._player} plays animal {animal}{face_down(self._story, step['card'])}."
        played = self._after["animals"][animal]
        target = animal if played["owner"] == step["seat"] else self._owned(animal)
        if other:
            is_directed = any(
                (link["trait"], link["other"], link["role"]) == (step["trait"], other, "protects")
                for link in played.get("links", ())
            )
            target += f" and {other}" + (f": {animal} protects {other}" if is_directed else "")
        return f"{self._player} plays {self._labels[step['trait']]} on {target}."

    def _food(self, events: list[Json]) -> Line:
        *dice, food = events
        faces = [str(die["face"]) for die in dice]
        roll = f"The {'die shows' if len(faces) == 1 else 'dice show'} {listing(faces)}. " if faces else ""
        added = f", {food['added']} of them added by traits" if food["added"] else ""
        early = f"For round {self._after['round']}: " if self._after["round"] != self._before["round"] else ""
        return Line("Food", f"{early}{roll}The bank holds {count(food['bank'], 'red token')}{added}.")

    def _action(self) -> str:
        step, animal, other, owned = self._step, self._animal, self._other, self._owned(self._animal)
        left = f"leaving {self._after['bank']}"
        match step["action"]:
            case "feed" if not self._own_meal():
                return ""
            case "feed":
                return f"{self._player} feeds {animal} from the bank{self._belly(animal)}."
            case "attack":
                named = f", ignoring {self._labels[step['ignoring']]}" if "ignoring" in step else ""
                return f"{owned} attacks {self._owned(other)}{named}."
            case "claim":
                return f"{owned} claims the loose {self._labels[step['trait']]}."
            case "take":
                return (
                    f"{self._player} chooses {self._labels[step['trait']]}, from {other} to {animal}, as the next link."
                )
            case "eat":
                return f"{owned} eats before the scavenger."
            case "burn":
                return f"{owned} burns {step['amount']} fat{self._belly(animal)}."
            case "graze":
                return f"{owned} grazes {count(self._before['bank'] - self._after['bank'], 'token')} away, {left}."
            case "pirate":
                tokens = count(self._events("took")[0]["tokens"], "token")
                return f"{owned}{self._belly(animal, 'now ')} steals {tokens} from {self._owned(other)}."
            case "forage" | "scavenge":
                tokens = count(self._events("took")[0]["tokens"], "blue token")
                return f"{owned} {step['action']}s {tokens}{self._belly(animal)}."
            case "hibernate":
                return f"{owned} falls asleep for the round."
            case "run":
                is_caught = animal in (self._after["attack"] or ())[1:] or any(
                    death["animal"] == animal for death in self._events("died")
                )
                is_caught |= any(deed["told"] == EFFECTS[STOP_ATTACK].told for deed in self._events("did"))
                ending = "it does not get away" if is_caught else "it gets away"
                return f"{animal} runs and rolls {self._events('rolled')[0]['face']}: {ending}."
            case "mimic":
                return f"{animal} turns the attack on {other}."
            case "evade":
                return f"{animal} evades the attack. {self._before['attack'][0]} may try again on a later turn."
        link = f", its link with {other}," if other else ""
        means = f" uses {self._labels[step['by']]}: it" if "by" in step else ""
        return f"{animal}{means} drops {self._labels[step['trait']]}{link} and survives."

    def _own_meal(self) -> Json | None:
        """The tokens that the move's own sentence tells of."""
        first = self._told[0] if self._told else {}
        is_named = self._step["action"] in ("feed", "pirate", "forage", "scavenge")
        return first if is_named and first.get("kind") == "took" else None

    def _sentence(self, event: Json) -> str:
        animal = event.get("animal", "")
        match event["kind"]:
            case "died":
                return f"{self._described(animal, animal)} is eaten."
            case "poisoned":
                return f"{animal} is poisoned."
            case "took" if event is not self._own_meal() and not self._before_it(event).get("is_meal"):
                return self._meal(event)
            case "reached":
                link = (
                    event["link"] and f", through {self._labels[event['link']['trait']]} with {event['link']['other']}"
                )
                return f"{self._owned(animal)} reaches for a red token{link or ''}."
            case "left_token":
                return f"The token that {animal} reached for stays in the bank."
            case "used" if not animal:
                player = f" for Player {event['seat']}" if "seat" in event else ""
                return f"{self._labels[event['trait']]} takes effect{player}."
            case "used" if self._step["action"] == "use" and event is self._told[0]:
                return f"{self._owned(animal)} uses {self._labels[event['trait']]}."
            case "used":
                return f"{self._labels[event['trait']]} on {self._owned(animal)} takes effect."
            case "did" | "killed":
                return self._effect(event)
            case "born":
                card = face_down(self._story, event["card"])
                food = f", with {event['food']} food" if event["food"] else ""
                return f"Player {self._owner(animal)} gets a new animal, {animal}{card}{food}."
            case "banked":
                verb = "banks" if event["points"] >= 0 else "loses"
                return f"Player {event['seat']} {verb} {count(abs(event['points']), 'point')}."
            case "rolled" if event["for"] == "ability":
                return f"The die shows {event['face']}."
        return ""

    def _effect(self, event: Json) -> str:
        slots = event | {
            "trait": self._labels.get(event.get("trait"), ""),
            "card": cards(self._story, [event.get("card", "")]),
        }
        told = event["told"].replace("(s)", "" if event["amount"] == 1 else "s")
        if "trait" in event and "{trait}" not in told:
            told += ", ignoring {trait}"
        if "whom" in event and "{whom}" not in told:
            told += ", its link with {whom}"
        return words.capital(re.sub(r"\{(\w+)\}", lambda slot: str(slots[slot[1]]), told)) + "."

    def _meal(self, event: Json) -> str:
        animal, link = event["animal"], event["link"]
        tokens = count(event["tokens"], f"{event['colour']} token") if event["tokens"] else "no food"
        source = f"Through {self._labels[link['trait']]} with {link['other']}, " if link else ""
        return f"{source}{animal} gets {tokens}{self._belly(animal, meal=event)}."

    def _belly(self, label: str, when: str = "", meal: Json | None = None) -> str:
        """How full it is, said once, after its last token of this step."""
        meals = [event for event in self._events("took") if event["animal"] == label]
        animal = self._after["animals"][label]
        if (meals and meals[-1] is not (meal or meals[0])) or animal["fate"] != "alive" or self._events("extinction"):
            return ""
        fat = f", {animal['fat']} fat" if animal["fat"] else ""
        return f" ({when}fed{fat})" if animal["fed"] else f" ({when}{animal['food']} of {animal['need']} food{fat})"

    def _deaths(self, events: list[Json]) -> Iterator[Line]:
        for death in sorted(events, key=lambda death: self._owner(death["animal"])):
            label = death["animal"]
            animal = self._before["animals"].get(label)
            hunger = f"starves, with {animal['food']} of {animal['need']} food" if animal else "starves"
            ending = "dies of poison" if death["fate"] == "poisoned" else hunger
            yield Line("Extinction", f"{self._described(label, self._owned(label))} {ending}.")
        if not events:
            yield Line("Extinction", "No animal starves.")

    def _scores(self) -> Line:
        scores = [f"Player {seat} has {player['score']}" for seat, player in self._after["players"].items()]
        return Line("Score", f"Points: {listing(scores)}.")

    def _before_it(self, event: Json) -> Json:
        return next((earlier for earlier, later in itertools.pairwise(self._told) if later is event), {})

    def _events(self, kind: str) -> list[Json]:
        return [event for event in self._told if event["kind"] == kind]

    def _owner(self, label: str) -> int:
        return int(self._after["animals"][label]["owner"])

    def _owned(self, label: str) -> str:
        return f"Player {self._owner(label)}'s {label}"

    def _described(self, label: str, name: str) -> str:
        animal = self._before["animals"].get(label, {})
        traits = [*animal.get("traits", ()), *(link["trait"] for link in animal.get("links", ()))]
        return f"{name} ({', '.join(with_copies(self._labels[trait] for trait in traits))})" if traits else name

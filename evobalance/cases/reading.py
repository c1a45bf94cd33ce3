"""A case as its file states it, and reading that file. Names stay as typed until the rules are known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import tomli_w

from evobalance.cases.values import AMOUNT, CARDS, COUNTERS, SEAT, TABLE, TEXT, TRAITS, at, list_of, read_table
from evobalance.config import limits
from evobalance.config.dice import FACES
from evobalance.config.files.reading import read_toml, shown_path
from evobalance.config.names import normal, printable
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import is_preset, load_rules, locate, parse_rules
from evobalance.config.schema import FLAG, SECTIONS, Kind, choice, number
from evobalance.errors import InputError
from evobalance.stories.labels import read_label

Step = str | Mapping[str, Any]  # a move, or what must hold


@dataclass(frozen=True)
class CaseAnimal:
    traits: tuple[str, ...] = ()
    food: int = 0
    fat: int = 0
    slept: bool = False
    card: str | None = None  # face down
    under: tuple[str, ...] = ()
    counters: Mapping[str, int] = field(default_factory=dict)
    card_counters: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class CasePlayer:
    hand: tuple[str, ...] = ()
    discards: int = 0  # beside those that are named
    discarded: tuple[str, ...] = ()
    counters: Mapping[str, int] = field(default_factory=dict)
    links: tuple[str, ...] = ()
    animals: Mapping[str, CaseAnimal] = field(default_factory=dict)  # by label, oldest first


@dataclass(frozen=True)
class Case:
    name: str
    steps: tuple[Step, ...]
    players: tuple[CasePlayer, ...]
    rules: str | Mapping[str, Any] = "default"
    switches: Mapping[str, bool] = field(default_factory=dict)
    set: Mapping[str, Any] = field(default_factory=dict)  # changes to the rules, as with --set
    phase: str = "development"
    first: int = 1
    to_move: int | None = None
    round: int = 1
    bank: int = 0
    food_roll: int | None = None  # as much as the bank, unless it is given
    deck: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    loose: tuple[str, ...] = ()


_CASE = {
    "name": TEXT,
    "rules": Kind(str | dict[str, Any], "a preset or a file in quotes, or the tables of complete rules"),
    "switches": TABLE,
    "set": TABLE,
    "phase": choice(Literal["deal", "development", "feeding"]),
    "first": SEAT,
    "to_move": SEAT,
    "round": number(1),
    "bank": number(0, limits.MAX_BANK),
    "food_roll": number(0, limits.MAX_BANK),
    "deck": CARDS,
    "loose": TRAITS,
    "dice": list_of(number(1, FACES), f"a list of die faces, each from 1 to {FACES}"),
    "steps": list_of(Kind(str | dict[str, Any], "a step"), "a list of moves in quotes and expectations in { }"),
    "player": list_of(TABLE, "a [[case.player]] table for each player"),
}
_PLAYER = {
    "hand": CARDS,
    "discards": number(0, limits.MAX_CARDS),
    "discarded": CARDS,
    "counters": COUNTERS,
    "links": list_of(TEXT, 'a list of links, as ["cooperation A B"]'),
    "animals": Kind(TABLE.annotation, 'a table of animals, as animals.A = { traits = ["swimming"] }'),
}
_ANIMAL = {"traits": TRAITS, "food": AMOUNT, "fat": AMOUNT, "slept": FLAG, "card": TEXT, "under": CARDS}
_ANIMAL |= {"counters": COUNTERS, "card_counters": COUNTERS}


def read_case_file(path: Path) -> tuple[dict[str, Any], ...]:
    """The table of each case, not yet looked into."""
    document = read_toml(path)
    try:
        tables = read_table(document, {"case": list_of(TABLE, "a [[case]] table for each case")}).get("case")
    except InputError as error:
        raise InputError(f"{shown_path(path)}: {error} Each case begins with a line [[case]].") from None
    if not tables:
        raise InputError(f"{shown_path(path)}: holds no case. Each case begins with a line [[case]].")
    return tuple(tables)


def case_name(table: Mapping[str, Any]) -> str:
    """What to call a case, however faulty it is."""
    return printable(str(next((value for key, value in table.items() if normal(key) == "name"), "")), most=200)


def read_case(table: Mapping[str, Any]) -> Case:
    given = read_table(table, _CASE)
    for key in ("name", "steps"):
        if key not in given:
            raise InputError(f"{key}: is missing. It belongs above the first [[case.player]].")
    players = tuple(_read_player(player, seat) for seat, player in enumerate(given.pop("player", ()), 1))
    if not limits.MIN_PLAYERS <= len(players) <= limits.MAX_PLAYERS:
        wanted = f"from {limits.MIN_PLAYERS} to {limits.MAX_PLAYERS} [[case.player]] tables"
        raise InputError(f"player: a case needs {wanted}, not {len(players)}. They may be empty.")
    for key in ("first", "to_move"):
        if given.get(key, 1) > len(players):
            raise InputError(f"{key}: there is no player {given[key]}, for the case has {len(players)}.")
    if given.get("phase") == "deal" and "to_move" in given:
        raise InputError('to_move: it is nobody\'s turn in the phase "deal". Set first.')
    given["switches"] = read_table(given.get("switches", {}), SECTIONS["switches"], "switches.")
    return Case(players=players, **given)


def _read_player(table: Mapping[str, Any], seat: int) -> CasePlayer:
    given = read_table(table, _PLAYER, f"P{seat}.")
    animals: dict[str, CaseAnimal] = {}
    for typed, animal in given.pop("animals", {}).items():
        label = read_label(typed)
        if label in animals:
            raise InputError(f"two animals have the label {label}.")
        animals[label] = CaseAnimal(**read_table(animal, _ANIMAL, f"animals.{label}."))
    return CasePlayer(animals=animals, **given)


class RulesShelf:
    """Loads the rules of the cases in one folder, each set of rules once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[str, Rules] = {}

    def rules_of(self, case: Case) -> Rules:
        changes = {**case.set, **{f"switches.{name}": value for name, value in case.switches.items()}}
        key = repr((case.rules, changes))
        if key not in self._loaded:
            with at("rules"):
                self._loaded[key] = load_rules(self._source(case.rules), changes)
        return self._loaded[key]

    def _source(self, rules: str | Mapping[str, Any]) -> str | Path | Rules:
        if not isinstance(rules, str):
            return parse_rules(tomli_w.dumps(rules))
        return rules if is_preset(rules) else locate(rules, self._folder)

"""A case as its file states it. Names stay as typed until the rules are known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Step = str | Mapping[str, Any]  # a move, or what must hold


@dataclass(frozen=True)
class CaseAnimal:
    traits: tuple[str, ...] = ()
    food: int = 0
    fat: int = 0
    slept: bool = False


@dataclass(frozen=True)
class CasePlayer:
    hand: tuple[str, ...] = ()
    discards: int = 0
    links: tuple[str, ...] = ()
    animals: Mapping[str, CaseAnimal] = field(default_factory=dict)  # by label, oldest first


@dataclass(frozen=True)
class Case:
    name: str
    steps: tuple[Step, ...]
    players: tuple[CasePlayer, ...]
    rules: str = "default"
    switches: Mapping[str, bool] = field(default_factory=dict)
    set: Mapping[str, Any] = field(default_factory=dict)  # changes to the rules, as with --set
    phase: str = "development"
    first: int = 1
    to_move: int | None = None
    bank: int = 0
    deck: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()

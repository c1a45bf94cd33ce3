"""One trait as it is printed, and how large its letters can be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from evobalance.config.card_text import parts
from evobalance.config.rules import Rules, Trait
from evobalance.reports.text.labels import card_text

# Sizes are in points. The room is that of cards.css, in millimetres.
LARGEST_TEXT, SMALLEST_TEXT, SMALLEST_READABLE = 10.0, 2.0, 5.5
LARGEST_NAME = 13.0
_MM_A_POINT, _LETTER_WIDTH, _LINE_HEIGHT = 0.3528, 0.56, 1.25  # the last two in ems, with room for ragged lines
_TEXT_WIDTH, _CARD_HEIGHT, _HEIGHT_BESIDE_TEXT = 51, 81, 16
_NAME_WIDTH, _NAME_HEIGHT = 31, 10

_DEFENDS = {parts.BE_SAFE, parts.STOP_ATTACK, parts.REDIRECT, parts.HIDE, parts.SURVIVE, parts.POISON}
_HUNTS = {parts.ATTACK_NOW, parts.ATTACK_OFTEN, parts.KILL, parts.KILL_FOOD, parts.IGNORE, parts.OUTWIT}
_FEEDS = {parts.GET_BLUE, parts.TAKE_RED, parts.GAIN_FAT, parts.STEAL_FOOD, parts.ADD_TO_BANK, parts.BE_FED}


@dataclass(frozen=True)
class Face:
    name: str
    text: str  # it may have several lines
    points: int | None  # None if it is played only as an animal
    extra_food: int
    kind: str  # for its colour and its emblem


def face_of(trait: Trait, rules: Rules) -> Face:
    points = None if trait.played_on == "animal" else trait.points
    return Face(trait.label, card_text(trait, rules), points, trait.extra_food, _kind(trait, rules))


def _kind(trait: Trait, rules: Rules) -> str:
    effects = {step.kind for ability in trait.abilities for step in ability.effect.chain()}
    overcomes = any(trait.name in other.protected_unless for other in rules.traits if other != trait)
    guards = trait.protected_unless, trait.protected_when, trait.escape_on, trait.mimics, trait.evades, trait.poisons
    meals = trait.scavenges, trait.steals, trait.grazes, trait.stores, trait.sleeps, trait.forages, trait.adds_food
    kinds = {
        "burden": trait.played_on == "opponent",
        "link": trait.link,
        "hunter": trait.kill_food is not None or effects & _HUNTS or overcomes,
        "defence": any(guards) or trait.shed_food is not None or effects & _DEFENDS,
        "food": any(meals) or effects & _FEEDS,
    }
    return next((kind for kind, applies in kinds.items() if applies), "other")


def text_size(faces: Sequence[Face]) -> float:
    """On the small side. In a browser, cards.js then measures the real letters."""
    lines = [line for face in faces for line in face.text.split("\n")]
    return _fitting(lines, LARGEST_TEXT, _TEXT_WIDTH, _CARD_HEIGHT - _HEIGHT_BESIDE_TEXT * len(faces))


def name_size(face: Face) -> float:
    longest_word = max(map(cell_len, face.name.split()))
    unbroken = _NAME_WIDTH / (longest_word * _LETTER_WIDTH * _MM_A_POINT)
    return _fitting([face.name], min(LARGEST_NAME, max(unbroken, SMALLEST_READABLE)), _NAME_WIDTH, _NAME_HEIGHT)


def _fitting(lines: Sequence[str], size: float, width: float, height: float) -> float:
    def needed(em: float) -> float:
        return sum(math.ceil(cell_len(line) * _LETTER_WIDTH * em / width) for line in lines) * _LINE_HEIGHT * em

    while size > SMALLEST_TEXT and needed(size * _MM_A_POINT) > height:
        size -= 0.25
    return round(size, 2)

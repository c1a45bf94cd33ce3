"""Which rows of a bot learn at one table, and how fast. What they learn is kept apart, as *offsets* from the start."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_preset, presets_within
from evobalance.sim.jit.record import WIDTH
from evobalance.strategies.heuristic.matrix import matrix_of, strategy_of
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.network.inputs import FIRST_EFFECT, GROUPS, Source
from evobalance.strategies.network.practised import cached_design, named_rows
from evobalance.strategies.rows import OWN, Matrix, packed, unpacked
from evobalance.strategies.strategy import Strategy
from evobalance.strategies.training.lessons import TRAINED_PRESETS, Lesson
from evobalance.strategies.training.soap import Soap

# Of the rows that all traits share, and of a trait's own signals and effects, which disturb nothing else.
_NETWORK_RATES, _TUNED_RATES, _STYLE_RATES = (0.001, 0.09, 0.036), (0.0015, 0.07, 0.07), (0.014, 0.07, 0.07)
# Longer practice takes smaller steps, since their noise adds up. So does a short one of the shared rows.
_OWN_STEPS, _SHARED_STEPS = 100, 1400
_WARMUP_STEPS = 30  # at most, over which the rates rise
_FIRST_UNIT_SIZE = 0.05
_WHOLLY_NEW = 1.5  # the distance of a trait's parts from those of the nearest that the bots were trained on
_LEAST_NOVELTY = 0.3


class Span(NamedTuple):
    """Rows that learn along axes of their own."""

    rows: slice
    is_effect: bool
    is_own: bool  # they are those of the lesson's traits


class Course(NamedTuple):
    start: Strategy
    rules: Rules
    names: list[str]  # of a network's rows that learn
    places: NDArray[np.intp]  # of the rows that learn: as a network's kernels read them, or in the flattened matrix
    blocks: list[Span]  # of those
    paces: Matrix  # [row, 1]: the share of its span's rate

    def first_offsets(self, seed: int) -> Matrix:
        """A style gets hidden units. No effect listens to them yet, so they change nothing."""
        offsets = np.zeros((len(self.places), WIDTH), np.float32)
        if not self.start.is_tuned:
            rows = [row for one in POLICY.groups.values() if not (one.is_effect or one.own) for row in one.shared]
            is_signal = np.isin(self.places % POLICY.height, rows)
            offsets[is_signal, 1:] = np.random.default_rng(seed).normal(
                0, _FIRST_UNIT_SIZE, offsets[is_signal, 1:].shape
            )
        return offsets

    def own_part(self, offsets: Matrix) -> Matrix:
        return np.concatenate([offsets[rows] * is_own for rows, _, is_own in self.blocks])

    def graduate(self, offsets: Matrix) -> Strategy:
        start = self.start
        if not start.base:
            return strategy_of(self.matrix_with(offsets), self.rules)
        moved = {name: offset for name, offset in zip(self.names, offsets, strict=True) if offset.any()}
        earlier = {name: unpacked(start.network[name], 1) for name in moved.keys() & start.network}
        return replace(
            start, network=start.network | {name: packed(moved[name] + earlier.get(name, 0)) for name in moved}
        )

    def matrix_with(self, offsets: Matrix) -> Matrix:
        """Of named weights."""
        matrix = matrix_of(self.start, self.rules).copy()
        matrix.reshape(-1, WIDTH)[self.places] += offsets
        for group in POLICY.groups.values():
            if not group.is_effect:  # that unit is the constant which carries the named weights
                matrix[:, group.first : group.own.stop, 0] = 0
        return matrix


class Exercise(NamedTuple):
    """One task of a course: a few games."""

    course: Course
    players: int
    against: Strategy | None  # in every seat but one
    offsets: Matrix
    seed: int
    games: range


def course_for(start: Strategy, rules: Rules, lesson: Lesson, *, is_thorough: bool = False) -> Course | None:
    """None if nothing would learn. A network's general lesson reaches the other traits only if it `is_thorough`."""
    traits = [trait.name for trait in (rules.traits_and_game if start.base else rules.traits)]
    of_the_game = traits[len(rules.traits) :] if lesson.is_general else []  # its own sentences are house rules
    own = tuple(f"{OWN}{name}." for name in (*rules.printed.intersection(lesson.traits), *of_the_game))
    blocks: dict[tuple[object, ...], dict[str, int]] = defaultdict(dict)  # signals and effects differ in scale
    for group in GROUPS if start.base else ():
        is_effect = group.first >= FIRST_EFFECT
        is_shared = {Source.RULES: True, Source.OWN: is_effect, Source.TRAIT: is_thorough}[group.source]
        for page in group.pages:
            for name, row in named_rows(group, page, traits).items():
                if name.startswith(own) or (lesson.is_general and is_shared):
                    blocks[page, is_effect, group.block if group.source is Source.OWN else "", name.startswith(own)][
                        name
                    ] = row
    for name, row in () if start.base else POLICY.named_rows(traits).items():
        kind = POLICY.groups[name.split(".")[-1 if name.startswith(OWN) else 0]]
        if name.startswith(own) or ((lesson.is_general or not start.is_tuned) and not name.startswith(OWN)):
            for page in range(POLICY.pages):
                blocks[page, kind.is_effect, kind.part, name.startswith(own)][name] = page * POLICY.height + row
    ends = np.cumsum([0, *map(len, blocks.values())]).tolist()
    spans = [Span(slice(*ends[place : place + 2]), bool(key[1]), bool(key[-1])) for place, key in enumerate(blocks)]
    places = np.array([row for rows in blocks.values() for row in rows.values()], np.intp)
    names, paces = [name for rows in blocks.values() for name in rows], np.ones((len(places), 1), np.float32)
    for trait, pace in novelty(rules, rules.printed.intersection(lesson.traits) if start.base else ()).items():
        paces[[name.startswith(f"{OWN}{trait}.") for name in names]] = pace
    return Course(start, rules, names, places, spans, paces) if blocks else None


def novelty(rules: Rules, traits: Collection[str]) -> dict[str, float]:
    """Up to 1. A trait that is much like a trained one has little to learn, and large steps would only add noise."""
    if not traits:
        return {}
    presets = (name for name in TRAINED_PRESETS if name == "default" or name in presets_within(rules))
    known = np.concatenate([cached_design(load_preset(name), 4).traits for name in presets])
    distances = np.linalg.norm(cached_design(rules, 4).traits[:, None] - known, axis=2).min(axis=1)
    shares = np.clip(distances / _WHOLLY_NEW, _LEAST_NOVELTY, 1).round(2).tolist()
    return {trait.name: share for trait, share in zip(rules.traits, shares, strict=False) if trait.name in traits}


class Optimiser:
    """For some of the `steps` of a course. The rates rise at first, and fall in a straight line to nothing."""

    def __init__(self, course: Course, steps: int, first_step: int, earlier_steps: int = 0) -> None:
        """A bot that has had `earlier_steps` of much the same course has more to lose by large ones."""
        start, in_all = course.start, earlier_steps + steps
        shared, *own = _NETWORK_RATES if start.base else _TUNED_RATES if start.is_tuned else _STYLE_RATES
        own = [rate * min(_OWN_STEPS / in_all, 1) ** 0.5 for rate in own]
        shared *= min(steps / _SHARED_STEPS, _SHARED_STEPS / steps) ** 0.4
        self._steps, self._first_step = steps, first_step
        self._blocks = [
            (rows, course.paces[rows] * (own[is_effect] if is_own else shared), Soap(rows.stop - rows.start, WIDTH))
            for rows, is_effect, is_own in course.blocks
        ]

    def improved(self, offsets: Matrix, gradient: Matrix, step: int) -> Matrix:
        rise = min((step + 1 - self._first_step) / min(_WARMUP_STEPS, self._steps // 10 + 1), 1)
        offsets = offsets.copy()
        for rows, rate, soap in self._blocks:
            if gradient[rows].any():
                offsets[rows] += rate * rise * (1 - step / self._steps) * soap.direction(gradient[rows])
        return offsets

"""Looks for the version of one trait at which its cards are fair: first by points alone, then with one more change."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from evobalance.config.limits import MAX_NUMBER
from evobalance.config.rules import Rules
from evobalance.experiments.changes.factors import Levels
from evobalance.experiments.changes.rewording import rewordings

USUAL_SLOPE, SLOPE_DOUBT = 1.3, 0.5  # pp of draw effect for each point, before any reading
MOST_MORE_POINTS = 12  # than it has; a card that needs more has another fault
GOOD_ENOUGH = 0.7  # of the tolerance: a version that should land this near to even is not bettered

_BEND = 0.15  # how far the line may be off, as a share of the effect

Change = tuple[tuple[str, str], ...]  # none, or a key of the trait beside its points, with its value


class Version(NamedTuple):
    points: int
    change: Change = ()


class Pricing:
    def __init__(self, name: str, rules: Rules, tolerance: float) -> None:
        [self._trait] = [trait for trait in rules.traits if trait.name == name]
        self._rules, self._tolerance, self._near = rules, tolerance, GOOD_ENOUGH * tolerance
        self._way = -1 if self._trait.played_on == "opponent" else 1  # whose points they are
        self.original = Version(self._trait.points)
        self._readings: list[tuple[Version, float, float]] = []
        self._refused: set[Change] = set()

    def note(self, version: Version, effect: float, error: float) -> None:
        self._readings.append((version, effect, float(np.hypot(error, _BEND * effect))))

    def refuse(self, version: Version) -> None:
        self._refused.add(version.change)

    def is_read(self, version: Version) -> bool:
        return any(version == read for read, *_ in self._readings)

    def levels(self, version: Version) -> Levels:
        """Points follow extra food unless they are given, so they always are."""
        keys = {} if version == self.original else dict(version.change) | {"points": str(version.points)}
        return {f"traits.{self._trait.name}.{key}": value for key, value in keys.items()}

    def best_guess(self) -> Version | None:
        """The version to read next, or to offer. None if no version that it knows of would do."""
        at_no_points, slope = self._lines()
        effect = at_no_points[()] + slope * self.original.points
        if abs(effect) <= self._near:
            return self.original
        (least, most), points = self._range(), self.original.points
        for change in [(), *self._changes(at_no_points, weaker=effect > 0)]:
            if change in self._refused:
                continue
            if change not in at_no_points:
                return Version(points, change)
            even = -at_no_points[change] / slope
            points = int(np.clip(round(even), least, most))
            unseen = min(abs(points - read.points) for read, *_ in self._readings if read.change == change)
            if least <= even <= most or abs(at_no_points[change] + slope * points) <= self._near + SLOPE_DOUBT * unseen:
                return self._corrected(Version(points, change), slope)
        return None

    def _corrected(self, version: Version, slope: float) -> Version:
        """The true line bends. So a version that has itself measured unfair gives way to its unread neighbour."""
        effects = [effect for read, effect, _ in self._readings if read == version]
        if not effects or abs(effects[-1]) <= self._tolerance:
            return version
        points = int(np.clip(version.points - np.sign(effects[-1] * slope), *self._range()))
        return version if self.is_read(neighbour := version._replace(points=points)) else neighbour

    def _range(self) -> tuple[int, int]:
        if self._trait.played_on == "animal":  # it scores as any animal
            return self.original.points, self.original.points
        return 0, min(self.original.points + MOST_MORE_POINTS, MAX_NUMBER)

    def _changes(self, lines: Mapping[Change, float], *, weaker: bool) -> list[Change]:
        def texts(start: Change) -> Iterator[Change]:
            """A wording that clearly helped is taken further."""
            for text in rewordings(self._trait, self._rules, weaker=weaker, start=dict(start).get("text", "")):
                yield (change := (("text", text),))
                if (lines[start] - lines.get(change, lines[start])) * (1 if weaker else -1) > 2 * self._near:
                    yield from texts(change)

        step = self._way if weaker else -self._way
        foods = [self._trait.extra_food + times * step for times in (1, 2)] if self._trait.played_on != "animal" else []
        hungers: list[Change] = [(("extra_food", str(food)),) for food in foods if 0 <= food <= MAX_NUMBER]
        return [*hungers[:1], *texts(()), *hungers[1:]]

    def _lines(self) -> tuple[dict[Change, float], float]:
        """Parallel lines of effect against points, one for each change: where each begins, and their slope."""
        changes = list(dict.fromkeys(version.change for version, *_ in self._readings))
        rows = [
            np.array([*(change == version.change for change in changes), version.points, effect]) / error
            for version, effect, error in self._readings
        ]
        table = np.array([*rows, np.array([*[0] * len(changes), 1, self._way * USUAL_SLOPE]) / SLOPE_DOUBT])
        *starts, slope = np.linalg.lstsq(table[:, :-1], table[:, -1])[0].tolist()
        return dict(zip(changes, starts, strict=True)), self._way * max(self._way * slope, 0.1)

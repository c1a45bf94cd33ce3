"""Where values fall along an axis, as a fraction of its length. The page and the slides share this."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from matplotlib.ticker import MaxNLocator

from evobalance.reports.parts.charts import Curves, Estimate, Intervals, Plot, Series
from evobalance.reports.text.words import is_known, number

MARGIN = 0.05
MOST_NAMED_TICKS = 12


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def at(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)

    def is_minor(self, tick: float) -> bool:
        """Every other tick, counted from the one nearest to zero: a phone has no room for these."""
        values = [value for value, _ in self.ticks]
        return len(values) > 3 and (values.index(tick) - values.index(min(values, key=abs))) % 2 == 1


def scale_over(values: Sequence[float], steps: int, *, signed: bool = False, whole: bool = False) -> Scale:
    known = [value for value in values if is_known(value)] or [0.0]
    low, high = min(known), max(known)
    margin = MARGIN * (high - low) if high - low > 1e-9 else 1.0
    low, high = low - margin, high + margin
    locator = MaxNLocator(steps, steps=[1, 2, 5, 10], integer=whole)
    ticks = [float(tick) for tick in locator.tick_values(low, high) if low <= tick <= high]
    digits = next((n for n in range(9) if all(abs(round(tick, n) - tick) < 1e-10 for tick in ticks)), 9)
    return Scale(low, high, [(tick, number(tick, digits, signed=signed)) for tick in ticks])


def value_scale(plots: Sequence[Plot], steps: int = 7) -> Scale:
    values: list[float] = []
    for plot in plots:
        values += [
            end for one in plot.series for found in one.estimates for end in (found.value, found.low, found.high)
        ]
        values += plot.band or ()
        values += [] if plot.reference is None else [plot.reference]
        values += [0.0] if plot.bars else []
    return scale_over(values, steps, signed=plots[0].signed)


def plot_scales(chart: Intervals) -> list[Scale]:
    steps = 7 if len(chart.plots) == 1 else 6
    return [value_scale(chart.plots if chart.same_scale else [plot], steps) for plot in chart.plots]


def x_scale(chart: Curves) -> tuple[Scale, list[float]]:
    """The scale, and the value on it of each x."""
    numbers = [float(x) for x in chart.x if not isinstance(x, str)]
    if numbers:
        return scale_over(numbers, 6, whole=all(x.is_integer() for x in numbers)), numbers
    places = [float(place) for place in range(1 - len(chart.x), 1)]  # the last is 0, so it is never minor
    ticks = list(zip(places, map(str, chart.x), strict=True))
    return Scale(0.5 - max(len(places), 1), 0.5, ticks[:: len(ticks) // MOST_NAMED_TICKS + 1]), places


Point = tuple[float, float]


@dataclass(frozen=True)
class Stretch:
    """A part of a curve with no blank in it."""

    line: list[Point]
    band: list[Point]


def stretches(chart: Curves, series: Series) -> list[Stretch]:
    (across, places), up = x_scale(chart), value_scale([chart.plot])

    def stretch(points: list[tuple[float, Estimate]]) -> Stretch:
        bounded = [(x, found) for x, found in points if found.has_interval]
        outline = [(x, found.low) for x, found in bounded] + [(x, found.high) for x, found in reversed(bounded)]
        return Stretch(
            [(across.at(x), up.at(found.value)) for x, found in points], [(across.at(x), up.at(y)) for x, y in outline]
        )

    runs = groupby(zip(places, series.estimates, strict=True), key=lambda point: point[1].is_known)
    return [stretch(list(points)) for known, points in runs if known]


def lane(index: int, count: int) -> float:
    """How far down its row a series is drawn."""
    return 0.5 if count == 1 else 0.14 + 0.72 * (index + 0.5) / count

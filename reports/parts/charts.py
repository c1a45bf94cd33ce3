"""Charts as plain data. Each is drawn twice: in the page, where it fits any width, and as a PNG for a slide."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.reports.text.words import is_known, number


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float = math.nan
    high: float = math.nan
    verdict: str = ""
    is_widened: bool = False  # its interval holds for many measures at once, and so is not the plain 95% one

    @property
    def is_known(self) -> bool:
        return is_known(self.value)

    @property
    def has_interval(self) -> bool:
        return is_known(self.value, self.low, self.high)


@dataclass(frozen=True)
class Series:
    """An estimate for each row of `Intervals`, or for each x of `Curves`."""

    name: str
    estimates: Sequence[Estimate]


@dataclass(frozen=True)
class Plot:
    """Series on one axis of values."""

    axis: str  # what is measured, with its unit
    series: Sequence[Series]
    reference: float | None = None  # a line at "no effect" or "an even share"
    tolerance: float | None = None  # a band this far either side of the reference
    bars: bool = False  # from zero, in place of dots
    digits: int = 1
    signed: bool = False

    @property
    def band(self) -> tuple[float, float] | None:
        if self.tolerance is None:
            return None
        centre = self.reference or 0.0
        return centre - self.tolerance, centre + self.tolerance

    def value_text(self, row: int) -> str:
        return number(self.series[0].estimates[row].value, self.digits, signed=self.signed)


@dataclass(frozen=True)
class Chart:
    name: str  # of its PNG
    title: str  # what it shows
    reading: str  # how to read it


@dataclass(frozen=True)
class Intervals(Chart):
    """A row for each thing, with one or more plots side by side."""

    rows: Sequence[str]
    plots: Sequence[Plot]
    verdicts: Sequence[str] = ()  # a word at the end of each row
    same_scale: bool = False


@dataclass(frozen=True)
class Curves(Chart):
    """Lines with their intervals as bands."""

    x_axis: str
    x: Sequence[float] | Sequence[str]  # names are spaced evenly
    plot: Plot
    proposed: int | None = None  # the place in `x` of a value to mark


@dataclass(frozen=True)
class HeatMap(Chart):
    """Cells coloured by their verdict where they have one, and otherwise by their distance from `centre`."""

    row_axis: str
    column_axis: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Estimate]]
    centre: float = 0.0
    unit: str = ""
    digits: int = 0
    signed: bool = False
    proposed: tuple[int, int] | None = None  # the row and the column of a cell to mark

    def cell_text(self, cell: Estimate) -> str:
        return number(cell.value, self.digits, self.unit, signed=self.signed)

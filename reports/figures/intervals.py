"""`Intervals` as a slide."""

from collections import defaultdict

from evobalance.reports.figures import look
from evobalance.reports.figures.canvas import LEFT, RIGHT, SMALL, TEXT, Slide, box
from evobalance.reports.figures.scale import Point, Scale, lane, plot_scales
from evobalance.reports.parts.charts import Intervals, Plot

WIDEST_LABEL = 640
TALLEST_ROW = 110
VALUE_ROOM = 84
GAP = 28


def height(chart: Intervals) -> float:
    return 300 + len(chart.rows) * max(27, 10 * max(len(plot.series) for plot in chart.plots))


def draw(slide: Slide, chart: Intervals) -> None:
    slide.legend(look.legend(chart.plots[0]))
    rows = max(len(chart.rows), 1)
    space = slide.bottom - slide.top - 66
    step = min(space / rows, TALLEST_ROW)
    top = slide.top + (space - step * rows) / 2
    size = min(TEXT + 4, step * 0.7)
    size = max(size * min(0.95 * WIDEST_LABEL / (slide.widest(chart.rows, size) or 1), 1), min(size, SMALL))

    label_room = min(slide.widest(chart.rows, size) * 1.03, WIDEST_LABEL)
    verdict_room = slide.widest(chart.verdicts, size) + 30 + GAP if chart.verdicts else 0
    for row, label in enumerate(chart.rows):
        slide.text(LEFT + label_room, top + (row + 0.5) * step, label, size, align="right", room=label_room)
    for row, verdict in enumerate(chart.verdicts):
        text, colour = f"{look.verdict_sign(verdict)} {verdict}", look.verdict_colour(verdict)
        slide.text(RIGHT - verdict_room + GAP, top + (row + 0.5) * step, text if verdict else "", size, colour)

    start = LEFT + label_room
    width = (RIGHT - verdict_room - start) / len(chart.plots)
    for index, (plot, scale) in enumerate(zip(chart.plots, plot_scales(chart), strict=True)):
        left, right = start + index * width + GAP, start + (index + 1) * width - VALUE_ROOM
        _draw_axis(slide, plot, scale, (left, top), (right, top + step * rows))
        guides = [top + (row + 0.5) * step for row in range(len(chart.rows))]
        between = step / 2 if len(plot.series) > 1 else 0  # a guide parts rows of several marks
        slide.lines([[(left, y + between), (right, y + between)] for y in guides], look.RULE, 0.8)
        _draw_estimates(slide, plot, scale, (left, top), right - left, step)
        for row, y in enumerate(guides):
            slide.text(right + VALUE_ROOM - 6, y, plot.value_text(row), size, align="right")


def _draw_axis(slide: Slide, plot: Plot, scale: Scale, corner: Point, opposite: Point) -> None:
    (left, top), (right, bottom) = corner, opposite

    def upright(value: float) -> list[Point]:
        x = left + scale.at(value) * (right - left)
        return [(x, top), (x, bottom)]

    if plot.band:
        slide.shapes([upright(plot.band[0]) + upright(plot.band[1])[::-1]], look.BAND)
    slide.lines([upright(tick) for tick, _ in scale.ticks], look.RULE)
    if plot.reference is not None:
        slide.lines([upright(plot.reference)], look.MUTED, 1.5)
    for tick, text in scale.ticks:
        slide.text(upright(tick)[0][0], bottom + 18, text, SMALL, look.MUTED, "center")
    slide.text((left + right) / 2, bottom + 48, plot.axis, SMALL + 1, align="center", room=right - left + VALUE_ROOM)


def _draw_estimates(slide: Slide, plot: Plot, scale: Scale, corner: Point, width: float, step: float) -> None:
    def x(value: float) -> float:
        return corner[0] + scale.at(value) * width

    bars, whiskers, colours = [], [], []
    dots: dict[look.Mark, list[Point]] = defaultdict(list)
    for index, series in enumerate(plot.series):
        for row, found in enumerate(series.estimates):
            y = corner[1] + (row + lane(index, len(plot.series))) * step
            mark = look.mark(index, found.verdict)
            if found.has_interval:
                whiskers.append([(x(found.low), y), (x(found.high), y)])
                colours.append(mark.colour)
            if found.is_known and plot.bars:
                half = min(0.3 * step / len(plot.series), 22)
                bars.append(box(x(0), y - half, x(found.value), y + half))
            elif found.is_known:
                dots[mark].append((x(found.value), y))
    slide.shapes(bars, look.tint(look.BAR, look.BAR_OPACITY))
    slide.lines(whiskers, colours, 3 if len(plot.series) == 1 else 2)
    for mark, points in dots.items():
        slide.marks(points, mark, min(16, 0.42 * step / len(plot.series) ** 0.5))

"""`Curves` as a slide."""

from evobalance.reports.figures import look
from evobalance.reports.figures.canvas import HEIGHT, LEFT, RIGHT, TEXT, Slide
from evobalance.reports.figures.scale import Point, stretches, value_scale, x_scale
from evobalance.reports.parts.charts import Curves


def height(chart: Curves) -> float:
    return HEIGHT


def draw(slide: Slide, chart: Curves) -> None:
    plot = chart.plot
    slide.legend(look.legend(plot))
    slide.text(LEFT, slide.top + 16, plot.axis, room=RIGHT - LEFT)
    (across, places), up = x_scale(chart), value_scale([plot])
    left = LEFT + slide.widest([text for _, text in up.ticks]) + 16
    top, bottom = slide.top + 48, slide.bottom - 72

    def placed(points: list[Point]) -> list[Point]:
        return [(left + x * (RIGHT - left), bottom - y * (bottom - top)) for x, y in points]

    def level(value: float) -> list[Point]:
        return placed([(0, up.at(value)), (1, up.at(value))])

    if plot.band:
        slide.shapes([level(plot.band[0]) + level(plot.band[1])[::-1]], look.BAND)
    slide.lines([level(tick) for tick, _ in up.ticks], look.RULE)
    if plot.reference is not None:
        slide.lines([level(plot.reference)], look.MUTED, 1.5)
    for tick, text in up.ticks:
        slide.text(left - 14, level(tick)[0][1], text, TEXT, look.MUTED, "right")
    for tick, text in across.ticks:
        x, room = left + across.at(tick) * (RIGHT - left), (RIGHT - left) / len(across.ticks)
        slide.text(x, bottom + 20, text, TEXT, look.MUTED, "center", room=room)
    slide.text((left + RIGHT) / 2, bottom + 54, chart.x_axis, align="center", room=RIGHT - left)

    if chart.proposed is not None:
        x = left + across.at(places[chart.proposed]) * (RIGHT - left)
        slide.lines([[(x, top), (x, bottom)]], look.INK, 2)
        slide.text(x + 10, top + 14, "proposed", TEXT)
    for index, series in enumerate(plot.series):
        mark, parts = look.mark(index), stretches(chart, series)
        slide.shapes([placed(part.band) for part in parts if part.band], look.tint(mark.colour, 0.16))
        slide.lines([placed(part.line) for part in parts], mark.colour, 3.5)
        if len(chart.x) <= look.MOST_DOTS:
            slide.marks([point for part in parts for point in placed(part.line)], mark)

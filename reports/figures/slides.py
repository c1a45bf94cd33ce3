"""Any chart as a PNG."""

from collections.abc import Iterable

import matplotlib.style

from evobalance.reports.figures import curves, heat_map, intervals
from evobalance.reports.figures.canvas import Slide
from evobalance.reports.figures.lettering import Lettering
from evobalance.reports.parts.charts import Chart, Curves, HeatMap, Intervals

_PAINTERS = {Intervals: intervals, Curves: curves, HeatMap: heat_map}


def draw_slides(charts: Iterable[Chart], footer: str, lettering: Lettering) -> dict[str, bytes]:
    slides = {}
    with matplotlib.style.context("default"):  # whatever a notebook or a matplotlibrc has set
        for chart in charts:
            painter = _PAINTERS[type(chart)]
            slide = Slide(chart, footer, lettering, painter.height(chart))
            painter.draw(slide, chart)
            slides[chart.name] = slide.png()
    return slides

"""`HeatMap` as a slide."""

from evobalance.reports.figures import look
from evobalance.reports.figures.canvas import LEFT, RIGHT, TEXT, Slide, box
from evobalance.reports.parts.charts import HeatMap

WIDEST_LABEL = 460
WIDEST_CELL, TALLEST_CELL = 300, 130


def height(chart: HeatMap) -> float:
    return 300 + 28 * len(chart.rows)


def draw(slide: Slide, chart: HeatMap) -> None:
    top, columns = slide.top + 72, max(len(chart.columns), 1)
    step = min((slide.bottom - top) / max(len(chart.rows), 1), TALLEST_CELL)
    size = min(TEXT + 4, 0.68 * step)
    label_room = min(slide.widest([*chart.rows, chart.row_axis], size) * 1.03, WIDEST_LABEL)
    left = LEFT + label_room + 20
    width = min((RIGHT - left) / columns, WIDEST_CELL)

    slide.text(left + width * columns / 2, top - 56, chart.column_axis, TEXT, look.MUTED, "center")
    slide.text(left - 20, top - 22, chart.row_axis, min(size, TEXT), look.MUTED, "right", room=label_room)
    for column, label in enumerate(chart.columns):
        slide.text(left + (column + 0.5) * width, top - 22, label, size, align="center", room=width - 8)
    boxes = [
        box(left + column * width + 2, top + row * step + 2, left + (column + 1) * width, top + (row + 1) * step)
        for row in range(len(chart.rows))
        for column in range(len(chart.columns))
    ]
    slide.shapes(boxes, [colour for row in look.heat_colours(chart) for colour in row])
    if chart.proposed:
        outline = boxes[chart.proposed[0] * len(chart.columns) + chart.proposed[1]]
        slide.lines([[*outline, outline[0]]], look.INK, 3)
    for row, (label, cells) in enumerate(zip(chart.rows, chart.cells, strict=True)):
        y = top + (row + 0.5) * step + 1
        slide.text(left - 20, y, label, size, align="right", room=label_room)
        for column, cell in enumerate(cells):
            text = f"{look.verdict_sign(cell.verdict) if cell.verdict else ''} {chart.cell_text(cell)}"
            slide.text(left + (column + 0.5) * width, y, text, size, align="center", room=width - 8)

"""A 16:9 canvas measured in pixels from its top left corner.

Charts draw on it directly: matplotlib's axes and layout would take several times as long as the drawing itself.
"""

import io
import math
import textwrap
from collections.abc import Sequence
from typing import Literal

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image

from evobalance.reports.figures import look
from evobalance.reports.figures.lettering import Lettering
from evobalance.reports.figures.scale import Point
from evobalance.reports.parts.charts import Chart

WIDTH, HEIGHT = 1600, 900
LEFT, RIGHT = 64, WIDTH - 64
DPI = 72  # a point is a pixel
TEXT, SMALL = 22, 19


class Slide:
    """Its title and footer are drawn at once, and leave the space from `top` to `bottom`."""

    def __init__(self, chart: Chart, footer: str, lettering: Lettering, height: float = HEIGHT) -> None:
        height = math.ceil(max(height, HEIGHT))
        self._lettering = lettering
        self._figure = Figure((WIDTH / DPI, height / DPI), DPI, facecolor=look.PAPER)
        self._canvas = FigureCanvasAgg(self._figure)
        self._pixels = Affine2D().scale(1, -1).translate(0, height)
        self._layer = 0

        self.text(LEFT, 58, chart.title, 36, bold=True, room=RIGHT - LEFT)
        self.top = 102.0
        for line in self.wrapped(chart.reading, RIGHT - LEFT, 20):
            self.text(LEFT, self.top, line, 20, look.MUTED)
            self.top += 27
        self.top += 8
        self.bottom = height - 56.0
        self.text(LEFT, height - 28, footer, 16, look.MUTED, room=RIGHT - LEFT)

    def width_of(self, text: str, size: float = TEXT, *, bold: bool = False) -> float:
        text = self._lettering.drawable(text)
        renderer = self._canvas.get_renderer()  # type: ignore[no-untyped-call]
        return float(renderer.get_text_width_height_descent(text, self._font(size, bold), False)[0]) if text else 0.0

    def widest(self, texts: Sequence[str], size: float = TEXT) -> float:
        longest = sorted(texts, key=lambda text: len(text.encode()))[-4:]
        return max((self.width_of(text, size) for text in longest), default=0.0)

    def wrapped(self, text: str, room: float, size: float) -> list[str]:
        width = self.width_of(text, size)
        return textwrap.wrap(text, max(int(0.96 * len(text) * room / width), 1)) if width > room else [text]

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = TEXT,
        colour: str = look.INK,
        align: Literal["left", "center", "right"] = "left",
        *,
        bold: bool = False,
        room: float = math.inf,
    ) -> None:
        """One line, centred on `y`. What is wider than `room` is set smaller, and then cut short."""
        text = self._lettering.drawable(text)
        if len(text) * size > room and (width := self.width_of(text, size, bold=bold)) > room:
            shrink = max(room / width, 0.75)
            size *= shrink
            if width * shrink > room + 1:
                text = text[: max(int(len(text) * room / (width * shrink)) - 2, 1)] + "…"
        font = self._font(size, bold)
        self._add(Text(x, y + 0.35 * size, text, color=colour, ha=align, fontproperties=font, parse_math=False))

    def lines(self, lines: Sequence[Sequence[Point]], colours: str | Sequence[str], width: float = 1) -> None:
        self._add(LineCollection(lines, colors=colours, linewidths=width))

    def shapes(self, outlines: Sequence[Sequence[Point]], colours: str | Sequence[str]) -> None:
        self._add(PolyCollection(outlines, facecolors=colours, linewidths=0))

    def marks(self, points: Sequence[Point], mark: look.Mark, size: float = 13) -> None:
        size *= 1 if mark.marker == "o" else 0.85
        style = {"markeredgecolor": mark.colour, "markerfacecolor": mark.fill, "markeredgewidth": 2}
        dots = Line2D([x for x, _ in points], [y for _, y in points], linestyle="", marker=mark.marker, markersize=size)
        dots.update(style)
        self._add(dots)

    def legend(self, entries: Sequence[tuple[str, look.Mark]]) -> None:
        x = float(LEFT)
        for name, mark in entries:
            width = self.width_of(name, SMALL) + 56
            if x > LEFT and x + width > RIGHT:
                x, self.top = LEFT, self.top + 28
            self.marks([(x + 8, self.top + 4)], mark)
            self.text(x + 24, self.top + 4, name, SMALL, room=RIGHT - x - 24)
            x += width
        self.top += 28 if entries else 0

    def png(self) -> bytes:
        self._canvas.draw()  # type: ignore[no-untyped-call]
        image = Image.fromarray(np.asarray(self._canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
        file = io.BytesIO()
        image.convert("RGB").save(file, "png", compress_level=2)
        return file.getvalue()

    def _font(self, size: float, bold: bool) -> FontProperties:
        return FontProperties(family=list(self._lettering.families), size=size, weight="bold" if bold else "normal")

    def _add(self, artist: Text | Line2D | LineCollection | PolyCollection) -> None:
        self._layer += 1
        artist.set_zorder(self._layer)
        artist.set_transform(self._pixels)
        self._figure.add_artist(artist)


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]

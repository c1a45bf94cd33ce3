"""Colours and marks. The hues are Okabe and Ito's, which colour-blind readers can tell apart; none stands alone."""

from dataclasses import dataclass

from evobalance.reports.parts.charts import Estimate, HeatMap, Plot, Series
from evobalance.reports.text import answers

INK = "#1c2127"
MUTED = "#5c6570"
RULE = "#e1e4e8"
BAND = "#edefe9"
PAPER = "#ffffff"
BAR, BAR_OPACITY = "#5b8db3", 0.45  # the reference line shows through
STRONG = "#c24e00"
WEAK = "#0069a8"
FAIR = "#4d5560"
UNSETTLED = "#68707b"
DISPUTED = "#96418f"
PALE = "#aab2bb"

EARLIER = "before"  # in place of a verdict, on a line that is only there to compare with

VERDICT_COLOURS = {
    "strong": STRONG,
    "weak": WEAK,
    "fair": FAIR,
    answers.TOO_STRONG: STRONG,
    answers.TOO_WEAK: WEAK,
    "better together": STRONG,
    "worse together": WEAK,
    "above average": STRONG,
    "below average": WEAK,
    "about average": FAIR,
    "higher": STRONG,
    "lower": WEAK,
    EARLIER: PALE,
}
# An answer, so it has its side's colour, but with a hollow mark.
EDGE_COLOURS = {
    answers.STRONG_EDGE: STRONG,
    answers.WEAK_EDGE: WEAK,
    "on the upper edge": STRONG,
    "on the lower edge": WEAK,
}
DISPUTES = ("depends", "bots differ")
VERDICT_SIGNS = {"strong": "▲", "weak": "▼", "fair": "●", "better together": "▲", "worse together": "▼"}
VERDICT_SIGNS |= {"higher": "↑", "lower": "↓", "same": "=", "above average": "↑", "below average": "↓"}
VERDICT_SIGNS |= {"about average": "≈"} | dict.fromkeys(DISPUTES, "◐")
VERDICT_SIGNS |= {answers.TOO_STRONG: "▲", answers.TOO_WEAK: "▼"}
VERDICT_SIGNS |= {edge: "△" if colour == STRONG else "▽" for edge, colour in EDGE_COLOURS.items()}
CARD_SIGNS = "▲ too strong, △ on the strong edge, ● fair, ▽ on the weak edge, ▼ too weak, ○ not settled"
TRAIT_SIGNS = "↑ above average, ≈ about average, ↓ below it, △ ▽ on the edge between, ○ not settled"
SERIES_COLOURS = ("#27415a", "#d98c00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#8a8a8a")
# Matplotlib's name for each mark, and the same shape as an SVG path.
SHAPES = (
    ("o", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    ("D", "M0-4.6 4.6 0 0 4.6-4.6 0z"),
    ("s", "M-3.4-3.4h6.8v6.8h-6.8z"),
    ("^", "M0-4.6 4.4 3.4h-8.8z"),
    ("v", "M0 4.6 4.4-3.4h-8.8z"),
)
MOST_DOTS = 24  # on one curve; a longer one is a plain line
DEEPEST_TINT = 0.62  # text stays readable on it, over either paper

# The pages' colours, light and dark. A slide is always light.
THEME = {
    "ink": (INK, "#e8eaed"),
    "muted": (MUTED, "#a8b0ba"),
    "rule": (RULE, "#343a42"),
    "band": (BAND, "#2a302d"),
    "paper": (PAPER, "#15181c"),
    "strong": (STRONG, "#ff9d5c"),
    "weak": (WEAK, "#6cbcf0"),
    "fair": (FAIR, "#c5cbd3"),
    "unsettled": (UNSETTLED, "#98a1ac"),
    "disputed": (DISPUTED, "#e2a0dc"),
    "pale": (PALE, "#626b76"),
    "navy": (SERIES_COLOURS[0], "#93aed6"),
    "black": (SERIES_COLOURS[6], "#ffffff"),
    "hairline": ("#f0f1f3", "#262b31"),
    "edge": ("#b9c0c8", "#5a636e"),
    "panel": ("#f4f5f2", "#20242a"),
    "warm": ("#fdf6e7", "#332a15"),
    "cool": ("#eef4f9", "#1a2733"),
    "food": ("#c4402f", "#f0705f"),
}
_VARIABLES = {light: f"var(--{name})" for name, (light, _) in THEME.items()}


@dataclass(frozen=True)
class Mark:
    colour: str
    fill: str
    marker: str
    path: str


def themed(colour: str) -> str:
    """As CSS that follows the reader's theme. A colour that is not in `THEME` suits both."""
    return _VARIABLES.get(colour, colour)


def verdict_colour(verdict: str) -> str:
    if verdict == "alert":
        return THEME["food"][0]
    return (VERDICT_COLOURS | EDGE_COLOURS).get(verdict, DISPUTED if verdict in DISPUTES else UNSETTLED)


def verdict_sign(verdict: str) -> str:
    return VERDICT_SIGNS.get(verdict, "○")


def mark(series: int, verdict: str = "") -> Mark:
    """The shape tells the series. The colour tells the verdict if there is one, and one across an edge is hollow."""
    colour = verdict_colour(verdict) if verdict else SERIES_COLOURS[series % len(SERIES_COLOURS)]
    is_hollow = bool(verdict) and verdict not in VERDICT_COLOURS
    return Mark(colour, PAPER if is_hollow else colour, *SHAPES[series % len(SHAPES)])


def legend(plot: Plot) -> list[tuple[str, Mark]]:
    if len(plot.series) == 1:
        return []
    is_judged = any(found.verdict for series in plot.series for found in series.estimates)

    def sample(series: Series) -> str:
        if any(found.verdict == EARLIER for found in series.estimates):
            return EARLIER
        return "fair" if is_judged else ""

    return [(series.name, mark(index, sample(series))) for index, series in enumerate(plot.series)]


def tint(colour: str, strength: float) -> str:
    """Translucent, so that it is pale on light paper and dim on dark."""
    return f"{colour}{round(255 * strength):02x}"


def heat_colours(chart: HeatMap) -> list[list[str]]:
    reach = max((abs(cell.value - chart.centre) for row in chart.cells for cell in row if cell.is_known), default=0.0)

    def colour(cell: Estimate) -> str:
        if cell.verdict in VERDICT_COLOURS:
            return BAND if VERDICT_COLOURS[cell.verdict] == FAIR else tint(VERDICT_COLOURS[cell.verdict], 0.35)
        if cell.verdict in EDGE_COLOURS:
            return tint(EDGE_COLOURS[cell.verdict], 0.12)
        if cell.verdict in DISPUTES:
            return tint(DISPUTED, 0.25)
        if cell.verdict or not cell.is_known or reach == 0:
            return PAPER
        distance = (cell.value - chart.centre) / reach
        return tint(STRONG if distance > 0 else WEAK, DEEPEST_TINT * abs(distance))

    return [[colour(cell) for cell in row] for row in chart.cells]

"""changes.html: each set of changes on one printed sheet."""

import math
from collections.abc import Sequence

from rich.cells import cell_len

from evobalance.reports.output.templating import templates
from evobalance.reports.parts.blocks import Handout

LETTERS_ACROSS_A_FACE, LETTERS_A_LINE, LINES_A_SHEET, LINES_OF_HEADINGS = (
    50,
    100,
    44,
    16,
)  # on Letter, the shorter paper
SMALLEST_PRINT = 0.5


def render_handouts(handouts: Sequence[Handout], note: str) -> str:
    return templates().get_template("changes.html.j2").render(handouts=handouts, note=note, scale_of=_print_scale)


def _print_scale(handout: Handout) -> float:
    faces = sum(
        (2.2 + max(cell_len(one.before), cell_len(one.after)) / LETTERS_ACROSS_A_FACE) / (1 if one.before else 2)
        for one in handout.rewrites
    )
    lists = len(handout.other_changes) / (2 if handout.other_changes[5:] else 1)
    rest = 1.8 * len(handout.results.rows) + math.ceil(cell_len(" ".join(handout.remarks)) / LETTERS_A_LINE)
    return round(min(max(LINES_A_SHEET / (LINES_OF_HEADINGS + faces + lists + rest), SMALLEST_PRINT), 1), 2)

"""changes.html: each set of changes on one printed sheet."""

import math
from collections.abc import Sequence

from rich.cells import cell_len

from evobalance.reports.output.templating import templates
from evobalance.reports.parts.blocks import Handout, Version

LETTERS_A_LINE, LINES_A_SHEET, LINES_OF_HEADINGS = 100, 43, 19  # on Letter, the shorter paper
SMALLEST_PRINT = 0.5


def render_handouts(handouts: Sequence[Handout], note: str) -> str:
    return templates().get_template("changes.html.j2").render(handouts=handouts, note=note, scale_of=_print_scale)


def _print_scale(handout: Handout) -> float:
    """Smaller letters also make fewer lines."""
    scales = (1 - step / 50 for step in range(round(50 * (1 - SMALLEST_PRINT))))
    return next((round(one, 2) for one in scales if _lines(handout, one) * one <= LINES_A_SHEET), SMALLEST_PRINT)


def _lines(handout: Handout, scale: float) -> float:
    def lines(*texts: str, share: float = 1) -> int:
        return sum(math.ceil(cell_len(text) * scale / (share * LETTERS_A_LINE)) for text in texts)

    def of_a_trait(versions: Sequence[Version]) -> float:
        share = 0.9 / max(len(versions), 2)
        tallest = max(lines(*one.text.split("\n"), one.remark, share=share) for one in versions)
        return (2.4 + 0.8 * tallest) / (1 if versions[1:] else 1.6)

    copies = len(handout.copies) / (2 if handout.copies[5:] else 1)
    table = len(handout.results.rows) * (1.25 if len(handout.results.headers) * scale < 3.2 else 2)
    notes = [*filter(None, [handout.notice]), *handout.alerts]
    prose = 0.9 * (lines(*notes, *handout.house_rules, *handout.game) + len(notes) + copies)
    return LINES_OF_HEADINGS + sum(map(of_a_trait, handout.traits)) + table + prose

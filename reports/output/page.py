"""Puts a page together: one file, with its style, script and figures inside."""

import base64
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup, escape
from rich.cells import cell_len

from evobalance.reports.figures import scale
from evobalance.reports.figures.lettering import Lettering
from evobalance.reports.figures.slides import draw_slides
from evobalance.reports.kinds import kind_of
from evobalance.reports.output import spreadsheets, templating
from evobalance.reports.parts.blocks import Page, Table
from evobalance.reports.parts.charts import Chart
from evobalance.reports.report import Report
from evobalance.reports.sections.reproduce import reproduce_section
from evobalance.reports.text import context
from evobalance.reports.text.labels import trait_labels

EMBEDDED_BYTES = 3_400_000  # of stories, downloads and pictures; with the largest tables, the page stays under 5 MB
LETTERS_A_LINE, LINES_A_SHEET, LINES_OF_FIGURE_AND_TITLE = 95, 54, 35  # as printed on Letter, the shorter paper
SMALLEST_PRINT = 0.65


@dataclass(frozen=True)
class Rendered:
    html: str
    slides: dict[str, bytes]
    hints: list[str]


@dataclass(frozen=True)
class _Download:
    name: str
    address: str


def render_page(report: Report) -> Rendered:
    page = kind_of(report).page(report)
    context = _context(report, page)
    sections = [*(section for section in page.sections if section.blocks), reproduce_section(report)]
    blocks = [page.lead, *(block for section in sections for block in section.blocks)]

    lettering = Lettering({label: name for name, label in trait_labels(report.rules).items()})
    footer = " · ".join(["evobalance", context["rules"].name, *context["facts"]])
    footer += " · unfinished" if report.planned_games is not None else ""
    slides = draw_slides([block for block in blocks if isinstance(block, Chart)], footer, lettering)

    downloads = {id(block): _download(block) for block in blocks if isinstance(block, Table | Chart)}
    stories = sum(len(block.encode()) for block in blocks if isinstance(block, Markup))
    embedded = _embedded(slides, EMBEDDED_BYTES - stories - sum(len(file.address) for file in downloads.values()))
    template = _templates().get_template("page.html.j2")
    html = template.render(context, sections=sections, slides=embedded, download_of=lambda block: downloads[id(block)])
    return Rendered(html, slides, lettering.hints())


def render_summary(report: Report) -> str:
    context = _context(report, kind_of(report).page(report))
    return _templates().get_template("notebook.html.j2").render(context, slides=None, download_of=None)


def _context(report: Report, page: Page) -> dict[str, Any]:
    findings, rules, caveats = (
        kind_of(report).findings(report),
        context.rules_in_force(report.rules),
        context.caveats(report),
    )
    rules_text = f"{rules.text} {context.boxed_game(report)}".strip()
    paragraphs = [report.title * 3, report.note, rules_text, *caveats, *(finding.text for finding in findings)]
    return {
        "report": report,
        "page": page,
        "findings": findings,
        "facts": context.facts(report),
        "rules": rules,
        "rules_text": rules_text,
        "caveats": caveats,
        "print_scale": _print_scale(paragraphs),
    }


def _print_scale(paragraphs: Sequence[str]) -> float:
    """How much smaller to print a summary with much to say, so that it keeps to one sheet."""
    lines = sum(math.ceil(cell_len(text) / LETTERS_A_LINE) + 0.5 for text in paragraphs if text)
    return round(min(max(LINES_A_SHEET / (lines + LINES_OF_FIGURE_AND_TITLE), SMALLEST_PRINT), 1), 2)


def _address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _download(block: Table | Chart) -> _Download:
    return _Download(spreadsheets.file_name(block), _address("text/csv", spreadsheets.block_csv(block)))


def _embedded(slides: dict[str, bytes], room: int) -> dict[str, str]:
    """As many slides as there is room for."""
    embedded = {}
    for name, png in slides.items():
        address = _address("image/png", png)
        if len(address) <= room:
            embedded[name] = address
            room -= len(address)
    return embedded


def _stress(text: str, phrases: Sequence[str]) -> Markup:
    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    if not longest_first:
        return escape(text)
    parts = re.split(f"({'|'.join(map(re.escape, longest_first))})", text)
    return Markup().join(Markup("<b>%s</b>") % part if odd % 2 else part for odd, part in enumerate(parts))


@cache
def _templates() -> jinja2.Environment:
    templates = templating.templates()
    templates.globals.update(geometry=scale)
    templates.filters.update(
        stress=_stress, share=lambda fraction: f"{100 * fraction:.2f}%", block_type=lambda block: type(block).__name__
    )
    return templates

"""Puts a page together: one file, with its style, script and figures inside."""

import base64
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import jinja2
from markupsafe import Markup
from rich.cells import cell_len

from evobalance.reports.figures import scale
from evobalance.reports.figures.lettering import Lettering
from evobalance.reports.figures.slides import draw_slides
from evobalance.reports.kinds import findings_of, page_of
from evobalance.reports.output import csv_files, templating
from evobalance.reports.output.handout_page import render_handouts
from evobalance.reports.parts.blocks import Page, Places, Profiles, Table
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
    handouts: str  # changes.html, if this kind has one


@dataclass(frozen=True)
class _Download:
    name: str
    address: str


def render_page(report: Report) -> Rendered:
    page = page_of(report)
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
    context |= {"sections": sections, "slides": embedded, "links": _links(blocks)}
    html = template.render(context, download_of=lambda block: downloads[id(block)])
    return Rendered(
        html, slides, lettering.hints(), render_handouts(page.handouts, report.note) if page.handouts else ""
    )


def render_summary(report: Report) -> str:
    context = _context(report, page_of(report))
    return _templates().get_template("notebook.html.j2").render(context, links={}, slides=None, download_of=None)


def _context(report: Report, page: Page) -> dict[str, Any]:
    findings, rules, caveats = (
        findings_of(report),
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
    return _Download(csv_files.file_name(block), _address("text/csv", csv_files.block_csv(block)))


def _embedded(slides: dict[str, bytes], room: int) -> dict[str, str]:
    """As many slides as there is room for."""
    embedded = {}
    for name, png in slides.items():
        address = _address("image/png", png)
        if len(address) <= room:
            embedded[name] = address
            room -= len(address)
    return embedded


def _links(blocks: Sequence[object]) -> dict[str, str]:
    """The id of each card's and each trait's place, by its label. A card goes before a trait of the same name."""
    places = [place for block in blocks if isinstance(block, Places) for place in block.places]
    profiles = [profile for block in blocks if isinstance(block, Profiles) for profile in block.profiles]
    traits = {face.title: face.id for place in places for face in place.faces if face.id}
    return traits | {profile.title: profile.id for profile in profiles} | {place.title: place.id for place in places}


@lru_cache(maxsize=64)
def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    return re.compile(f"(?<!\\w)({'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\\w)")


def _linked(text: str, links: Mapping[str, str]) -> Markup:
    parts = _any_of(tuple(links)).split(text)
    link = Markup('<a href="#%s">%s</a>')
    return Markup().join(link % (links[part], part) if odd % 2 else part for odd, part in enumerate(parts))


def _stress(text: str, phrases: Sequence[str], links: Mapping[str, str]) -> Markup:
    parts = [_linked(part, links) for part in _any_of(tuple(phrases)).split(text)]
    return Markup().join(Markup("<b>%s</b>") % part if odd % 2 else part for odd, part in enumerate(parts))


@cache
def _templates() -> jinja2.Environment:
    templates = templating.templates()
    templates.globals.update(geometry=scale)
    templates.filters.update(
        stress=_stress,
        linked=_linked,
        share=lambda fraction: f"{100 * fraction:.2f}%",
        block_type=lambda block: type(block).__name__,
    )
    return templates

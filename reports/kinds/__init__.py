"""Each kind of result has a module here, with its findings and its page."""

from dataclasses import replace
from importlib import import_module
from typing import Protocol, cast

from evobalance.reports.alerts.sentences import closing_findings, leading_findings, loop_title
from evobalance.reports.parts.blocks import Finding, Page
from evobalance.reports.report import Report

KINDS = {name: name for name in ("run", "balance", "compare", "sweep", "rebalance", "tournament", "tune")}
KINDS["try"] = "try_card"  # its module cannot have a keyword's name


class Kind(Protocol):
    def findings(self, report: Report) -> list[Finding]: ...

    def page(self, report: Report) -> Page: ...


def kind_of(report: Report) -> Kind:
    if report.kind not in KINDS:
        raise ValueError(f"there is no page for a result of the kind {report.kind!r}")
    return cast(Kind, import_module(f"{__name__}.{KINDS[report.kind]}"))


def findings_of(report: Report) -> list[Finding]:
    """Its kind's, with the alerts before them."""
    return [*leading_findings(report), *kind_of(report).findings(report), *closing_findings(report)]


def page_of(report: Report) -> Page:
    from evobalance.reports.alerts.section import alerts_section, deck_size_section, goals_section

    page = kind_of(report).page(report)
    first, rest = page.sections[:1], page.sections[1:]
    sections = [alerts_section(report), *first, goals_section(report), deck_size_section(report), *rest]
    return replace(page, title=loop_title(report) or page.title, sections=sections)

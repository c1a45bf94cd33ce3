"""Each kind of result has a module here, with its findings and its page."""

from importlib import import_module
from typing import Protocol, cast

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

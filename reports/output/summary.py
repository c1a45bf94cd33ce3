"""The headline findings for a terminal, a script and a notebook."""

import json
import re
from pathlib import Path
from typing import Any

from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from evobalance.reports.kinds import findings_of
from evobalance.reports.parts import blocks
from evobalance.reports.report import Report
from evobalance.reports.text import context

WIDEST = 110
TOPIC_STYLES = {"alert": "bold red", "strong": "bold dark_orange3", "weak": "bold deep_sky_blue3"}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_summary(report: Report, console: Console, page: Path | None = None) -> None:
    def text(content: str, style: str = "") -> Text:
        """Never markup or an escape sequence, and nothing that the terminal's encoding lacks."""
        return Text(_encodable(_CONTROLS.sub(" ", content), console.encoding), style)

    def as_table(block: blocks.Table) -> Table:
        table = Table(box=None, pad_edge=False)
        for header in block.headers:
            table.add_column(text(header.text, "dim"), overflow="fold")
        between = "\n" if len(block.headers) > 2 else "  "
        for row in block.rows:
            parts = [[text(cell.text, "bold"), *([text(cell.detail)] if cell.detail else [])] for cell in row]
            table.add_row(*map(Text(between).join, parts))
        return table

    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for finding in findings_of(report):
        sentences = text(finding.text)
        if finding.stressed:
            sentences.highlight_words([text(phrase).plain for phrase in finding.stressed], "bold")
        shown = Group(as_table(finding.table), text(finding.table.note)) if finding.table else sentences
        grid.add_row(text(finding.topic, TOPIC_STYLES.get(finding.verdict, "dim")), shown)
    grid.add_row(text("Rules", "dim"), text(context.rules_in_force(report.rules).text))
    for caveat in context.caveats(report):
        grid.add_row(text("Take care", "yellow"), text(caveat))

    width = min(console.width, WIDEST)
    for line, style in ((report.title, "bold"), (report.note, ""), (", ".join(context.facts(report)), "bold")):
        if line:
            console.print(text(line, style), width=width)
    console.print()
    console.print(grid, width=width)
    if page is not None:
        console.print()
        console.print(text(f"Report: {page}"), soft_wrap=True)  # unbroken, so that it can be clicked or copied


def _encodable(text: str, encoding: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if not encoding.startswith("utf"):
        text = text.replace("→", "->").translate(str.maketrans("−–’“”", '--\'""')).replace("±", "+/-").replace("×", "x")
    return text.encode(encoding, "replace").decode(encoding)


def summary_text(report: Report) -> str:
    console = Console(width=WIDEST, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        print_summary(report, console)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def summary_json(report: Report, folder: Path | None = None) -> dict[str, Any]:
    """Blanks are null. The tables are those of the CSV files, as lists of rows."""
    rules = context.rules_in_force(report.rules)
    page = None if folder is None else folder / "report.html"
    return {
        "kind": report.kind,
        "title": report.title,
        "note": report.note,
        "command": report.command,
        "version": report.version,
        "rules": {"name": rules.name, "unlike_publisher": list(rules.departures)},
        "players": list(report.players),
        "strategies": list(dict.fromkeys(bot.name for bot in report.bots)),
        "seed": report.seed,
        "games": report.games,
        "planned_games": report.planned_games or report.games,
        "finished": report.planned_games is None,
        "tolerance": report.tolerance,
        "folder": None if folder is None else str(folder),
        "report": str(page) if page is not None and page.exists() else None,
        "findings": [{"topic": found.topic, "text": _encodable(found.text, "utf-8")} for found in findings_of(report)],
        "caveats": context.caveats(report),
        "tables": {name: json.loads(frame.to_json(orient="records")) for name, frame in report.tables.items()},
    }


def summary_html(report: Report) -> str:
    from evobalance.reports.output.page import render_summary  # the terminal has no need of matplotlib

    return render_summary(report)

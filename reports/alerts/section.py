"""The alerts with their games, the goals, and the cards' own part in each change."""

from collections.abc import Iterator

import pandas as pd
from markupsafe import Markup

from evobalance.reports.alerts.sentences import finding_of, placed
from evobalance.reports.parts.blocks import Block, Code, Section
from evobalance.reports.parts.tables import Column, essential, estimate_column, rows_of, table, text_column
from evobalance.reports.replay.stepper import stepper, stepper_assets
from evobalance.reports.report import Report
from evobalance.stats.alerts.alert import Alert, anchors

_ALERT = Markup('<p class="alert" id="{}"><b>{}.</b> {}</p>')
_FOLD = Markup("<details {}><summary>{}</summary>{}</details>")
_FIELDS = ("kind", "traits", "cause", "variant", "players", "size", "size_low", "size_high", "before", "rate", "game")


def alerts_table(alerts: tuple[Alert, ...]) -> pd.DataFrame:
    """tables/alerts.csv"""
    frame = pd.DataFrame({name: [getattr(alert, name) for alert in alerts] for name in _FIELDS}, dtype=object)
    frame["traits"] = frame["traits"].map(" ".join)
    frame["text"], frame["anchor"] = [finding_of(alert).text for alert in alerts], anchors(alerts)
    numbers = dict.fromkeys(("size", "size_low", "size_high", "before", "rate"), float)
    return frame.astype(numbers | dict.fromkeys(("players", "game"), "Int64")).round(3)


def alerts_section(report: Report) -> Section:
    alerts = report.alerts or ()
    blocks = [block for pair in zip(alerts, anchors(alerts), strict=True) for block in _shown(report, *pair)]
    needs_assets = any(alert.story for alert in alerts) and not report.stories
    return Section("alerts", "Alerts", blocks + ([stepper_assets()] if needs_assets else []))


def _shown(report: Report, alert: Alert, anchor: str) -> Iterator[Block]:
    finding = placed(report, [alert])
    yield _ALERT.format(anchor, finding.topic, finding.text)
    if alert.story:
        title = "Step through it" if alert.case else "A game that shows it"
        title += "" if alert.game is None else f": number {alert.game}"
        yield _FOLD.format("open" if anchor == "loop-1" else "", title, stepper(alert.story, f"{anchor}-game"))
    elif alert.game is not None:
        yield f"Game {alert.game} shows it: evobalance replay DIR {alert.game} --html FILE"
    if alert.case:
        position = alert.case.partition("[case.rules")[0].strip()
        yield Code(position, f"The case, which is in {anchor}.toml with its rules: evobalance check {anchor}.toml")


def goals_section(report: Report) -> Section:
    if "goals" not in report.tables:
        return Section("goals", "Goals", [])
    columns = [
        text_column("Trait", "label"),
        *_whereabouts(report),
        text_column("Goal", "sentence"),
        essential(estimate_column("Reached", "reached_rate", "% of copies drawn")),
        estimate_column("Reached", "reached_rate_when_played", "% of copies played"),
        essential(estimate_column("Plan begins", "round_begun", "round")),
    ]
    note = "A plan begins when the card is played by somebody who goes on to reach its goal."
    return Section("goals", "Goals", [table("Cards with a goal", rows_of(report.tables["goals"]), columns, note)])


def deck_size_section(report: Report) -> Section:
    if "deck_size" not in report.tables:
        return Section("deck-size", "The cards or the deck", [])
    columns = [
        text_column("Measure", "label"),
        *_whereabouts(report),
        text_column("Unit", "unit"),
        essential(estimate_column("Before", "before", digits=2)),
        estimate_column("With blank cards", "with_blanks", digits=2),
        essential(estimate_column("After", "after", digits=2)),
        essential(estimate_column("The cards’ own", "own", digits=2, signed=True)),
    ]
    lead = (
        "Any new card makes the deck bigger and the game longer. So the old rules were also played with as many blank "
        "cards, which score 1 point and do nothing. What differs from those games is the new cards’ own."
    )
    shown = table("How much of each change is the cards’ own", rows_of(report.tables["deck_size"]), columns)
    return Section("deck-size", "The cards or the deck", [lead, shown])


def _whereabouts(report: Report) -> list[Column]:
    variant = [text_column("Variant", "variant")] if report.kind == "compare" else []
    return variant + ([essential(estimate_column("Players", "players", digits=0))] if len(report.players) > 1 else [])

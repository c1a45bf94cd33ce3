"""A few games to step through."""

from collections.abc import Sequence

from markupsafe import Markup

from evobalance.config.rules import Rules
from evobalance.reports.parts.blocks import Block, Section
from evobalance.reports.parts.tables import Row
from evobalance.reports.replay.moments import examples_in
from evobalance.reports.replay.stepper import stepper, stepper_assets
from evobalance.reports.report import Report

REASONS = {
    "highest_score": "The highest score: {:,} points",
    "largest_comeback": "The largest comeback: from {:,} points behind",
    "biggest_animal": "The biggest animal: {:,} trait cards",
}
# Several may be open at once: closing one above would move the page under the reader.
_FOLD = Markup("<details {}><summary>{}</summary>{}</details>")


def stepper_ids(report: Report) -> dict[int, str]:
    """By game."""
    records = {striking.game: f"game-{striking.reason}" for striking in reversed(report.striking_games)}
    return {story["game"]: f"game-{story['game']}" for story in report.stories} | records


def striking_section(report: Report, records: Sequence[Row] = (), rules: Rules | None = None) -> Section:
    """`records` are the rows of the table `striking`, and `rules` those of the games, if not the report's own."""
    examples = examples_in(report.stories, rules or report.rules).values()
    stories = {striking.game: striking.story for striking in report.striking_games}
    blocks: list[Block] = [
        ("A game that holds a record shows what can happen, and not what is usual. " if records else "")
        + "For any other game, the command is: evobalance replay DIR GAME --html FILE"
    ]
    for place, row in enumerate(records):
        game, reason = int(row["game"]), row["reason"]
        heading = f"{REASONS[reason].format(int(row['value']))}, in game {game}"
        if game in stories:
            blocks.append(
                _FOLD.format("" if place else "open", heading, stepper(stories[game], f"game-{reason}", examples))
            )
        else:
            blocks.append(f"{heading}.")
    for story in report.stories:
        if (game := story["game"]) not in stories:
            blocks.append(
                _FOLD.format("", f"An ordinary game: number {game}", stepper(story, f"game-{game}", examples))
            )
    title = "Striking games" if records else "Games to step through"
    if report.stories:
        return Section("striking", title, [*blocks, stepper_assets()])
    return Section("striking", title, blocks if records else [])

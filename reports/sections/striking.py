"""A few games to step through."""

from markupsafe import Markup

from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Block, Section
from evobalance.reports.replay.stepper import stepper, stepper_assets
from evobalance.reports.report import Report

REASONS = {
    "highest_score": "The highest score: {:,} points",
    "largest_comeback": "The largest comeback: from {:,} points behind",
    "biggest_animal": "The biggest animal: {:,} trait cards",
}
# Several may be open at once: closing one above would move the page under the reader.
_FOLD = Markup("<details {}><summary>{}</summary>{}</details>")


def striking_section(report: Report, study: Study) -> Section:
    stories = {striking.game: striking.story for striking in report.striking_games}
    blocks: list[Block] = [
        "These games hold a record, so they show what can happen and not what is usual. "
        "For any other game, the command is: evobalance replay DIR GAME --html FILE"
    ]
    for place, row in enumerate(study.tables["striking"]):
        game, reason = int(row["game"]), row["reason"]
        heading = f"{REASONS[reason].format(int(row['value']))}, in game {game}"
        if game in stories:
            blocks.append(_FOLD.format("" if place else "open", heading, stepper(stories[game], f"game-{reason}")))
        else:
            blocks.append(f"{heading}.")
    return Section("striking", "Striking games", [*blocks, stepper_assets()] if stories else blocks)

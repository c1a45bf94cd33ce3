"""What is the smallest change that evens the game out?"""

from functools import partial
from typing import Any

import pandas as pd

from evobalance.config.load import parse_rules
from evobalance.config.rules import Rules
from evobalance.config.write import rules_text
from evobalance.experiments.changes.confirming import confirm
from evobalance.experiments.changes.contrast import (
    Contrast,
    Tables,
    as_frame,
    by_size,
    contrast_details,
    contrast_tables,
    stored_stage,
)
from evobalance.experiments.changes.dials import RULES_FILE, Base
from evobalance.experiments.changes.duration import announce
from evobalance.experiments.changes.proposals import Proposal, Space
from evobalance.experiments.changes.search import FINALISTS, Search
from evobalance.experiments.changes.touched import touched_traits
from evobalance.experiments.changes.trial import FIRST, RIVAL, Lineups, Trial
from evobalance.running.lab import Lab
from evobalance.running.record import Record, Setup
from evobalance.stats.forecast import across_tables
from evobalance.stats.proposals import Rows, grade_for_aim

SEARCH = "search"  # the step that holds the finalists and the races


def play(lab: Lab, setup: Setup, lineups: Lineups, space: Space, rivals: Lineups) -> None:
    aim, most_changes = setup.settings["minimize"], setup.settings["max_changes"]
    trial = Trial(lab, setup, lineups)
    search = Search(trial, space, aim)
    work = search.work(most_changes) + trial.tuning_work(1 + FINALISTS) + trial.playing_work(1 + FINALISTS)
    work += trial.playing_work(2, most_changes) + (trial.tuning_work(2) + trial.playing_work(2) if rivals else 0)
    announce(trial, f"{len(space.after(space.original, space.first_moves()))} changes to try first", work)

    finalists = {one.label: one for one in search.finalists(most_changes)}
    variants = {label: one.rules for label, one in finalists.items()}
    lab.note(
        SEARCH, {"finalists": {label: rules_text(rules) for label, rules in variants.items()}, "races": search.log}
    )

    def order(label: str, rows: Rows) -> tuple[float, float]:
        after, before = ([row[column] for row in rows if row["metric"] == aim] for column in ("value", "baseline"))
        return finalists[label].handicap * across_tables(after, before), finalists[label].handicap

    trial.play(FIRST, variants)
    contrast, traits = Contrast(setup, variants, lab.tolerance, aim), touched_traits(setup.baseline, variants.values())
    best, is_better = confirm(trial, contrast, order, partial(grade_for_aim, aim=aim), traits)
    if rivals:
        trial.play(RIVAL, {best: variants[best]}, rivals=rivals)
    _write_rules(lab, space.base, finalists[best], aim, is_better)


def _write_rules(lab: Lab, base: Base, best: Proposal, aim: str, is_better: bool) -> None:
    if is_better:
        text = base.file_text(best.turns, lab.folder, f"Proposed by evobalance rebalance, to lower {aim}.")
    else:
        text = base.file_text({}, lab.folder, "No change is proposed, so these are the original rules.")
    lab.write(RULES_FILE, text)


def _finalists(record: Record) -> dict[str, Rules]:
    return {label: parse_rules(text) for label, text in record.steps.get(SEARCH, {}).get("finalists", {}).items()}


def tables(record: Record, tolerance: float) -> Tables:
    contrast = Contrast(record.setup, _finalists(record), tolerance, record.setup.settings["minimize"])
    found, races = contrast_tables(record, contrast), record.steps[SEARCH]["races"]
    found["races"] = pd.DataFrame([{"players": players, **row} for players in record.setup.players for row in races])
    chosen, rival = details(record)["chosen"], stored_stage(RIVAL, contrast, record)
    if chosen in contrast.variants and rival.has(chosen):
        found["rival"] = as_frame(rival.rows(chosen))
    return by_size(record, found)


def details(record: Record) -> dict[str, Any]:
    settings = record.setup.settings
    asked = {"aim": settings["minimize"], "max_changes": settings["max_changes"], "allow": settings["allow"]}
    return contrast_details(record, _finalists(record)) | asked

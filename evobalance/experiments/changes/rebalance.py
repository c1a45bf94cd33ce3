"""What is the smallest change that evens the game out?"""

import math
from typing import Any

import pandas as pd

from evobalance.config.load import parse_rules
from evobalance.config.rules import Rules
from evobalance.config.write import rules_text
from evobalance.experiments.changes.contrast import CHOSEN, Stage, Tables, as_frame, contrast_details, contrast_tables
from evobalance.experiments.changes.dials import RULES_FILE, Base
from evobalance.experiments.changes.duration import announce
from evobalance.experiments.changes.proposals import Proposal, Space
from evobalance.experiments.changes.search import FINALISTS, Search
from evobalance.experiments.changes.touched import touched_traits
from evobalance.experiments.changes.trial import FIRST, FRESH, RIVAL, Trial
from evobalance.running.lab import Lab
from evobalance.running.record import Arm, Record, Setup
from evobalance.stats.changes import LOWER
from evobalance.stats.game import game_measures
from evobalance.strategies.strategy import Strategy

SEARCH = "search"  # the step that holds the finalists and the races


def play(lab: Lab, setup: Setup, space: Space, rival: Strategy | None) -> None:
    aim, most_changes = setup.settings["minimize"], setup.settings["max_changes"]
    trial = Trial(lab, setup)
    search = Search(trial, space, aim)
    work = search.work(most_changes) + trial.tuning_work(1 + FINALISTS) + trial.playing_work(1 + FINALISTS)
    work += trial.playing_work(2, most_changes) + (trial.tuning_work(1) + 2 * lab.games if rival else 0)
    announce(trial, f"{len(space.after(space.original, space.first_moves()))} changes to try first", work)

    finalists = search.finalists(most_changes)
    found = {"finalists": {one.label: rules_text(one.rules) for one in finalists}, "races": search.log}
    lab.step(SEARCH, lambda: found, inputs=found)

    arms = trial.play(FIRST, {one.label: one.rules for one in finalists})
    best = min(finalists, key=lambda one: (one.handicap * _value(arms[one.rules], aim), one.handicap))
    lab.step(CHOSEN, lambda: best.label, inputs=best.label)
    trial.play(FRESH, {best.label: best.rules}, touched_traits(setup.baseline, [best.rules]))
    if rival:
        trial.play(RIVAL, {best.label: best.rules}, rival=rival)
    rows = Stage(FRESH, trial.arms, setup.baseline, lab.tolerance).rows(best.label, best.rules, aim)
    is_better = any(row["metric"] == aim and row["change_verdict"] == LOWER for row in rows)
    _write_rules(lab, space.base, best, aim, is_better)


def _value(arm: Arm, aim: str) -> float:
    value = game_measures(arm.setting, arm.sums)[aim].value
    return value if math.isfinite(value) else math.inf


def _write_rules(lab: Lab, base: Base, best: Proposal, aim: str, is_better: bool) -> None:
    if is_better:
        text = base.file_text(best.turns, lab.folder, f"Proposed by evobalance rebalance, to lower {aim}.")
    else:
        text = base.file_text({}, lab.folder, f"No change clearly lowered {aim}, so these are the original rules.")
    lab.write(RULES_FILE, text)


def _finalists(record: Record) -> dict[str, Rules]:
    return {label: parse_rules(text) for label, text in record.steps.get(SEARCH, {}).get("finalists", {}).items()}


def tables(record: Record, tolerance: float) -> Tables:
    finalists, aim, chosen = _finalists(record), record.setup.settings["minimize"], record.steps.get(CHOSEN)
    found = contrast_tables(record, finalists, tolerance, aim=aim)
    found["races"] = pd.DataFrame(record.steps[SEARCH]["races"])
    fresh, rival = (Stage(name, record.arms, record.setup.baseline, tolerance) for name in (FRESH, RIVAL))
    if chosen in finalists and rival.has(finalists[chosen]):
        found["rival"] = as_frame(rival.rows(chosen, finalists[chosen], aim, fresh.noise))
    return found


def details(record: Record) -> dict[str, Any]:
    settings = record.setup.settings
    asked = {"aim": settings["minimize"], "max_changes": settings["max_changes"], "allow": settings["allow"]}
    return contrast_details(record, _finalists(record)) | asked

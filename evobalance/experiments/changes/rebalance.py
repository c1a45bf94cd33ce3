"""What is the smallest change that evens the game out?"""

from functools import partial
from typing import Any

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.experiments.changes.change_tables import (
    Contrast,
    Tables,
    as_frame,
    by_size,
    contrast_details,
    contrast_tables,
    stored_stage,
)
from evobalance.experiments.changes.confirming import confirm
from evobalance.experiments.changes.factors import RULES_FILE, Base
from evobalance.experiments.changes.proposals import Proposal, Space
from evobalance.experiments.changes.screening import announce
from evobalance.experiments.changes.search import FINALISTS, Search
from evobalance.experiments.changes.side_by_side import FIRST, RIVAL, Comparison, Lineups
from evobalance.experiments.changes.touched import touched_traits
from evobalance.running.runner import Runner
from evobalance.stats.changes.forecast import across_tables
from evobalance.stats.changes.proposals import Rows, grade_for_aim
from evobalance.store.saved import SavedResult, Setup

SEARCH = "search"  # the step that holds the finalists and the races


def play(runner: Runner, setup: Setup, lineups: Lineups, space: Space, rivals: Lineups) -> None:
    aim, most_changes = setup.settings["minimize"], setup.settings["max_changes"]
    comparison = Comparison(runner, setup, lineups)
    search = Search(comparison, space, aim)
    rival_arms = 2 if rivals else 0
    tunings = comparison.tuning_work([setup.baseline]) + comparison.practice_work(2 + rival_arms)
    work = search.work(most_changes) + tunings + comparison.playing_work(1 + FINALISTS + rival_arms)
    work += comparison.playing_work(2, most_changes)
    announce(comparison, f"{len(space.after(space.original, space.first_moves()))} changes to try first", work)

    finalists = {one.label: one for one in search.finalists(most_changes, may_reword=not setup.settings["allow"])}
    variants = {label: one.rules for label, one in finalists.items()}
    runner.note(
        SEARCH, {"finalists": {label: rules_text(rules) for label, rules in variants.items()}, "races": search.log}
    )

    def order(label: str, rows: Rows) -> tuple[float, float]:
        after, before = ([row[column] for row in rows if row["metric"] == aim] for column in ("value", "baseline"))
        return finalists[label].handicap * across_tables(after, before), finalists[label].handicap

    comparison.play(FIRST, variants)
    contrast, traits = (
        Contrast(setup, variants, runner.tolerance, aim),
        touched_traits(setup.baseline, variants.values()),
    )
    best, is_better = confirm(comparison, contrast, order, partial(grade_for_aim, aim=aim), traits)
    if rivals:
        comparison.play(RIVAL, {best: variants[best]}, rivals=rivals)
    _write_rules(runner, space.base, finalists[best], aim, is_better)


def _write_rules(runner: Runner, base: Base, best: Proposal, aim: str, is_better: bool) -> None:
    if is_better:
        text = base.file_text(best.levels, runner.folder, f"Proposed by evobalance rebalance, to lower {aim}.")
    else:
        text = base.file_text({}, runner.folder, "No change is proposed, so these are the original rules.")
    runner.write(RULES_FILE, text)


def _finalists(saved: SavedResult) -> dict[str, Rules]:
    return {label: parse_rules(text) for label, text in saved.steps.get(SEARCH, {}).get("finalists", {}).items()}


def tables(saved: SavedResult, tolerance: float) -> Tables:
    contrast = Contrast(saved.setup, _finalists(saved), tolerance, saved.setup.settings["minimize"])
    found, races = contrast_tables(saved, contrast), saved.steps[SEARCH]["races"]
    found["races"] = pd.DataFrame([{"players": players, **row} for players in saved.setup.players for row in races])
    chosen, rival = details(saved)["chosen"], stored_stage(RIVAL, contrast, saved)
    if chosen in contrast.variants and rival.has(chosen):
        found["rival"] = as_frame(rival.rows(chosen))
    return by_size(saved, found)


def details(saved: SavedResult) -> dict[str, Any]:
    settings = saved.setup.settings
    asked = {"aim": settings["minimize"], "max_changes": settings["max_changes"], "allow": settings["allow"]}
    return contrast_details(saved, _finalists(saved)) | asked

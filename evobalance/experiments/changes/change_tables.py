"""The tables that `try`, `compare`, `sweep` and `rebalance` have in common."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from evobalance.config.rules import Rules
from evobalance.config.rulesets.difference import differences
from evobalance.config.rulesets.load import parse_rules
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError
from evobalance.experiments.changes.side_by_side import FIRST, FRESH, TUNING, Table, by_table
from evobalance.experiments.changes.touched import touched_cards, touched_traits
from evobalance.running.runner import Runner
from evobalance.stats.changes.compared import Tunings
from evobalance.stats.changes.rows import CARD, Question, Row, Side, change_rows, side
from evobalance.stats.tables.run import course_of, frame
from evobalance.store.saved import Arm, SavedResult, Setup, how_to_resume

Tables = dict[str, pd.DataFrame]
Drifts = Mapping[str, float]  # see `change_rows`

NO_DRIFTS: Drifts = {}
CHOSEN = "chosen"  # begins the name of each step that holds the label of a variant picked for fresh seeds
SEARCH = "search"  # the step that holds the finalists and the races
DECISION = "decision"  # the step that says which of those is best, and whether it is proposed
_FOR_EACH_VARIANT = ("cards", "traits", "seats", "timing", "meetings", "pairs")


def variants_of(setup: Setup) -> dict[str, Rules]:
    return dict(list(setup.rules.items())[1:])


@dataclass(frozen=True)
class Contrast:
    """What is compared, and how it is judged."""

    setup: Setup
    variants: Mapping[str, Rules]
    tolerance: float
    aim: str = "imbalance"
    together: bool = False  # all variants are about the same cards


class Stage:
    """The arms of one stage."""

    def __init__(
        self, name: str, contrast: Contrast, arms: Mapping[str, Arm], tunings: int, drifts: Drifts = NO_DRIFTS
    ) -> None:
        self.name = name
        self._contrast, self._drifts = contrast, drifts
        self._baseline, self._sizes = contrast.setup.baseline, contrast.setup.players
        self.sides: dict[Table, Side] = {
            table: side(played, contrast.tolerance)
            for table, played in by_table(arms, name).items()
            if len(played.sums) >= tunings
        }

    def has(self, label: str) -> bool:
        rule_sets = self._baseline, self._contrast.variants[label]
        return all((rules, players) in self.sides for rules in rule_sets for players in self._sizes)

    def rows(self, label: str) -> list[Row]:
        """For each table size in turn."""
        contrast, rules = self._contrast, self._contrast.variants[label]
        about = list(contrast.variants.values()) if contrast.together else [rules]
        cards, traits = touched_cards(self._baseline, about), touched_traits(self._baseline, about)
        question = Question(contrast.aim, cards, max(len(self.sides) - len(self._sizes), 1))
        rows = []
        for players in self._sizes:
            old, new = self.sides[self._baseline, players], self.sides[rules, players]
            for row in change_rows(old, new, question, self._drifts):
                kind, _, name = row["metric"].partition(":")
                touched = name in (cards if kind == CARD else traits)
                rows.append({"players": players, "variant": label, **row, "touched": touched, "seeds": self.name})
        return rows


def stored_stage(name: str, contrast: Contrast, saved: SavedResult) -> Stage:
    tuning = saved.steps.get(TUNING, {})
    return Stage(name, contrast, saved.arms, tuning.get("tunings", 1), tuning.get("drifts", {}).get(name, NO_DRIFTS))


def contrast_tables(saved: SavedResult, contrast: Contrast) -> Tables:
    """A variant that was picked for doing well has only its figures from fresh seeds."""
    baseline, variants, sizes = saved.setup.baseline, contrast.variants, saved.setup.players
    first, fresh = (stored_stage(name, contrast, saved) for name in (FIRST, FRESH))
    picked = _picked(saved)
    if saved.setup.kind == "try":  # whose baseline plays only once
        fresh.sides |= {table: one for table, one in first.sides.items() if table[0] == baseline}
    stages = {label: fresh if label in picked else first for label in variants}
    stages = {label: stage for label, stage in stages.items() if stage.has(label)}
    if not stages:
        raise InputError(
            f"{saved.folder} is unfinished, and no changed rules have been measured yet. "
            + how_to_resume(saved.folder, saved.manifest)
        )
    sides = {(players, next(iter(saved.setup.rules))): first.sides[baseline, players] for players in sizes}
    sides |= {(n, label): stage.sides[variants[label], n] for label, stage in stages.items() for n in sizes}
    return {
        "changes": as_frame([row for label, stage in stages.items() for row in stage.rows(label)]),
        "differences": _differences(baseline, variants, sizes),
        **{name: _stacked({key: one.tables for key, one in sides.items()}, name) for name in _FOR_EACH_VARIANT},
    }


def course_tables(saved: SavedResult) -> Tables:
    """What `run` tells of the course of the game, for the first variant: the one that the page is about."""
    label, rules = next(iter(variants_of(saved.setup).items()))
    played = tables_of(saved, label, rules)
    found = {(one.setting.players, label): course_of(one.setting, one.pooled[0]) for one in played}
    return {name: _stacked(found, name) for name in next(iter(found.values()), ())}


def tables_of(saved: SavedResult, label: str, rules: Rules) -> list[Tunings]:
    """The games that are reported for a variant, at each table size. None until it has played at all of them."""
    played, tunings = by_table(saved.arms, FRESH if label in _picked(saved) else FIRST), saved.steps[TUNING]["tunings"]
    found = [played.get((rules, players)) for players in saved.setup.players]
    return [one for one in found if one] if all(one and len(one.sums) >= tunings for one in found) else []


def _picked(saved: SavedResult) -> list[str]:
    return [label for name, label in saved.steps.items() if name.startswith(CHOSEN)]


def by_size(saved: SavedResult, tables: Tables) -> Tables:
    """The column `players` stays only if there are several."""
    if len(saved.setup.players) > 1:
        return tables
    return {name: table.drop(columns="players") for name, table in tables.items()}


def as_frame(rows: list[Row]) -> pd.DataFrame:
    return frame({column: [row[column] for row in rows] for column in rows[0]})


def _differences(baseline: Rules, variants: Mapping[str, Rules], sizes: tuple[int, ...]) -> pd.DataFrame:
    found = [(label, d.key, d.old, d.new) for label, rules in variants.items() for d in differences(baseline, rules)]
    rows = [(players, *row) for players in sizes for row in found]
    return pd.DataFrame(rows, columns=["players", "variant", "key", "old", "new"])


def _stacked(sides: Mapping[tuple[int, str], Tables], table: str) -> pd.DataFrame:
    stacked = pd.concat({key: one[table] for key, one in sides.items()}, names=["players", "variant", None])
    text = {column: "" for column in ("verdict", "reason") if column in stacked}  # an arm with no bars has neither
    return stacked.fillna(text).reset_index(level=["players", "variant"]).reset_index(drop=True)


def note_search(runner: Runner, finalists: Mapping[str, Rules], races: list[Row], **more: Any) -> None:
    texts = {label: rules_text(rules, with_wording=True) for label, rules in finalists.items()}
    runner.note(SEARCH, {"finalists": texts, "races": races, **more})


def finalists_of(saved: SavedResult) -> dict[str, Rules]:
    return {label: parse_rules(text) for label, text in saved.steps.get(SEARCH, {}).get("finalists", {}).items()}


def races_table(saved: SavedResult, *first: str) -> pd.DataFrame:
    races = saved.steps.get(SEARCH, {}).get("races", ())
    rows = [{"players": players, "kind": "", **row} for players in saved.setup.players for row in races]
    return pd.DataFrame(rows, columns=["players", *first, "race", "place", "changes", "kind", "games"])


def contrast_details(saved: SavedResult, variants: Mapping[str, Rules]) -> dict[str, Any]:
    tuning, decision = saved.steps[TUNING], saved.steps.get(DECISION, {}) if saved.finished else {}
    games: dict[tuple[str, Rules, int], int] = Counter()
    for name, arm in saved.arms.items():
        games[name.partition("-")[0], arm.job.rules, arm.job.players] += arm.games
    return {
        "baseline": next(iter(saved.setup.rules)),
        "variants": dict(variants),
        "chosen": decision.get("best") or next(iter(_picked(saved)), ""),
        "proposed": decision.get("proposed"),  # None if nothing was decided
        "decided_at": saved.manifest.tolerance,
        "games": games,  # by stage, rules and table size
        "files": list(saved.manifest.progress.files),
        "no_tune": saved.setup.settings["no_tune"],
        "tunings": tuning["tunings"],
        "shared_tuning": tuning.get("shared", 0),
        "tuning_games": tuning["games"],
        "tuned": tuning["bots"],
        "untuned": list({bot.name: None for bot in saved.setup.strategies if bot.name not in tuning["bots"]}),
    }
